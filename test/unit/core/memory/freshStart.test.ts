import assert from 'node:assert/strict';
import { countOf, flips, guesses, MINUTE, range, SECOND, source, startRun, states } from '../../../support/core';
import { dismiss, messages, writeCopies } from '../../../support/scenes';
import { problemsOf, rowsOf, statusOf } from '../../../support/surfaces';

describe('Not a loop', () => {
  it('closes the loop, and calms every surface', () => {
    const run = startRun({ reportToProblems: true, burstThreshold: 8 }, 100);
    run.write('a', ...flips(9));
    dismiss(run);
    assert.deepEqual(
      [statusOf(run), messages(run), problemsOf(run), run.detector.reports.briefs(run.now), rowsOf(run, 'signals')],
      ['agent: calm', [], [], [], []],
    );
    assert.match(rowsOf(run, 'earlier')[0].description, /^not a loop/);
  });

  for (const [kind, versions] of Object.entries({
    flips: flips(20),
    guesses: guesses(20),
    rewrites: Array(20).fill(source()),
  })) {
    it(`lets new ${kind} trip as they do in a file that was only opened`, () => {
      const [run, fresh] = [startRun(), startRun()];
      run.write('a', ...versions.slice(0, 10));
      dismiss(run);
      fresh.baseline('a', versions[9]);
      assert.deepEqual(run.write('a', ...versions.slice(10)), fresh.write('a', ...versions.slice(10)));
      assert.deepEqual([states(run), countOf(run.loops()[0])], [['going', 'dismissed'], countOf(fresh.loops()[0])]);
    });
  }

  it('lets the file’s next loop warn at once', () => {
    const run = startRun({}, 2 * SECOND);
    const warned = () => flips(6).flatMap((text) => (run.write('a', text), messages(run)));
    assert.equal(warned().length, 2);
    dismiss(run);
    assert.equal(warned().length, 2);
  });

  it('starts a series of copies afresh', () => {
    const run = startRun();
    writeCopies(run, 4);
    dismiss(run);
    writeCopies(run, 3, 5);
    assert.equal(statusOf(run), 'agent: calm');
    writeCopies(run, 1, 8);
    assert.equal(statusOf(run), 'agent looping: parser_v5.py and 3 copies');
  });
});

describe('a stop', () => {
  it('leaves no loop for a formatter to bring back, not even one that the agent had left', () => {
    const run = startRun();
    run.write('left', ...flips(6));
    run.wait(5 * MINUTE);
    run.write('a', ...flips(5));
    const telling = { agent: 'Claude Code', rung: 'stopped', timeOfDay: run.now };
    run.apply({ kind: 'told', id: run.loops()[0].id, telling, editing: ['left', 'a'] });
    run.write('left', flips(1)[0]);
    assert.deepEqual([statusOf(run), states(run)], ['agent stopped: a', ['stopped', 'wentQuiet']]);
  });
});

describe('a conflict that git has marked', () => {
  const marked = (i) => source({ 9: ['<<<<<<< HEAD', 'ours();', '=======', `theirs(${i});`, '>>>>>>> topic'] });

  for (const [side, kept] of Object.entries({ ours: () => 'ours();', theirs: (i) => `theirs(${i});` })) {
    it(`is a new job each time, when the agent keeps ${side}`, () => {
      const run = startRun({ warnOn: 'anySignal', churnThreshold: 20 });
      const signals = range(9).flatMap(
        (i) => (run.baseline('a', marked(i), 'git'), run.write('a', source({ 9: kept(i) }))),
      );
      assert.deepEqual([signals.join(''), run.assessment('a').confidence], ['', 0]);
    });
  }

  it('does not hide a loop in a file that always has such marks', () => {
    const run = startRun();
    run.baseline('a', marked(0));
    for (let i = 0; i < 4; i++) {
      run.write('a', `${marked(0)}again();\n`);
      run.baseline('a', marked(0), 'git');
    }
    assert.equal(run.loops().length, 1);
  });
});
