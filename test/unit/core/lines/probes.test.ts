import assert from 'node:assert/strict';
import { guesses, range, SECOND, source, startRun } from '../../../support/core';
import { assertLoops, assertQuiet, NAMES, paced } from '../../../support/scenes';
import { statusOf, warningsOf } from '../../../support/surfaces';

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

describe('lines that only print', () => {
  const prints = (i) =>
    Object.fromEntries(
      range(i + 1).map((n) => [
        50 + 5 * n,
        [`const value${50 + 5 * n} = compute(${50 + 5 * n});`, `console.log(${NAMES[n]});`],
      ]),
    );
  const guess = (i) => ({ 40: `limit = ${i};` });

  for (const [where, writesOf] of Object.entries({
    'in another file': (i) => [
      ['src/a.js', source(guess(i))],
      ['test/a.test.js', source(prints(i))],
    ],
    'in the same file': (i) => [
      ['src/a.js', source({ ...guess(i), ...prints(i - 1) })],
      ['src/a.js', source({ ...guess(i), ...prints(i) })],
    ],
    'in the same write': (i) => [['src/a.js', source({ ...guess(i), ...prints(i) })]],
    'in a new file each time': (i) => [
      ['src/a.js', source(guess(i))],
      [`src/${NAMES[i]}.js`, `console.log(${NAMES[i]});\n`],
    ],
  })) {
    it(`excuse no guess: ${where}`, () =>
      assertLoops(range(9).flatMap((i) => writesOf(i).map((write) => [15 * SECOND, ...write]))));
  }

  for (const name of ['src/a.js', 'src/b.js']) {
    it(`end no loop: in ${name}`, () => {
      const printed = range(10).map((i) => source({ ...guess(7), ...prints(i) }));
      assertLoops([...paced(range(8).map((i) => source(guess(i)))), ...paced(printed, name)]);
    });
  }
});
