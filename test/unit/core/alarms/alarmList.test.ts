import assert from 'node:assert/strict';
import {
  countOf,
  fileAt,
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
import { looping, remove } from '../../../support/scenes';
import { briefOf, rowsOf, statusOf } from '../../../support/surfaces';

describe('a loop', () => {
  it('opens when a file becomes a likely loop, and holds what happened', () => {
    const run = startRun();
    run.write('tree:src/a.ts', ...flips(4));
    assert.deepEqual(run.loops(), []);
    run.write('tree:src/a.ts', flips(1)[0]);
    const [{ file, lines, firstAt, lastAt, changes, reverts, worst, state }] = run.loops();
    assert.deepEqual(
      [file.tree.name, file.inTree, lines, firstAt, lastAt, changes.count, reverts.count, worst.verdict, state],
      ['tree', 'src/a.ts', { first: 40, last: 41 }, 10 * SECOND, 50 * SECOND, 4, 3, 'oscillating', 'going'],
    );
  });

  it('leaves out the honest work before it', () => {
    const run = startRun();
    const kept = { 60: 'work(0);', 70: 'work(1);', 80: 'work(2);' };
    run.write('a', ...newEdits(3), ...range(7).map((i) => source({ ...kept, 40: `guess(${i});` })));
    assert.deepEqual([countOf(run.loops()[0]), run.loops()[0].firstAt], [7, 40 * SECOND]);
  });

  for (const [state, how, end] of [
    ['movedOn', 'new edits in the file', (run) => run.write('a', ...newEdits(4, { 40: 'guess(7);' }))],
    ['movedOn', 'new edits in other files', (run) => run.write('b', ...newEdits(6))],
    ['wentQuiet', 'a churn window with no write', (run) => run.wait(5 * MINUTE)],
    ['deleted', 'a delete', (run) => run.apply({ kind: 'delete', file: fileAt('a') })],
    ['unwatched', 'turning ThrashWatch off', (run) => run.set({ enabled: false })],
  ]) {
    it(`ends as ${state} with ${how}, and keeps its counts, verdict, timeline and brief`, () => {
      const run = looping();
      const past = ({ changes, firstAt, lastAt, worst }) => [changes.count, firstAt, lastAt, worst];
      const before = past(run.loops()[0]);
      end(run);
      assert.deepEqual([states(run), past(run.loops()[0])], [[state], before]);
      assert.ok(!run.view().alarms.some(({ level }) => level === 'likely'));
      assert.ok(run.timeline('a').steps.length >= 8);
      assert.equal(run.detector.reports.briefs(run.now)[0][0].file.label, 'a');
    });
  }

  it('does not end with one new edit, though that takes it below a likely loop', () => {
    const run = startRun();
    run.write('a', ...guesses(7), ...newEdits(1, { 40: 'guess(6);' }));
    assert.deepEqual([run.assessment('a').likelyLoop, states(run)], [false, ['going']]);
  });

  it('ends with three pieces of new work however sure it was, and a relapse takes it up again', () => {
    const run = startRun();
    run.write('a', ...flips(20));
    const shown = ['cart', 'order', 'stock'].map((name) => (run.write(`src/${name}.ts`, `${name}();`), statusOf(run)));
    assert.deepEqual([shown.slice(1), states(run)], [['agent looping: a', 'agent: calm · 1 past loop'], ['movedOn']]);
    run.write('a', flips(1)[0]);
    assert.deepEqual([states(run), countOf(run.loops()[0])], [['going'], 20]);
  });

  it('is over once the user has undone it, and the next fix is no part of it', () => {
    const run = looping();
    run.apply({ kind: 'takenBack', file: fileAt('a') });
    run.baseline('a', source(), 'user');
    run.write('a', source({ 40: 'fixed();' }));
    assert.equal(statusOf(run), 'agent: calm');
    assert.match(briefOf(run), /changed at least 7 times .* Then I undid the edits/);
  });

  it('keeps its worst verdict when a later attempt weighs less', () => {
    const run = startRun();
    run.write('a', ...flips(5));
    const { worst } = run.loops()[0];
    run.wait(14 * MINUTE + 45 * SECOND);
    run.write('a', source({ 40: ['x = 2;', 'y = 2;'] }));
    assert.deepEqual([countOf(run.loops()[0]), run.loops()[0].worst], [5, worst]);
    assert.ok(run.assessment('a').confidence < worst.confidence);
  });

  it('is the same loop after a relapse, and a new one much later', () => {
    const run = looping();
    run.wait(6 * MINUTE);
    run.write('a', source({ 40: 'again();' }));
    assert.deepEqual([states(run), countOf(run.loops()[0])], [['going'], 8]);
    run.wait(60 * MINUTE);
    run.write('a', ...flips(6));
    assert.deepEqual(states(run), ['going', 'wentQuiet']);
  });

  it('does not come back, or change, with a setting', () => {
    const run = looping();
    run.write('b', ...range(6).map((i) => source({}, i + 1)));
    run.wait(6 * MINUTE);
    const before = run.listing();
    run.set({ churnWindowMinutes: 60, churnThreshold: 30, oscillationWindowMinutes: 1, historyLength: 2 });
    assert.deepEqual([run.listing(), run.looping()], [before, []]);
  });

  it('outlasts its file’s history', () => {
    const run = looping({ burstThreshold: 0 });
    run.set({ enabled: false });
    run.set({ enabled: true });
    assert.deepEqual([run.detector.hasHistory('a'), run.timeline('a').steps.length], [false, 8]);
  });

  it('is forgotten with a file that becomes ignored', () => {
    const run = looping();
    run.apply({ kind: 'forget', file: fileAt('a') });
    assert.deepEqual([run.loops(), run.looping(), run.wait(SECOND)], [[], [], []]);
  });
});

describe('past loops', () => {
  const see = (run) => run.apply({ kind: 'seen', ids: run.loops().map(({ id }) => id) });

  it('wait unseen for as long as it takes', () => {
    const run = looping();
    run.wait(600 * MINUTE);
    assert.deepEqual([run.view().unseen.length, run.view().changesAt], [1, undefined]);
    see(run);
    assert.deepEqual([run.view().unseen, states(run)], [[], ['wentQuiet']]);
  });

  it('are not seen by a look that came before their end', () => {
    const run = looping();
    see(run);
    run.wait(5 * MINUTE);
    assert.equal(run.view().unseen.length, 1);
  });

  it('leave out muted files', () => {
    const run = looping();
    run.apply({ kind: 'mute', file: fileAt('a') });
    run.wait(5 * MINUTE);
    assert.deepEqual([run.view().unseen, run.listing().muted[0].alarm.ending], [[], 'wentQuiet']);
  });
});

describe('an ending', () => {
  function looped() {
    const run = startRun();
    run.write('a', ...flips(5));
    run.now += 3 * MINUTE;
    return run;
  }

  it('shows its own time', () => {
    const run = looped();
    remove(run, 'a');
    run.wait(70 * SECOND);
    assert.equal(rowsOf(run, 'earlier')[0].description, 'deleted · 1 minute ago');
  });

  it('is not hidden by a busy file', () => {
    const run = looped();
    run.write('b', ...newEdits(6));
    assert.equal(statusOf(run), 'agent busy: b · 1 past loop');
  });

  it('is a delete, though another file has held the same for a while', () => {
    const run = startRun({}, 100);
    run.baseline('b', flips(1)[0]);
    run.write('a', ...flips(5));
    remove(run, 'a');
    assert.deepEqual(states(run), ['deleted']);
  });

  for (const [how, arrive] of Object.entries({
    'the agent': (run) => run.write('b', flips(1)[0]),
    git: (run) => run.baseline('b', flips(1)[0], 'git'),
    'the editor': (run) => run.baseline('b', flips(1)[0]),
  })) {
    for (const isGoneFirst of [true, false]) {
      it(`is not what a rename by ${how} is, heard ${isGoneFirst ? 'after' : 'before'} the delete`, () => {
        const run = startRun({}, SECOND);
        run.write('a', ...flips(5));
        const halves = [() => remove(run, 'a'), arrive];
        for (const half of isGoneFirst ? halves : halves.toReversed()) half(run);
        run.write('b', flips(2)[1]);
        assert.deepEqual([statusOf(run), states(run), countOf(run.loops()[0])], ['agent looping: b', ['going'], 5]);
      });
    }
  }
});
