import assert from 'node:assert/strict';
import { fileAt, guesses, MINUTE, play, range, SECOND, source, startRun } from '../support/core';
import { statusOf, warningsOf } from '../support/surfaces';

const NAMES = 'cart order stock price tax ship mail login search export import report scan sync bill'.split(' ');
const paced = (versions, name = 'src/a.js', gapMs = 20 * SECOND) => versions.map((text) => [gapMs, name, text]);

function assertQuiet(writes) {
  const run = play(writes, {});
  assert.deepEqual([run.warnings.map(({ message }) => message), run.loops(), run.looping()], [[], [], []]);
}

const assertLoops = (writes, name = 'src/a.js') => assert.deepEqual(play(writes).looping(), [name]);

/** The status bar's text and the number of warnings, after these versions. */
function after(...versions) {
  const run = startRun();
  run.write('a', ...versions);
  return [statusOf(run), warningsOf(run).length];
}

const [BUSY, WARNED] = [
  ['agent busy: a', 0],
  ['agent looping: a', 1],
];

describe('commenting lines out and back in', () => {
  const STYLES = {
    '//': (lines) => lines.map((line) => `// ${line}`),
    '#': (lines) => lines.map((line) => line && `# ${line}`),
    '--': (lines) => lines.map((line) => `-- ${line}`),
    '/* */ around each line': (lines) => lines.map((line) => `/* ${line} */`),
    '/* */ on lines of their own': (lines) => ['/*', ...lines, '*/'],
    '<!-- -->': (lines) => ['<!--', ...lines, '-->'],
    'a remark': (lines) => ['// Off for now.', ...lines.map((line) => `// ${line}`)],
    'a print': (lines) => [...lines.map((line) => `// ${line}`), 'console.log(rows);'],
  };
  const BLOCKS = {
    'a line': ['rows = trim(rows);'],
    'one word': ['cleanUp();'],
    'a print': ['print(rows, total)'],
    'a long block': range(150).map((i) => (i % 10 === 4 ? '' : `rows = step${i}(rows);`)),
    'many functions': range(150).flatMap((i) => [`function f${i}() {`, `  g(${i});`, '}', '']),
  };

  for (const [style, commented] of Object.entries(STYLES)) {
    it(`with ${style} is busy once, and warns the second time`, () => {
      for (const [what, lines] of Object.entries(BLOCKS)) {
        if (what === 'a print' && style === 'a print') continue;
        const [on, off] = [lines, commented(lines)].map((block) => source({ 40: block }));
        for (const before of [[], [source()]]) {
          assert.deepEqual(after(...before, on, off, on), BUSY, what);
          assert.deepEqual(after(...before, on, off, on, off), WARNED, what);
        }
      }
    });
  }

  const at40 = (...texts) => texts.map((text) => source({ 40: text }));

  it('is busy at two places at once, and the other way round', () => {
    const both = (mark) => source({ 10: `${mark}open(file);`, 90: `${mark}close(file);` });
    assert.deepEqual(after(both(''), both('// '), both('')), BUSY);
    assert.deepEqual(after(both('// '), both(''), both('// ')), BUSY);
  });

  it('warns when it is done again with another mark', () =>
    assert.deepEqual(after(...at40('go(1);', '// go(1);', 'go(1);', '/* go(1); */', 'go(1);')), WARNED));

  it('is a likely loop when it goes on', () =>
    assertLoops(paced(range(7).map((i) => source({ 40: `${i % 2 ? '// ' : ''}go(1);` })))));

  for (const [what, [one, other]] of Object.entries({
    'a fix that is replaced': ['go(1);', 'go(2);'],
    'a fix that is replaced, and kept as a comment': ['go(1);', ['// go(1);', 'stop();']],
    'a fix that gives way to a remark': ['go(limit + 1);', '// Nothing to do here.'],
    'two settings that take turns': [
      ['go(1);', '// go(2);'],
      ['// go(1);', 'go(2);'],
    ],
    'a flip inside a comment': ['// type: ignore', '// noqa: E501'],
    'a flip inside a block': [
      ['"""', 'select a from b', '"""'],
      ['"""', 'select c from b', '"""'],
    ],
  }))
    it(`is not ${what}`, () => assert.deepEqual(after(...at40(one, other, one)), WARNED));
});

