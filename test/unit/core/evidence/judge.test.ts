import assert from 'node:assert/strict';
import { fileAt, guesses, MINUTE, newEdits, play, range, SECOND, source, startRun } from '../../../support/core';
import { assertQuiet, paced } from '../../../support/scenes';
import { LOOPS, PROGRESS } from './shapes';

describe('the pace of guesses', () => {
  for (const seconds of [10, 60, 75, 240, 290]) {
    it(`does not matter at ${seconds} seconds a try: the sixth write warns`, () => {
      const warnings = [5, 6].map((count) => play(paced(guesses(count), 'a', seconds * SECOND), {}).warnings.length);
      assert.deepEqual(warnings, [0, 1]);
    });
  }

  it('adds no signal to churn, and none under likelyLoop that warns', () => {
    const signals = [10 * SECOND, 2 * MINUTE].map((paceMs) => startRun({}, paceMs).write('a', ...guesses(6)));
    assert.deepEqual(signals, [
      ['', '', '', '', '', 'churn'],
      ['', '', '', '', '', 'suspectedLoop'],
    ]);
    assert.deepEqual(play(paced(guesses(6), 'a', 2 * MINUTE)).warnings, []);
  });

  it('does not matter to a file that is only weighed for a likely loop', () => {
    for (const paceMs of [10 * SECOND, 2 * MINUTE])
      assert.equal(
        startRun({}, paceMs)
          .weigh('a', ...guesses(6))
          .join(''),
        '',
      );
  });

  it('does not make a loop of slow work that corrects itself', () => {
    const version = (i) => source({ 20: `first(${Math.min(i, 4)});`, ...(i > 4 && { 80: `second(${i});` }) });
    assertQuiet(paced(range(9).map(version), 'a', 2 * MINUTE));
  });
});

/** The assessment after each write. */
function assess(run, versions, name = 'a') {
  return versions.flatMap((content) => {
    if (content === null) return run.apply({ kind: 'delete', file: fileAt(name) }).events;
    run.write(name, content);
    return run.assessment(name);
  });
}

const firstLikely = (assessments) => assessments.findIndex(({ likelyLoop }) => likelyLoop) + 1;

describe('likely loops', () => {
  for (const [name, { versions, verdict, at, paceMs }] of Object.entries(LOOPS)) {
    it(name, () => {
      const assessments = assess(startRun({}, paceMs), versions);
      assert.deepEqual(
        [firstLikely(assessments), assessments.at(-1).verdict, assessments.at(-1).likelyLoop],
        [at, verdict, true],
      );
    });
  }

  it('two files that flip in turn', () => {
    const run = startRun({ warnOn: 'likelyLoop' });
    for (const content of LOOPS['an exact flip'].versions) for (const name of 'ab') run.write(name, content);
    assert.deepEqual(run.looping(), ['b', 'a']);
  });

  it('the same attempt after each reset', () => {
    const run = startRun();
    const signals = range(3).flatMap(() => {
      run.baseline('a', source(), 'git');
      return run.write('a', source({ 40: 'attempt();' }));
    });
    assert.deepEqual(signals, ['', 'oscillation', 'oscillation+likelyLoop']);
  });
});

describe('the verdict', () => {
  it('on many guesses is thrashing, though two of them are made again', () => {
    const versions = [0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 1, 2].map((i) => source({ 40: `guess(${i});` }));
    assert.equal(assess(startRun(), versions).at(-1).verdict, 'thrashing');
  });
});

describe('not loops', () => {
  it('edits that a formatter answers with the same bytes', () => {
    const edits = range(6).map((i) =>
      source(Object.fromEntries(range(i + 1).map((n) => [10 + 10 * n, `work(${n});`]))),
    );
    const run = play(edits.flatMap((text) => [20_000, 1500].map((gapMs) => [gapMs, 'a.go', text])));
    assert.deepEqual([run.warnings, run.assessment('a.go').verdict], [[], 'noSign']);
  });

  it('a generated file that shrinks as the work goes on', () => {
    const run = startRun();
    for (const i of range(9)) {
      run.write(`src/part${'abcdefghi'[i]}.ts`, `export const part = ${i};\n`);
      run.write(
        'src/api.d.ts',
        source({
          3: `type Left = ${range(10 - i)
            .map((n) => `T${i}_${n}`)
            .join(' | ')};`,
        }),
      );
      assert.equal(run.assessment('src/api.d.ts').likelyLoop, false);
    }
  });

  for (const [name, versions] of Object.entries(PROGRESS)) {
    it(name, () => assert.equal(firstLikely(assess(startRun(), versions)), 0));
  }

  it('a count of writes alone is no evidence', () => {
    const { verdict, confidence } = assess(startRun(), PROGRESS['many quick edits down one file']).at(-1);
    assert.deepEqual([verdict, confidence], ['noSign', 0]);
  });
});

describe('the confidence', () => {
  it('names the lines, also after lines were added above them', () => {
    const versions = range(8).map((i) =>
      source({ 1: range(i < 4 ? 1 : 4).map((n) => `import ${n};`), 40: range(5).map((n) => `guess(${i}, ${n});`) }),
    );
    const { evidence, lines } = assess(startRun(), versions).at(-1);
    assert.deepEqual(
      [evidence[0], lines],
      [
        { kind: 'tries', count: 7, weight: 63, shape: 'thrashing' },
        { first: 43, last: 47 },
      ],
    );
  });

  it('does not depend on churnThreshold', () => {
    for (const { versions } of Object.values(LOOPS)) {
      for (const churnThreshold of [2, 30])
        assert.deepEqual(assess(startRun({ churnThreshold }), versions), assess(startRun(), versions));
    }
  });

  it('takes more tries when each comes after a pause, as when a person steers', () => {
    assert.deepEqual(
      [MINUTE, 6 * MINUTE].map((paceMs) => firstLikely(assess(startRun({}, paceMs), guesses(9)))),
      [7, 8],
    );
  });

  it('does not rise with silence', () => {
    const run = startRun();
    const before = assess(run, guesses(5)).at(-1);
    run.wait(10 * MINUTE);
    assert.deepEqual(run.assessment('a'), before);
  });

  it('starts afresh after the oscillation window', () => {
    assert.equal(firstLikely(assess(startRun({}, 16 * MINUTE), guesses(20))), 0);
  });

  it('falls when the agent moves on in the file, and those writes do not trip', () => {
    const run = startRun({ churnThreshold: 20 });
    assess(run, guesses(25));
    const signals = newEdits(4, { 40: 'guess(24);' }).map((content) => [
      run.write('a', content)[0],
      run.assessment('a').confidence,
    ]);
    assert.deepEqual(signals, [
      ['churn', 77],
      ['churn', 50],
      ['churn', 24],
      ['churn', 0],
    ]);
  });

  it('falls when the agent moves on to other files', () => {
    const run = startRun({ warnOn: 'likelyLoop' });
    assess(run, guesses(10));
    assess(run, newEdits(6), 'b');
    assert.deepEqual(run.looping(), []);
  });

  it('does not fall for a log that grows beside it', () => {
    const run = startRun({ warnOn: 'likelyLoop' }, 1000);
    assess(run, guesses(10));
    assess(run, PROGRESS['a log that grows'], 'log');
    assert.deepEqual(run.looping(), ['a']);
  });
});
