import { brief } from '../../src/text/forAgent/brief';
import { problems } from '../../src/text/forUser/problems';
import { burstRow, row } from '../../src/text/forUser/rows';
import { status } from '../../src/text/forUser/status';
import { content } from '../../src/text/timeline/page';
import { warning } from '../../src/text/forUser/warnings';
import { fileAt, SECOND } from './core';

// What each surface says of a run, as its reader sees it.

export const statusOf = (run) => status(run.view()).text.replace(/^\$\(.*?\) /, '');

export const tooltipOf = (run, around) =>
  status(run.view(), around).tooltip.replace(/\\|\*\*| {2}\n\[Not a loop.*/g, '');

export const warningsOf = (run, ms = SECOND) => run.wait(ms).map((news) => warning(news, run.view()));

export const rowsOf = (run, section) => run.listing()[section].map((entry) => row(entry, section, run.view(), run.now));

export const burstRowOf = (run) => burstRow(run.listing().bursts, run.view(), run.now);

export const briefOf = (run, alarms = run.detector.reports.briefs(run.now)[0]) => brief(alarms, run.now);

export const problemsOf = (run) => problems(run.view());

export function pageOf(run, { file, id }, width = 800) {
  const timeline = run.detector.reports.timeline({ file, id }, run.now);
  return content(file, timeline, run.view(), { width, timeOfDayOffsetMs: 0 });
}

export const pageOfFile = (run, name, width) => pageOf(run, { file: fileAt(name) }, width);

/** Words of the scoring, which most texts leave out. */
export const SCORE_OR_VERDICT = /confidence|productive|thrashing|oscillating|stalled/i;