describe('comments beside guesses', () => {
  const withEach = (i, changesAt) => source(Object.assign({}, ...range(i + 1).map((n) => changesAt(5 + 11 * n, n))));
  const kept = (line) => `const value${line} = compute(${line});`;
  const beside = (changesAt) =>
    guesses(9).flatMap((guess, i) => [
      [15 * SECOND, 'src/b.js', withEach(i, changesAt)],
      [15 * SECOND, 'src/a.js', guess],
    ]);

  for (const [what, changesAt] of Object.entries({
    'above a print': (at, n) => ({ [at]: [kept(at), `// Is ${NAMES[n]} set?`, `console.log(${NAMES[n]});`] }),
    'in a block above a print': (at, n) => ({
      [at]: [kept(at), '/*', ` * ${NAMES[n]}?`, ' */', `print(${NAMES[n]});`],
    }),
    'some lines away from a print': (at, n) => ({
      [at]: [kept(at), `# Is ${NAMES[n]} set?`],
      [at + 4]: [kept(at + 4), `print(${NAMES[n]})`],
    }),
    'that were code': (at) => ({ [at]: `// ${kept(at)}` }),
  }))
    it(`are no work: ${what}`, () => assertLoops(beside(changesAt)));

  it('are no work in a new file that only prints', () =>
    assertLoops(
      guesses(9).flatMap((guess, i) => [
        [15 * SECOND, `src/${NAMES[i]}.py`, `# What is ${NAMES[i]}?\n\nprint(${NAMES[i]})\n`],
        [15 * SECOND, 'src/a.js', guess],
      ]),
    ));

  for (const [what, changesAt] of Object.entries({
    'with no print': (at, n) => ({ [at]: [`// The ${NAMES[n]} of one day.`, kept(at)] }),
    'with a print and code': (at, n) => ({ [at]: [kept(at), '// Now.', `save(${NAMES[n]});`, `print(${NAMES[n]});`] }),
    'that become code': (at, n) => ({ [at]: `enable(${NAMES[n]});` }),
  })) {
    const asComments = (text) =>
      what === 'that become code'
        ? text.replace(/const value(\d+) .*/g, (line, at) =>
            at % 11 === 5 ? `// enable(${NAMES[(at - 5) / 11]});` : line,
          )
        : text;
    it(`are work: ${what}`, () =>
      assertQuiet(
        beside(changesAt).map(([gapMs, name, text]) => [gapMs, name, name === 'src/b.js' ? asComments(text) : text]),
      ));
  }
});

describe('more of what was just added', () => {
  const upTo = (i, itemOf) => NAMES.slice(0, i + 1).map(itemOf);

  it('is no loop in the rule under a table that gains columns', () => {
    const row = (i, cellOf) => `| ${upTo(i, cellOf).join(' | ')} |`;
    assertQuiet(paced(range(12).map((i) => source({ 9: [row(i, String), row(i, () => '---'), row(i, () => 'yes')] }))));
  });

  it('is no loop as a placeholder that follows each new column, in the same write or the next', () => {
    const insert = (columns, marks) =>
      source({ 9: `insert into shop (${upTo(columns, String)})`, 30: `values (${upTo(marks, () => '?')})` });
    assertQuiet(paced(range(12).map((i) => insert(i, i))));
    assertQuiet(paced(range(12).flatMap((i) => [insert(i + 1, i), insert(i + 1, i + 1)])));
  });

  it('is no loop as one word that is given to line after line', () => {
    const calls = (i) => source({ 9: NAMES.map((name, n) => `${n < i ? 'await ' : ''}${name}();`) });
    assertQuiet(paced([source(), ...range(12).map(calls)]));
  });
});

describe('copies under versioned names', () => {
  const copies = (nameOf, count = 8, textOf = (i) => source({ 5: `Checked ${i} times.` }, 12)) =>
    play(range(count).map((i) => [6 * SECOND, nameOf(i + 1), textOf(i)]));
  const named = (pattern) => (n) => pattern.replace('#', n);

  for (const pattern of [
    ...['report-v#.md', 'v#_report.md', 'docs/v#.md', 'report.v#.txt', 'PLAN_V#.md', 'plan_v1.#.rst'],
    ...['summary_version#.html', 'essay-draft-#.md', 'notes_rev#', 'config_v#.yaml', 'rows_v#.csv'],
    'report-2026-01-31-v#.md',
  ])
    it(`are one loop if they are identical, and else variants: ${pattern}`, () =>
      assert.deepEqual(
        [copies(named(pattern), 8, () => source({}, 12)), copies(named(pattern))].map((run) => run.loops().length),
        [1, 0],
      ));

  it('need not be identical in source', () => assert.equal(copies(named('parser_v#.py')).loops().length, 1));

  it('are counted to the last, in JSON too', () => {
    for (const pattern of ['report_v#.md', 'report_v#.json'])
      assert.deepEqual(
        copies(named(pattern), 382, () => source({}, 12))
          .loops()
          .map(({ copies }) => copies.count),
        [382],
      );
  });

  for (const pattern of [
    ...['status-2026-01-0#.md', 'status_v2_2026-01-0#.md', 'status_v2_2026010#T120000.md', 'nov#.md', 'sample#.txt'],
    ...[
      'sample#_v2.csv',
      'v2_sample_#.yaml',
      'out_csv#.txt',
      'releases/v1.#.0.md',
      'notes-v1.#.0.md',
      'V#__add.sql',
      'reportv#.md',
      'parserv#.py',
    ],
  ])
    it(`are not ${pattern}`, () => {
      assert.deepEqual(copies(named(pattern)).loops(), []);
      assert.deepEqual(copies(named(pattern), 8, () => source({}, 12)).loops(), []);
    });
});

