// Checks docs/detection.md against a labelled corpus: node --import tsx test/replay/corpus.ts [--leave-one-out] FOLDER
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { POINTS } from '../../src/core/verdict/points';
import { ROOT } from '../editor/tools';
import { settingsWith } from '../support/core';
import { countWarnings, replay } from './replay';
import { report, score } from './score';
import { readTrace, traceFiles } from './trace';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'leave-one-out': { type: 'boolean' } },
});
const traces = positionals.flatMap((path) => traceFiles(path)).map(readTrace);
const replayAll = (warnOn = 'likelyLoop') =>
  traces.map((trace) => {
    const alerts = replay(trace.writes, settingsWith({ warnOn }));
    return { ...trace, alerts, warnings: countWarnings(alerts, trace.writes) };
  });

if (values['leave-one-out']) leaveOneOut();
else for (const warnOn of [settingsWith().warnOn, 'likelyLoop']) holdToTheDocs(warnOn);

function holdToTheDocs(warnOn) {
  const scores = score(replayAll(warnOn));
  console.log([`== ${warnOn} ==`, ...report(scores)].join('\n'));
  const docs = readFileSync(join(ROOT, 'docs', 'detection.md'), 'utf8');
  // Everyday runs are those that say how long they were active. Their table comes second.
  const isEveryday = scores.hours > 0;
  const row = docs.split('\n').filter((line) => line.startsWith(`| \`${warnOn}\` |`))[Number(isEveryday)];
  const [caught, wrong, delay] = row.split('|').slice(2).map(parseFloat);
  const holds = isEveryday
    ? scores.falseWarnings <= wrong
    : scores.falseAlarms[0] <= wrong && scores.medianDelay <= delay;
  if (holds && scores.caught[0] >= caught) return;
  console.error(`That is worse than docs/detection.md says: ${row}`);
  process.exitCode = 1;
}

/** Scores each source repository's runs under the weights that do best on all the others. */
function leaveOneOut() {
  const grid = [7, 8, 9, 10, 11, 12].flatMap((rewritten) =>
    [1, 2, 3, 4, 5].flatMap((context) => [15, 20, 30].map((stalled) => ({ rewritten, context, stalled }))),
  );
  const candidates = grid.map((points) => (Object.assign(POINTS, points), replayAll()));
  const merit = ({ caught, falseAlarms }) => caught[0] / caught[1] - falseAlarms[0] / falseAlarms[1];
  const heldOut = [...new Set(traces.map(sourceOf))].flatMap((source) => {
    const merits = candidates.map((runs) => merit(score(runs.filter((run) => sourceOf(run) !== source))));
    const runs = candidates[merits.indexOf(Math.max(...merits))].filter((run) => sourceOf(run) === source);
    console.log(`${source}: ${report(score(runs)).slice(0, 2).join(', ')}`);
    return runs;
  });
  console.log(report(score(heldOut)).join('\n'));
}

/** One owner's repositories are one source. */
function sourceOf({ source }) {
  return source.repo.split('/')[0];
}
