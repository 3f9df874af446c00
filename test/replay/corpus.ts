// Checks docs/detection.md against a labelled corpus: node --import tsx test/replay/corpus.ts [--leave-one-out] FOLDER
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { POINTS } from '../../src/core/evidence';
import { ROOT } from '../editor/tools';
import { settingsWith } from '../support/core';
import { replay } from './replay';
import { report, score } from './score';
import { readTrace, traceFiles } from './trace';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'leave-one-out': { type: 'boolean' } },
});
const traces = positionals.flatMap((path) => traceFiles(path)).map(readTrace);
const replayAll = () =>
  traces.map((trace) => ({ ...trace, alerts: replay(trace.writes, settingsWith({ warnOn: 'likelyLoop' })) }));

if (values['leave-one-out']) leaveOneOut();
else holdToTheDocs();

function holdToTheDocs() {
  const scores = score(replayAll());
  console.log(report(scores).join('\n'));
  const docs = readFileSync(join(ROOT, 'docs', 'detection.md'), 'utf8');
  const [caught, falseAlarms, delay] = /^\| `likelyLoop` +\| (\d+)\/.*?\| (\d+)\/.*?\| ([\d.]+)/m
    .exec(docs)
    .slice(1)
    .map(Number);
  if (scores.caught[0] >= caught && scores.falseAlarms[0] <= falseAlarms && scores.medianDelay <= delay) return;
  console.error(
    `That is worse than docs/detection.md says: ${caught} caught, ${falseAlarms} false alarms, a delay of ${delay}.`,
  );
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
