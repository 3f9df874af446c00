import assert from 'node:assert/strict';
import { MAX_ALARMS } from '../../src/core/alarms/alarmList';
import { MAX_HISTORIES } from '../../src/core/files/fileTable';
import { status } from '../../src/text/forUser/status';
import { fileAt, guesses, MINUTE, newEdits, range, SECOND, source, startRun } from '../support/core';
import { usageOf } from '../support/usage';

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

describe('the view', () => {
  it('names the latest file first, and says when it calms down', () => {
    const run = startRun();
    run.prepare('a', 'b');
    for (const name of 'ab') run.write(name, 'A');
    run.wait(SECOND);
    assert.deepEqual([run.looping(), run.view().changesAt], [['b', 'a'], 50 * SECOND + 5 * MINUTE]);
    run.now = 60 * SECOND + 5 * MINUTE;
    assert.deepEqual([run.looping(), run.view().changesAt], [[], undefined]);
  });

  it('loses a muted file at once, and gets it back on unmute', () => {
    const run = startRun();
    run.write('a', ...'ABA');
    run.apply({ kind: 'mute', file: fileAt('a') });
    assert.deepEqual([run.looping(), run.wait(SECOND), run.listing().muted.length], [[], [], 1]);
    run.apply({ kind: 'unmute', file: fileAt('a') });
    assert.deepEqual(run.looping(), ['a']);
  });

  it('is empty after a reset, which forgets hashes, events, loops and mutes', () => {
    const run = startRun();
    run.write('loop', ...'ABABA');
    run.write('a', ...'ABA');
    run.apply({ kind: 'mute', file: fileAt('b') });
    run.apply({ kind: 'reset' });
    assert.deepEqual(
      [run.looping(), Object.values(run.listing()).flat().filter(Boolean), run.write('a', 'B')],
      [[], [], ['']],
    );
  });

  it('pairs files that loop in turn, not those that loop one after the other', () => {
    const run = startRun();
    run.write('before', ...'ABABA');
    for (const version of 'ABABA') for (const name of 'ab') run.write(name, version);
    assert.deepEqual(
      run.timeline('a').inStep.map(({ file }) => file),
      [fileAt('b')],
    );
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

describe('bounds', () => {
  it('hold under many files, and a looping file is the last to go', () => {
    const run = startRun({}, 1);
    run.write('loop', ...'ABA');
    for (const i of range(2000)) run.write(`f${i}`, 'A', 'B');
    assert.equal(usageOf(run.detector.reports).files, MAX_HISTORIES);
    assert.deepEqual(run.write('loop', 'B'), ['oscillation']);
  });

  it('leave room for two new files to start a loop when all the others have alerted', () => {
    const run = startRun({ burstThreshold: 0 }, 1);
    for (const i of range(MAX_HISTORIES)) run.write(`f${i}`, ...'ABA');
    for (const version of 'ABA') for (const name of 'ab') run.write(name, version);
    assert.deepEqual(run.looping().slice(0, 2), ['b', 'a']);
  });

  it('keep a quiet file’s event beside a noisy file', () => {
    const run = startRun();
    run.write('quiet', ...'ABA');
    run.write('noisy', ...'AB'.repeat(300));
    assert.deepEqual([run.alarms()[1].file.label, run.timeline('noisy').steps.length], ['quiet', 200]);
  });

  it('hold for events and loops, and a loop that is still going is the last to go', () => {
    const run = startRun({ burstThreshold: 0 }, 1);
    // In one working tree, all the other work would end it.
    run.write('elsewhere:going', ...'ABABA');
    for (const i of range(300)) {
      run.write(`loop${i}`, ...'ABABA');
      run.apply({ kind: 'delete', file: fileAt(`loop${i}`) });
      run.write(`weak${i}`, ...'CDC');
    }
    assert.deepEqual([run.alarms().length, run.looping().includes('weak299')], [MAX_ALARMS, true]);
    assert.equal(run.loops()[0].file.label, 'elsewhere:going');
  });

  it('keep fingerprints within 32 MB; past that, a file goes by whole-file hashes', () => {
    const run = startRun({ burstThreshold: 0 }, 1);
    const big = 'x\n'.repeat(60_000);
    for (const i of range(80)) run.write(`f${i}`, big);
    const { fingerprintBytes } = usageOf(run.detector.reports);
    assert.ok(fingerprintBytes > 20e6 && fingerprintBytes <= 32e6, String(fingerprintBytes));
    assert.deepEqual(run.write('f0', `${big}y`, big), ['', 'oscillation']);
    assert.deepEqual(
      run.timeline('f0').steps.map(({ landed }) => landed?.length),
      [undefined, undefined, 1],
    );
  });

  it('cap a comparison; past that, a flip is still a likely loop', () => {
    const run = startRun();
    const versions = ['a', 'b'].map((word) =>
      range(5000)
        .map((i) => (i % 2 ? `${word} ${i}` : i))
        .join('\n'),
    );
    assert.match(run.write('a', ...versions, ...versions, versions[0]).at(-1), /likelyLoop/);
    assert.equal(run.timeline('a').steps.at(-1).landed, undefined);
  });
});

describe('privacy', () => {
  it('no content is reachable from the detector', () => {
    const run = startRun();
    run.write('a', ...range(8).map((i) => source({ 5: `password = "hunter${i}"` })));
    const json = JSON.stringify(run.detector, (_, value) => {
      if (value instanceof Map || value instanceof Set) return [...value];
      return ArrayBuffer.isView(value) ? Buffer.from(value.buffer).toString('latin1') : value;
    });
    assert.match(json, /sha1/);
    assert.doesNotMatch(json, /hunter|compute|"Buffer"/);
  });
});
