import assert from 'node:assert/strict';
import { countOf, flips, MINUTE, newEdits, range, SECOND, source, startRun } from '../../../support/core';
import { looping } from '../../../support/scenes';
import { rowsOf } from '../../../support/surfaces';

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

  it('all say "at least" when the first write is lost, and the oldest step that is kept is the user’s', () => {
    const run = startRun({ burstThreshold: 0 }, SECOND);
    run.baseline('a', source());
    run.write('a', flips(1)[0]);
    run.baseline('a', source(), 'user');
    run.write('a', ...flips(200).slice(1));
    assert.match(
      rowsOf(run, 'looping')[0].detail,
      /changed at least 199 times .* at least 198 reverts · at least 1 churn/,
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
