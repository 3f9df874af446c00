import assert from 'node:assert/strict';
import { countOf, SECOND, startRun } from '../../../support/core';

describe('a write that is weighed only', () => {
  it('makes a likely loop as any write does, and no other signal', () => {
    const run = startRun({ burstThreshold: 3 }, SECOND);
    assert.deepEqual(run.weigh('a', ...'ABABABA'), ['', '', '', '', 'likelyLoop', 'likelyLoop', 'likelyLoop']);
    assert.deepEqual(
      [countOf(run.loops()[0]), run.loops()[0].reverts.count, run.loops()[0].churnAlerts.count],
      [6, 5, 0],
    );
  });

  it('changes none of the three signals that other writes give', () => {
    const run = startRun({ churnThreshold: 3 });
    run.weigh('a', 'A');
    assert.deepEqual(run.write('a', ...'BA'), ['', 'firstRevert']);
    run.weigh('a', 'C');
    assert.match(run.write('a', 'B')[0], /^oscillation\+churn/);
  });
});