describe('a generated file', () => {
  const tree = (i, head = '') => head + source({ 9: `import './${NAMES[i % 3]}';` });
  const levelsOf = (run, name) => run.view().alarms.flatMap(({ file, level }) => (file.key === name ? level : []));
  const CAUSES = {
    'a rename': (run, i) => run.write(`src/routes/${NAMES[i % 3]}.tsx`, source({}, 9)),
    'a guess': (run, i) => run.write('schema.yaml', source({ 3: `size: ${i}` })),
    'two saves': (run, i) => [0, 1].map((n) => (run.wait(SECOND), run.baseline('src/b.ts', `${i} ${n}`, 'user'))),
    'a delete': (run, i) => {
      run.baseline(`src/${NAMES[i]}.ts`, 'old');
      run.apply({ kind: 'delete', file: fileAt(`src/${NAMES[i]}.ts`) });
    },
  };
  function follow(name, cause, delayMs, head) {
    const run = startRun({}, 0);
    for (const i of range(12)) {
      run.wait(20 * SECOND);
      cause(run, i);
      run.wait(delayMs);
      run.write(name, tree(i, head));
    }
    return run;
  }

  for (const [what, cause] of Object.entries(CAUSES)) {
    it(`is a tool’s just after ${what}`, () => {
      for (const name of [
        'src/routeTree.gen.ts',
        'src/__generated__/a.ts',
        'next-env.d.ts',
        'a_pb2.py',
        'pnpm-lock.yaml',
      ])
        for (const delayMs of [0, 300, 2500]) assert.deepEqual(levelsOf(follow(name, cause, delayMs), name), ['busy']);
    });
  }

  it('is known by its header too', () => {
    const levels = ['// Code generated by routes. DO NOT EDIT.\n', ''].map((head) =>
      levelsOf(follow('src/routes.go', CAUSES['a guess'], 300, head), 'src/routes.go'),
    );
    assert.deepEqual(levels, [['busy'], ['likely']]);
  });

  it('is not one whose name only sounds like it', () => {
    for (const name of ['packages/image-gen/a.ts', 'src/security-lock.tsx', 'src/generated_report.py', 'src/env.d.ts'])
      assert.deepEqual(levelsOf(follow(name, CAUSES['a guess'], 300), name), ['likely'], name);
  });

  it('does not hide the guesses that it follows', () =>
    assert.deepEqual(follow('api.gen.ts', CAUSES['a guess'], 300).looping(), ['schema.yaml']));

  for (const [what, cause, delayMs] of [
    ['by itself', () => {}, 300],
    ['long after a change', CAUSES['a guess'], 10 * SECOND],
    ['just after a scratch script', (run, i) => run.write('scratch/ask.py', `ask(${i})\n`), 300],
    ['just after a log', (run, i) => run.write('test.log', `run ${i}\n`), 300],
    ['just after a change in another working tree', (run, i) => run.write('other:a.ts', `run(${i});\n`), 300],
  ])
    it(`loops ${what}`, () =>
      assert.deepEqual(levelsOf(follow('next-env.d.ts', cause, delayMs), 'next-env.d.ts'), ['likely']));

  it('excuses the files that its generator writes unchanged just before it', () =>
    assertQuiet(
      range(5).flatMap((i) => [
        [20 * SECOND, 'api/index.ts', source()],
        [50, 'api/types.gen.ts', source({ [10 * i + 10]: `type ${NAMES[i]} = string;` })],
      ]),
    ));

  it('loops in turn with another', () => {
    const run = play(range(8).flatMap((i) => ['a.gen.ts', 'b.gen.ts'].map((name) => [2 * SECOND, name, tree(i)])));
    assert.deepEqual(run.looping(), ['a.gen.ts']);
  });
});

it('the example in tries.ts counts as it says', () => {
  const run = startRun();
  run.baseline('a', source({ 40: 'get(url)' }));
  const lines = [
    '(url, 5)',
    '(url, 5, retry)',
    '(url, 30, retry)',
    '(url, 30, retry)',
    '(url, 30, retry)',
    '(url, 5, retry)',
  ];
  const tries = lines.map((line, i) => {
    run.write('a', source({ 40: `${i === 3 ? '// ' : ''}get${line}` }));
    return run.assessment('a').evidence.find(({ kind }) => kind === 'tries')?.count ?? 1;
  });
  assert.deepEqual(tries, [1, 1, 2, 2, 2, 3]);
});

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
