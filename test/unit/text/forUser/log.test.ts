import assert from 'node:assert/strict';
import { logLine } from '../../../../src/text/forUser/log';
import { guesses, range, source } from '../../../support/core';
import { runWith } from '../../../support/scenes';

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
