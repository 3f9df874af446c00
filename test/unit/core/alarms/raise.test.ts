import assert from 'node:assert/strict';
import { BURST_ID } from '../../../../src/core/signals/burst';
import { briefOnBurst } from '../../../../src/text/forAgent/brief';
import {
  countOf,
  flips,
  guesses,
  MINUTE,
  newEdits,
  range,
  SECOND,
  source,
  startRun,
  states,
} from '../../../support/core';
import { dismiss, messages, remove, writeMany } from '../../../support/scenes';
import { briefOf, problemsOf, rowsOf, statusOf } from '../../../support/surfaces';

/** Line 80 goes back and forth, in a file whose line 40 is left as `guesses(8)` left it. */
const flipsAt80 = (count) => range(count).map((i) => source({ 40: 'guess(7);', 80: `flag = ${i % 2};` }));

describe('a loop at other lines of the same file', () => {
  function twoLoops() {
    const run = startRun({ reportToProblems: true });
    run.write('a', ...guesses(8));
    assert.equal(messages(run).length, 1);
    run.write('a', ...flipsAt80(6));
    return run;
  }

  it('has its own row, its own counts and its own entry in Problems', () => {
    const run = twoLoops();
    assert.deepEqual(
      run.loops().map(({ lines, changes, reverts }) => [lines.first, changes.count, reverts.count]),
      [
        [80, 6, 4],
        [40, 7, 0],
      ],
    );
    run.write('a', source({ 40: 'guess(8);', 80: 'flag = 1;' }));
    assert.deepEqual(
      problemsOf(run).map(({ lines, message }) => [lines.first, /\d+ times/.exec(message)[0]]),
      [
        [40, '8 times'],
        [80, '6 times'],
      ],
    );
  });

  it('is not hidden by a long loop before it', () => {
    const run = startRun();
    run.write('a', ...flips(30), ...range(5).map((i) => source({ 40: ['x = 1;', 'y = 1;'], 80: `flag = ${i % 2};` })));
    assert.deepEqual(
      run.loops().map(({ lines, changes }) => [lines.first, changes.count]),
      [
        [81, 5],
        [40, 29],
      ],
    );
  });

  it('shares no write with the loop before it', () => {
    const run = startRun();
    run.write('a', ...flips(6), ...range(6).map((i) => source({ 40: ['x = 1;', 'y = 1;'], 80: `flag = ${i % 2};` })));
    assert.deepEqual(
      rowsOf(run, 'looping').map(({ detail }) => detail.split(' · ')[0]),
      ['Line 81 changed at least 6 times in 50 seconds', 'Lines 40–41 changed at least 5 times in 40 seconds'],
    );
  });

  it('needs tries of its own, and is not made by one new edit after identical rewrites', () => {
    const run = startRun({}, 3 * SECOND);
    const worked = newEdits(3, { 40: ['x = 0;', 'y = 0;'] });
    run.write('a.ts', ...flips(3), ...worked, ...Array(5).fill(worked[2]), worked[2].replace('value20 ', 'other '));
    assert.equal(run.loops().length, 1);
  });

  it('warns of itself once the throttle allows', () => {
    const run = twoLoops();
    assert.deepEqual(messages(run, 3 * MINUTE), []);
    assert.match(
      [...messages(run, MINUTE), ...messages(run)].join(),
      /^Likely loop in a: line 80 changed at least 6 times/,
    );
  });

  it('does not warn if it has ended by then', () => {
    const run = twoLoops();
    remove(run, 'a');
    assert.deepEqual([...messages(run, 4 * MINUTE), ...messages(run)], []);
  });

  it('ends too when the other is called no loop, as the whole file starts afresh', () => {
    const run = twoLoops();
    dismiss(run, run.loops()[0]);
    assert.deepEqual([states(run), statusOf(run)], [['dismissed', 'dismissed'], 'agent: calm']);
  });

  it('goes on when the other is called no loop after it has ended', () => {
    const run = startRun();
    run.write('a', ...guesses(8));
    run.wait(5 * MINUTE);
    run.write('a', ...flipsAt80(6));
    dismiss(run, run.loops()[1]);
    run.write('a', ...flipsAt80(1));
    assert.deepEqual([states(run), countOf(run.loops()[0])], [['going', 'dismissed'], 7]);
  });
});

describe('a suspected loop', () => {
  function reverted(settings) {
    const run = startRun(settings);
    run.write('a', ...flips(3));
    return run;
  }

  it('is the same record once it is likely', () => {
    const run = reverted();
    const [{ id }] = run.alarms();
    run.write('a', ...flips(5).slice(3));
    assert.deepEqual(
      run.alarms().map((alarm) => [alarm.id, alarm.level]),
      [[id, 'likely']],
    );
  });

  it('has a brief that claims no more than was seen', () =>
    assert.match(
      briefOf(reverted()),
      /saw what may be a loop:\n- a: Lines 40–41 were changed at least twice in 10 seconds\.\n {2}1 of those writes put the whole file back/,
    ));

  for (const warnOn of ['suspectedLoop', 'anySignal']) {
    for (const name of 'ab') {
      it(`ends with two new edits in ${name === 'a' ? 'its own' : 'another'} file, under ${warnOn}`, () => {
        const run = reverted({ warnOn });
        const shown = newEdits(2, { 40: ['x = 0;', 'y = 0;'] }).map((text) => (run.write(name, text), statusOf(run)));
        assert.deepEqual([shown, run.alarms()[0].ending], [['agent looping: a', 'agent: calm'], 'movedOn']);
      });
    }
  }

  it('is what a busy file is under anySignal, with a brief, an ending and Not a loop', () => {
    const [run, other] = [1, 2].map(() => startRun({ warnOn: 'anySignal' }));
    for (const each of [run, other]) each.write('a', ...newEdits(6));
    assert.match(briefOf(run), /was written 6 times in 50 seconds\.\n\nSo many writes can mean/);
    run.write('b', ...newEdits(2));
    dismiss(other, other.alarms()[0]);
    assert.deepEqual([run, other].map(statusOf), ['agent: calm', 'agent: calm']);
  });

  it('is what a burst is under anySignal, until it is called no loop', () => {
    const run = startRun({ warnOn: 'anySignal' }, 5);
    writeMany(run, 70);
    assert.match(briefOnBurst(run.view().burst.event), /at least 60 writes[^]*stop editing/);
    dismiss(run, { id: BURST_ID });
    run.write('more', 'x');
    assert.equal(statusOf(run), 'agent: calm');
  });
});
