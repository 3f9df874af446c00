import assert from 'node:assert/strict';
import { status } from '../../../../src/text/forUser/status';
import { fileAt, guesses, newEdits, range, SECOND, source, startRun } from '../../../support/core';

const subjects = (warnings) =>
  warnings.flatMap(({ kind, alarms, burst }) => [
    ...alarms.map(({ file }) => (kind === 'likely' ? 'loop ' : '') + file.label),
    ...(burst ? ['burst'] : []),
  ]);

describe('warnings', () => {
  it('come once per file per churn window for a weak signal, and once more for a likely loop', () => {
    const run = startRun();
    const warned = (...versions) =>
      versions.flatMap((version) => (run.write('a', version), subjects(run.wait(SECOND))));
    assert.deepEqual(warned(...'ABA'), ['a']);
    assert.deepEqual(warned(...'BA'), ['loop a']);
    assert.deepEqual(warned(...'BA'.repeat(13)), []);
    assert.deepEqual(warned(...'BA'.repeat(2)), ['loop a']);
  });

  it('of a weak signal are withdrawn when the file becomes a likely loop before they are shown', () => {
    const run = startRun({}, 0);
    run.write('a', ...'ABABA');
    assert.deepEqual(subjects(run.wait(SECOND)), ['loop a']);
  });

  it('of a likely loop are never shared with a weak signal, a burst or another working tree', () => {
    const run = startRun({}, 0);
    for (const name of ['a', 'b', 'other:a']) run.write(name, ...'ABABA');
    run.write('weak', ...'ABA');
    run.apply({ kind: 'unread', count: 60 });
    assert.deepEqual(
      run.wait(SECOND).map((warning) => subjects([warning])),
      [['weak', 'burst'], ['loop a', 'loop b'], ['loop other:a']],
    );
  });

  it('are shared by files that trip within a second of each other', () => {
    const run = startRun({}, 0);
    run.prepare(...'abcd');
    const warnings = [
      ['a', 900],
      ['b', 900],
      ['c', 1000],
      ['d', 1000],
    ].map(([name, ms]) => {
      run.write(name, 'A');
      return subjects(run.wait(ms));
    });
    assert.deepEqual(warnings, [[], [], ['a', 'b', 'c'], ['d']]);
  });

  it('wait three seconds at most for more files to join', () => {
    const run = startRun({}, 0);
    run.prepare(...'abcd');
    const warnings = [...'abcd'].map((name) => (run.write(name, 'A'), subjects(run.wait(900))));
    assert.deepEqual(warnings, [[], [], [], ['a', 'b', 'c', 'd']]);
  });

  it('that were withdrawn do not hold back the next', () => {
    const run = startRun({}, 0);
    run.write('a', ...'ABA');
    for (const kind of ['mute', 'unmute']) run.apply({ kind, file: fileAt('a') });
    assert.deepEqual(run.wait(SECOND), []);
    run.write('a', 'B');
    assert.deepEqual(subjects(run.wait(SECOND)), ['a']);
  });

  it('are off with notifications, while the status bar still changes', () => {
    const run = startRun({ notifications: false });
    run.write('a', ...'ABA');
    assert.deepEqual([run.wait(SECOND), run.looping()], [[], ['a']]);
  });

  it('under likelyLoop wait for a likely loop, and the rest is listed', () => {
    const run = startRun({ warnOn: 'likelyLoop' });
    run.write('a', ...'ABAB');
    run.apply({ kind: 'unread', count: 100 });
    assert.deepEqual([run.wait(SECOND), run.looping(), run.view().burst], [[], [], undefined]);
    assert.deepEqual([run.listing().signals[0].alarm.reverts.count, run.listing().bursts.count], [2, 1]);
    run.write('a', 'A');
    assert.deepEqual([subjects(run.wait(SECOND)), run.looping()], [['loop a'], ['a']]);
  });
});

describe('ordinary work', () => {
  const shown = (run) => status(run.view()).text;

  for (const [warnOn, text, warned] of [
    [undefined, '$(pulse) agent busy: a', []],
    ['anySignal', '$(warning) agent looping: a', ['a']],
    ['likelyLoop', '$(pulse) agent: calm', []],
  ]) {
    it(`is "${text}" under ${warnOn ?? 'the default'}, and is listed`, () => {
      const run = startRun({ warnOn });
      run.write('a', ...newEdits(6));
      assert.deepEqual(
        [shown(run), subjects(run.wait(SECOND)), Object.values(run.listing()).flat().filter(Boolean).length],
        [text, warned, 1],
      );
    });
  }

  it('includes four tries at one line, and warns at the fifth, with no throttle used up', () => {
    const run = startRun();
    const kept = { 60: 'work(0);', 70: 'work(1);', 80: 'work(2);', 90: 'work(3);', 100: 'work(4);', 110: 'work(5);' };
    run.write('a', ...newEdits(6));
    const afterEach = range(5).map((i) => {
      run.write('a', source({ ...kept, 40: `guess(${i});` }));
      return subjects(run.wait(SECOND)).join();
    });
    assert.deepEqual([afterEach, shown(run)], [['', '', '', '', 'a'], '$(warning) agent looping: a']);
  });

  it('gives way to a looping file, and +1 counts only its own kind', () => {
    const run = startRun();
    for (const name of 'ab') run.write(name, ...newEdits(6));
    assert.equal(shown(run), '$(pulse) agent busy: b +1');
    run.write('c', ...guesses(6));
    run.write('b', `${newEdits(6)[5]}more();`);
    assert.equal(shown(run), '$(warning) agent looping: c');
  });

  it('loses a waiting warning when the user leaves anySignal, and a suspected loop keeps its own', () => {
    const run = startRun({ warnOn: 'anySignal' }, 0);
    run.write('busy', ...newEdits(6));
    run.write('flip', ...'ABA');
    run.set({ warnOn: 'suspectedLoop' });
    assert.deepEqual(subjects(run.wait(SECOND)), ['flip']);
  });
});
