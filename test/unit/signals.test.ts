import assert from 'node:assert/strict';
import { countOf, fileAt, MINUTE, range, SECOND, source, startRun } from '../support/core';
import { usageOf } from '../support/usage';

const growing = (count) => range(count).map((i) => source({}, i + 1));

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

describe('burst', () => {
  const writeFiles = (run, count) => range(count).flatMap((i) => run.write(`f${i}`, 'x'));

  it('is listed once, at the sixtieth write in a minute', () => {
    const signals = writeFiles(startRun({}, 100), 100);
    assert.deepEqual([signals.indexOf('burst'), signals.lastIndexOf('burst')], [59, 59]);
  });

  it('needs the writes within a minute', () => assert.ok(!writeFiles(startRun({}, 1100), 200).includes('burst')));

  it('is off at 0', () => assert.ok(!writeFiles(startRun({ burstThreshold: 0 }, 1), 100).includes('burst')));

  it('counts unread files', () => {
    const run = startRun();
    assert.equal(run.apply({ kind: 'unread', count: 60 }).tripped, true);
    assert.deepEqual([run.view().burst.level, usageOf(run.detector.reports).files], ['busy', 0]);
  });

  it('does not count a muted file', () => {
    const run = startRun({}, 100);
    run.apply({ kind: 'mute', file: fileAt('a') });
    run.write('a', ...growing(100));
    assert.equal(run.view().burst, undefined);
  });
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
