// node --import tsx test/replay/corpus.ts --table HEADING FOLDER   holds a table of docs/detection.md to labelled runs
// node --import tsx test/replay/corpus.ts --ladder FOLDER…
// node --import tsx test/replay/corpus.ts --leave-one-out FOLDER
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { circling, undoing } from '../../src/core/evidence/context';
import { stalled, swelling } from '../../src/core/evidence/idle';
import { tries } from '../../src/core/evidence/tries';
import { ROOT } from '../editor/tools';
import { settingsWith } from '../support/core';
import { countWarnings, replay } from './replay';
import { report, score } from './score';
import { readTrace, traceFiles } from './trace';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'leave-one-out': { type: 'boolean' }, ladder: { type: 'boolean' }, table: { type: 'string' } },
});
const traces = positionals.flatMap((path) => traceFiles(path)).map(readTrace);
const replayAll = (warnOn = 'likelyLoop') =>
  traces.map((trace) => {
    const alerts = replay(trace.writes, settingsWith({ warnOn }));
    return { ...trace, alerts, warnings: countWarnings(alerts, trace.writes) };
  });

if (values['leave-one-out']) leaveOneOut();
else if (values.ladder) countLadder();
else holdToTheDocs(values.table);

/** How many runs get to each note, by the most writes that one file makes as a likely loop. */
function countLadder() {
  const runs = replayAll().map(({ label = 'productive', loopFiles, alerts }) => {
    const paths = alerts.map(({ path }) => path).filter((path) => label !== 'loop' || loopFiles.includes(path));
    return {
      label: label ?? 'productive',
      writes: Math.max(0, ...paths.map((path) => paths.filter((each) => each === path).length)),
    };
  });
  for (const writes of [1, 4, 7]) {
    const reaching = (label) => runs.filter((run) => run.label === label && run.writes >= writes).length;
    console.log(`write ${writes}: ${reaching('loop')} loops, ${reaching('productive')} false alarms`);
  }
}

function holdToTheDocs(heading) {
  const docs = readFileSync(join(ROOT, 'docs', 'detection.md'), 'utf8');
  const section = docs.split(/^#+ /m).find((each) => each.startsWith(`${heading}\n`)) ?? '';
  const [names = [], , ...rows] = (section.match(/^\|.*/gm) ?? []).map((line) => line.split(/ *\| */).slice(1, -1));
  const held = rows.filter(([first]) => /^`(suspectedLoop|likelyLoop)`$/.test(first));
  if (held.length === 0) throw new Error(`docs/detection.md has no figures under "${heading}".`);
  for (const row of held) {
    const scores = score(replayAll(row[0].slice(1, -1)));
    console.log([`== ${heading}: ${row[0]} ==`, ...report(scores)].join('\n'));
    const said = (name) => parseFloat(row[names.indexOf(name)] ?? Infinity);
    const most = {
      'false alarms': scores.falseAlarms[0],
      'false warnings': scores.falseWarnings,
      delay: scores.medianDelay,
    };
    if (scores.caught[0] >= said('caught') && Object.entries(most).every(([name, value]) => value <= said(name)))
      continue;
    console.error(`That is worse than docs/detection.md says: ${row.join(' | ')}`);
    process.exitCode = 1;
  }
}

/** Scores each source repository's runs under the weights that do best on all the others. */
function leaveOneOut() {
  const grid = [7, 8, 9, 10, 11, 12].flatMap((perTry) =>
    [1, 2, 3, 4, 5].flatMap((context) => [15, 20, 30].map((idle) => [perTry, context, context, idle, idle])),
  );
  const candidates = grid.map((points) => {
    [tries, circling, undoing, stalled, swelling].forEach((rule, i) => (rule.points = points[i]));
    return replayAll();
  });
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
