import assert from 'node:assert/strict';
import { MINUTE, range, SECOND, startRun } from '../../../support/core';

describe('oscillation', () => {
  for (const [name, versions, signals, settings, paceMs] of [
    ['A → B → A trips', 'ABA', ['', '', 'oscillation']],
    ['a longer cycle trips', 'ABCA', ['', '', '', 'oscillation']],
    ['the version just before does not', 'ABB', ['', '', '']],
    ['a repeat in between does not hide it', 'ABBA', ['', '', '', 'oscillation']],
    ['a version outside the window does not', 'ABA', ['', '', ''], {}, 8 * MINUTE],
    ['the window takes fractions', 'ABA', ['', '', ''], { oscillationWindowMinutes: 0.1 }, 4 * SECOND],
    [
      'a version past historyLength does not',
      'ABCDAC',
      ['', '', '', '', '', 'oscillation+likelyLoop'],
      { historyLength: 3, churnThreshold: 9 },
    ],
  ]) {
    it(name, () => assert.deepEqual(startRun(settings, paceMs).write('a', ...versions), signals));
  }
});

describe('a baseline', () => {
  it('makes the first revert quiet, however old it is, and the next return loud', () => {
    const run = startRun();
    run.baseline('a', 'A');
    run.wait(600 * MINUTE);
    assert.deepEqual(run.write('a', ...'BA'), ['', 'firstRevert']);
    assert.deepEqual([run.looping(), run.wait(MINUTE)], [[], []]);
    assert.deepEqual(run.write('a', ...'BA'), ['oscillation', 'oscillation+likelyLoop']);
  });

  it('is also what an agent left before the oscillation window', () => {
    const run = startRun();
    run.write('a', 'A');
    run.wait(60 * MINUTE);
    assert.deepEqual(run.write('a', ...'BA'), ['', 'firstRevert']);
  });

  it('from git keeps what the file went through, however many versions git writes', () => {
    const run = startRun();
    run.write('a', 'B');
    for (const i of range(50)) run.baseline('a', `commit ${i}`, 'git');
    assert.deepEqual(run.write('a', 'B'), ['oscillation']);
  });

  it('from git does not start tracking a file', () => {
    const run = startRun();
    run.baseline('a', 'A', 'git');
    assert.equal(run.detector.hasHistory('a'), false);
  });

  it('is not counted when its event comes late', () => {
    const run = startRun({ churnThreshold: 2 }, 0);
    run.write('a', 'A');
    run.baseline('a', 'B', 'user');
    assert.deepEqual(run.write('a', 'B'), ['']);
  });
});
