import assert from 'node:assert/strict';
import { countOf, play, range, SECOND, source } from '../../../support/core';

const NAMES = 'cart order stock price tax ship mail login search export import report print scan sync bill'.split(' ');

const rounds = (count, writesOf) =>
  range(count).flatMap((i) => writesOf(i).map(([name, text]) => [15 * SECOND, name, text]));

const upTo = (i, linesOf) =>
  `${range(i + 1)
    .flatMap(linesOf)
    .join('\n')}\n`;

/** Each gives the writes of round `i`. */
const WORK = {
  'a new module': (i) => [[`src/${NAMES[i]}.ts`, `export const ${NAMES[i]} = () => run(${i});\n`]],
  'an edit on new ground': (i) => [
    ['src/app.ts', source(Object.fromEntries(range(i + 1).map((n) => [5 + 7 * n, `work(${n});`])))],
  ],
  'one more test': (i) => [
    ['test/app.test.ts', upTo(i, (n) => [`it('${NAMES[n]}', () => {`, `  ${NAMES[n]}();`, '});'])],
  ],
  'a module, its fix and its test': (i) => [
    [`pkg/${NAMES[i]}.py`, source({ 3: NAMES[i] }, 8)],
    [`pkg/${NAMES[i]}.py`, source({ 3: `${NAMES[i]}()` }, 8)],
    [`tests/test_${NAMES[i]}.py`, `assert ${NAMES[i]}()\n`],
  ],
};

const FOLLOWERS = {
  'a lock file that is saved again': () => ['package-lock.json', source()],
  'a schema that is saved again': () => ['db/schema.rb', source()],
  'a generated file that flips': (i) => ['src/routes.ts', source({ 3: `import './${i % 2 ? 'dev' : 'prod'}';` })],
  'a generated file that follows line numbers': (i) => ['locale/all.pot', source({ 3: `#: app.ts:${95 + 3 * i}` })],
  'a round counter': (i) => ['.loop/state.md', `# Task\nround: ${i}\nmax: 50\n`],
  'a status file': (i) => ['STATUS', `Now: ${NAMES[i]}\nNext: ${NAMES[i + 1]}\n`],
  'the output of each run': (i) => ['results.json', `{\n  "loss": ${1 / (i + 2)},\n  "name": "run"\n}\n`],
  'a chain of calls that grows, and says how long it is': (i) => [
    'src/main.ts',
    source({ 9: `app(${i}).${NAMES.slice(0, i + 1).join('().')}();` }),
  ],
};

describe('a file that changes beside real work', () => {
  for (const [what, follower] of Object.entries(FOLLOWERS)) {
    for (const [work, writesOf] of Object.entries(WORK)) {
      it(`is no loop, and gives no warning: ${what}, after ${work}`, () => {
        const run = play(
          rounds(15, (i) => [...writesOf(i), follower(i)]),
          {},
        );
        assert.deepEqual([run.loops(), run.warnings, run.looping()], [[], [], []]);
      });
    }

    it(`is no loop when one round in five has no work: ${what}`, () => {
      const run = play(rounds(15, (i) => [...(i % 5 === 4 ? [] : WORK['a new module'](i)), follower(i)]));
      assert.deepEqual(run.loops(), []);
    });

    it(`is a loop with no work beside it, or only that of another working tree: ${what}`, () => {
      const elsewhere = (i) => WORK['a new module'](i).map(([name, text]) => [`other:${name}`, text]);
      assert.deepEqual(play(rounds(9, (i) => [...elsewhere(i), follower(i)])).looping(), [follower(0)[0]]);
    });
  }

  it('still gives the three signals, and is busy', () => {
    const run = play(
      rounds(8, (i) => [...WORK['a new module'](i), FOLLOWERS['a generated file that flips'](i)]),
      {},
    );
    const [{ level, event }] = run.view().alarms;
    assert.deepEqual([level, event.signals], ['busy', ['oscillation', 'churn']]);
  });

  it('is a loop once the work stops, and its honest rounds are no attempts', () => {
    const chain = FOLLOWERS['a chain of calls that grows, and says how long it is'];
    const honest = rounds(10, (i) => [...WORK['one more test'](i), chain(i)]);
    const run = play([...honest, ...rounds(8, (i) => [['src/main.ts', source({ 9: `guess(${i});` })]])]);
    assert.deepEqual([run.looping(), countOf(run.loops()[0])], [['src/main.ts'], 8]);
  });

  it('is no loop when it is a notebook that gains a cell and is run again', () => {
    const notebook = (cells, runs) =>
      JSON.stringify(
        { cells: range(cells).map((n) => ({ count: n < runs ? runs * runs + n : null, source: [`${NAMES[n]}()`] })) },
        null,
        1,
      );
    const run = play(
      rounds(14, (i) => [
        ['a.ipynb', notebook(i + 1, i)],
        ['a.ipynb', notebook(i + 1, i + 1)],
      ]),
      {},
    );
    assert.deepEqual([run.loops(), run.warnings], [[], []]);
  });
});

