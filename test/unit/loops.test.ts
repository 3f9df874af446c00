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
} from '../support/core';
import { briefOf, rowsOf, statusOf } from '../support/surfaces';

/** Eight guesses at line 40 of `a`. */
function looping(settings, name = 'a') {
  const run = startRun(settings);
  run.write(name, ...guesses(8));
  return run;
}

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

describe('a loop’s counts', () => {
  it('are true totals, far past every cap', () => {
    const run = startRun({}, SECOND);
    run.write('a', ...flips(150));
    const [{ changes, writes, reverts, worst }] = run.loops();
    assert.deepEqual([writes.count, changes.count, reverts.count], [150, 149, 148]);
    assert.deepEqual(
      worst.evidence.slice(0, 3).map(({ kind, count }) => [kind, count]),
      [
        ['cycle', 74],
        ['tries', 149],
        ['repeatedEdit', 147],
      ],
    );
  });

  it('leave out the honest work between its attempts', () => {
    const run = startRun();
    const kept = { 60: 'work(0);', 70: 'work(1);', 80: 'work(2);', 90: 'work(3);' };
    run.write('a', source(), source({ 40: 'first();' }), ...newEdits(4, { 40: 'first();' }));
    run.write('a', ...range(7).map((i) => source({ ...kept, 40: `x = ${i % 2};` })));
    assert.deepEqual([countOf(run.loops()[0]), run.loops()[0].churnAlerts.count], [8, 1]);
  });

  it('have one churn alert for each churn window', () => {
    const run = startRun();
    const alerts = [46, 20].map((count) => (run.write('a', ...flips(count)), run.loops()[0].churnAlerts.count));
    assert.deepEqual(alerts, [2, 3]);
  });

  it('say "at least" once the loop is longer than the steps that are kept', () => {
    const run = startRun({ burstThreshold: 0 }, SECOND);
    run.baseline('a', source());
    run.write('a', ...flips(250));
    assert.match(
      rowsOf(run, 'looping')[0].detail,
      /changed at least 200 times .* at least 200 reverts · at least 1 churn/,
    );
  });

  for (const [what, passBy] of Object.entries({
    'a sweep over many places': (n) =>
      Object.fromEntries(range(13).map((i) => [1 + 9 * i + Number(i > 3), `swept(${n});`])),
    'the deletion of the lines above': (n) => Object.fromEntries(range(n).map((i) => [39 - i, []])),
  })) {
    it(`leave out ${what}`, () => {
      const run = startRun();
      const version = (guess, passes) => source({ ...(passes > 0 && passBy(passes)), 40: `guess(${guess});` });
      run.write('a', ...range(4).map((i) => version(i, 0)), version(3, 1), version(3, 2));
      run.write('a', ...range(4).map((i) => version(4 + i, 2)));
      assert.match(rowsOf(run, 'looping')[0].detail, /^Line \d+ changed at least 7 times/);
    });
  }

  it('hold for identical rewrites', () => {
    const run = startRun();
    run.write('a', ...Array(50).fill(source()));
    assert.deepEqual([countOf(run.loops()[0]), run.loops()[0].idleWrites.count], [50, 49]);
  });

  it('find four of A B A B A B to put lines back', () => {
    const run = startRun();
    run.write('a', ...flips(6));
    const { count, of } = run.loops()[0].worst.evidence.find(({ kind }) => kind === 'undoing');
    assert.deepEqual([count, of], [4, 6]);
  });

  it('leave out going back by the user or by git', () => {
    const run = startRun();
    for (const author of ['git', 'user', 'git']) {
      run.write('a', source({ 40: 'attempt();' }));
      run.baseline('a', source(), author);
    }
    assert.deepEqual([countOf(run.loops()[0]), run.loops()[0].reverts.count], [2, 2]);
  });
});

describe('a loop’s lines', () => {
  it('are those that the editor shows, in a file of one line or of mixed line ends', () => {
    const run = startRun();
    run.write('one', ...range(8).map((i) => `{"a":1,"b":[2,3],"c":${i}}\n`));
    run.write('other:mixed', ...range(8).map((i) => `a\rb\r\nc\n\rguess(${i})\r`));
    assert.deepEqual(
      run.loops().map(({ lines }) => lines),
      [
        { first: 5, last: 5 },
        { first: 1, last: 1 },
      ],
    );
  });

  const moved = source({ 1: range(16).map((i) => `import ${i};`), 40: 'guess(7);' });

  for (const [who, add] of Object.entries({
    'the agent': (run) => run.write('a', moved),
    'the user': (run) => run.baseline('a', moved, 'user'),
    git: (run) => run.baseline('a', moved, 'git'),
    'the user, after the loop has ended': (run) => (run.wait(60 * MINUTE), run.baseline('a', moved, 'user')),
  })) {
    it(`follow the code when 15 lines are added above by ${who}`, () => {
      const run = looping();
      add(run);
      const { lines, steps, assessment, alarm } = run.timeline('a');
      const place = { first: 55, last: 55 };
      assert.deepEqual([lines, assessment.lines, alarm.isOnDisk], [place, place, true]);
      assert.deepEqual(
        steps.slice(1, 8).flatMap(({ landed }) => landed),
        Array(7).fill(place),
      );
    });
  }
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
