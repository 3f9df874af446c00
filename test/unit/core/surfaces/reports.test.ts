import assert from 'node:assert/strict';
import { fileAt, flips, MINUTE, newEdits, SECOND, source, startRun, states } from '../../../support/core';
import { dismiss, looping } from '../../../support/scenes';
import { pageOf } from '../../../support/surfaces';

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

describe('two working trees', () => {
  it('do not loop in step', () => {
    const run = startRun();
    for (const version of flips(5)) for (const name of ['one:a', 'one:b', 'two:a']) run.write(name, version);
    assert.deepEqual(
      run.timeline('one:a').inStep.map(({ file }) => file.label),
      ['one:b'],
    );
  });

  it('do not end each other’s loops', () => {
    const run = looping({}, 'one:a');
    run.write('two:b', ...newEdits(6));
    assert.deepEqual([states(run), run.assessment('one:a').confidence], [['going'], run.loops()[0].worst.confidence]);
  });

  it('have a brief each', () => {
    const run = startRun();
    for (const name of ['one:a', 'two:a', 'one:b']) run.write(name, ...flips(5));
    assert.deepEqual(
      run.detector.reports.briefs(run.now).map((loops) => loops.map(({ file }) => file.label)),
      [['one:b', 'one:a'], ['two:a']],
    );
  });
});

describe('a timeline', () => {
  for (const [how, end] of Object.entries({
    'Not a loop': dismiss,
    'turning ThrashWatch off and on': (run) => [false, true].forEach((enabled) => run.set({ enabled })),
  })) {
    it(`shows the file’s next loop after ${how}, unless the old one was picked later`, () => {
      const run = startRun();
      run.write('a', ...flips(5));
      const subject = { ...run.loops()[0], pickedAt: run.now };
      end(run);
      run.write('a', ...flips(8));
      const stateOf = (pickedAt) => run.detector.reports.timeline({ ...subject, pickedAt }, run.now).alarm.state;
      assert.deepEqual([stateOf(subject.pickedAt), stateOf(run.now) === 'going'], ['going', false]);
    });
  }

  it('says when a formatter may be undoing the edits', () => {
    const run = startRun();
    run.write('a', ...Array(4).fill(source()));
    assert.match(pageOf(run, run.loops()[0]), /still looping\. A formatter may be undoing the edits\./);
  });
});