describe('what is no new work does not hide a loop', () => {
  const script = (i) => `import app\nprint(app.${NAMES[i]})\n`;
  const guess = (i) => ['src/app.ts', source({ 40: `const limit = ${i};` })];

  for (const [what, writesOf] of Object.entries({
    'a lock file': () => [['package-lock.json', source()]],
    'a file that follows every run': (i) => [FOLLOWERS['the output of each run'](i)],
    'a log': (i) => [['test.log', upTo(i, (n) => `run ${n} failed`)]],
    'a history with no extension': (i) => [['history', upTo(i, (n) => `run ${n} failed`)]],
    'a note after each try': (i) => [['NOTES.md', upTo(i, (n) => [`## Try ${n}`, `It was not ${NAMES[n]}.`])]],
    'new work now and then': (i) => (i % 3 ? [] : WORK['a new module'](i)),
    'two unchanged files that a script also writes': () => [
      ['run.sh', 'run\n'],
      ['config.json', '{}\n'],
    ],
    'a numbered script': (i) => [[`debug${i}.py`, script(i)]],
    'a loose test': (i) => [[`test_${NAMES[i]}.py`, script(i)]],
    'a script that checks': (i) => [[`scripts/check_${NAMES[i]}.py`, script(i)]],
    'a script in a scratch folder': (i) => [[`tmp/${NAMES[i]}.py`, script(i)]],
    'a new file for each run’s output': (i) => [[`runs/out-${i}.json`, `{ "failed": ${i} }`]],
  })) {
    it(what, () =>
      assert.deepEqual(
        play(rounds(8, (i) => [guess(i), ...writesOf(i)]))
          .looping()
          .filter((name) => !name.endsWith('results.json')),
        ['src/app.ts'],
      ),
    );
  }

  it('a log and a scratch script, beside identical rewrites', () => {
    const writes = rounds(4, (i) => [guess(0), ['run.log', `took ${i} s\n`], [`debug${i}.py`, script(i)]]);
    assert.deepEqual(play(writes).looping(), ['src/app.ts']);
  });

  it('guesses in a second file', () =>
    assert.deepEqual(play(rounds(8, (i) => [guess(i), ['b.yaml', guess(i)[1]]])).looping(), ['b.yaml', 'src/app.ts']));

  it('a test that is flipped in turn with its fix', () => {
    const run = play(rounds(6, (i) => [guess(i % 2), ['app.test.ts', guess(i % 2)[1]]]));
    assert.deepEqual(run.looping(), ['app.test.ts', 'src/app.ts']);
  });

  it('edits in the file itself, with idle rewrites between them', () => {
    const writes = rounds(5, (i) => [...WORK['an edit on new ground'](i), ...WORK['an edit on new ground'](i)]);
    assert.deepEqual(play(writes).looping(), ['src/app.ts']);
  });

  it('new versions of its functions that pile up beside the old', () => {
    const version = (i) =>
      NAMES.slice(0, 8)
        .flatMap((name, n) =>
          range(1 + ((i + (n % 2)) >> 1)).map(
            (take) => `def ${name}():\n  a${take} = ${name}\n  return a${take}.${name}\n`,
          ),
        )
        .join('\n');
    assert.deepEqual(play(rounds(5, (i) => [['a.py', version(i)]])).looping(), ['a.py']);
  });
});
