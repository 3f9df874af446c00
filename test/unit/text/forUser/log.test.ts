import assert from 'node:assert/strict';
import { logLine } from '../../../../src/text/forUser/log';
import { flips, guesses, range, source, startRun } from '../../../support/core';

function runWith(files, paceMs, settings) {
  const run = startRun(settings, paceMs);
  const all = Object.entries(files).map(([name, given]) => [name, Array.isArray(given) ? given : flips(given)]);
  // The first two writes of a file are new edits, which would end the single revert of a file before it.
  const early = all.every(([, versions]) => versions.length === 3) ? 2 : 0;
  for (const [name, versions] of all) run.write(name, ...versions.slice(0, early));
  for (const [name, versions] of all) run.write(name, ...versions.slice(early));
  return run;
}

describe('the log', () => {
  it('has the verdict, the score and the reasons, and marks a count that is a bound', () => {
    const run = runWith({ 'a.ts': range(120).map((i) => source({}, i + 1)) }, 1000);
    assert.match(
      logLine(run.listing().busy[0].alarm.event),
      /^churn: a\.ts was written at least 100 times in 99 seconds\. There is no sign of a loop\. The confidence in a loop is 0 of 100\.$/,
    );
    assert.match(
      logLine(runWith({ 'a.ts': guesses(7) }).loops()[0].event),
      /This is a likely loop\. .* is \d+ of 100\. The evidence: 6 tries at line 40; /,
    );
  });
});
