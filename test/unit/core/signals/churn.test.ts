import assert from 'node:assert/strict';
import { SECOND, startRun } from '../../../support/core';
import { growing } from '../../../support/scenes';

describe('churn', () => {
  it('trips from the sixth write within the window', () => {
    assert.deepEqual(startRun().write('a', ...growing(7)), ['', '', '', '', '', 'churn', 'churn']);
  });

  it('does not count writes that have left the window', () => {
    assert.deepEqual(startRun({}, 61 * SECOND).write('a', ...growing(7)), Array(7).fill(''));
  });

  it('counts the same content only when it is a second newer than the last that counted', () => {
    assert.deepEqual(startRun({ churnThreshold: 2 }, 600).write('a', ...'AAAA'), ['', '', 'churn', '']);
  });
});
