import { MINUTE, range, source } from '../../../support/core';

// A shape is a list of versions of one file; `null` is a delete.

const upTo = (count, lineOf, textOf) => Object.fromEntries(range(count).map((i) => [lineOf(i), textOf(i)]));
const FLIP = ['return a + b;', 'return a - b;'];
const BLOCK = 'function helper() {\n  return 1;\n}\n';
const feature = (i) => [`function feature${i}(a, b) {`, `  return call${i}('name', a, b);`, '}'];
const unformatted = (i) => [`function feature${i}(a,b){return call${i}("name",a,b)}`];

const testCase = (i) => [
  `it('case ${i}', () => {`,
  '  const cart = new Cart();',
  '  cart.fill(items);',
  `  assert.equal(cart.total(${i}), ${i * 7});`,
  '  cart.close();',
  '});',
];
const suite = (i) => ['import { Cart } from "./cart";', ...range(6).flatMap(testCase), `// take ${i}`];

/** The same Python, with only its indentation and line breaks guessed at. */
const LAYOUTS = [
  'def f(a, b, c):\n    x = g(a, b)\n    if x:\n        return c\n    return x',
  'def f(a, b, c):\n  x = g(a, b)\n    if x:\n        return c\n    return x',
  'def f(a, b,\n      c):\n    x = g(a, b)\n    if x:\n        return c\n    return x',
  'def f(a, b, c):\n    x = g(a, b)\n    if x: return c\n    return x',
  'def f(a, b, c):\n    x = \\\n      g(a, b)\n    if x:\n      return c\n    return x',
  'def f(\n    a, b, c\n):\n    x = g(a, b)\n    if x:\n        return c\n    return x',
  'def f(a, b, c):\n\tx = g(a, b)\n\tif x:\n\t\treturn c\n\treturn x',
  'def f(a, b, c):\n    x = g(a, b)\n    if x:\n        return c\n      return x',
  'def f(a, b, c):\n    x = g(a,\n          b)\n    if x:\n        return c\n    return x',
];

const ORDERS = ['abcd', 'bacd', 'badc', 'dabc', 'dcab', 'cdba', 'cbda', 'acbd', 'cabd', 'dbca'].map((order) => [
  ...order,
]);

const keys = (count) =>
  upTo(
    count,
    (n) => `key${n}`,
    (n) => ({ id: n, tags: ['a', 'b'] }),
  );

/** A fix at each of these lines in turn; 0 is none. */
const fixesAt = (...lines) => lines.map((line) => source({ [line]: `fix(${line});` }));

/** `at` is the write, counted from 1, that first makes it a likely loop. */
export const LOOPS = {
  'an exact flip': { verdict: 'oscillating', at: 5, versions: range(8).map((i) => source({ 40: FLIP[i % 2] })) },
  'a slow cycle of three versions': {
    verdict: 'oscillating',
    at: 6,
    paceMs: 4 * MINUTE,
    versions: range(9).map((i) => source({ [20 + 30 * (i % 3)]: 'try { risky(); } catch {}' })),
  },
  'a hunk that flips while the rest drifts': {
    verdict: 'oscillating',
    at: 5,
    versions: range(8).map((i) => source({ 10: FLIP[i % 2], ...upTo(i, (n) => 30 + 10 * n, feature) })),
  },
  'a line that comes and goes while the rest drifts': {
    verdict: 'oscillating',
    at: 5,
    versions: range(8).map((i) =>
      source({ 10: i % 2 ? [] : 'import x from "x";', ...upTo(i, (n) => 30 + 10 * n, feature) }),
    ),
  },
  'a flip under a changing timestamp': {
    verdict: 'oscillating',
    at: 5,
    versions: range(8).map((i) => source({ 1: `// 10:0${i}`, 40: FLIP[i % 2] })),
  },
  'guess after guess at one line': {
    verdict: 'thrashing',
    at: 7,
    versions: range(9).map((i) => source({ 40: `const timeout = ${i + 1}00;` })),
  },
  'a flip in compact JSON': {
    verdict: 'oscillating',
    at: 5,
    versions: range(8).map((i) => JSON.stringify({ ...keys(20), isOn: i % 2 === 0 })),
  },
  'guess after guess at one value in compact JSON': {
    verdict: 'thrashing',
    at: 7,
    versions: range(9).map((i) => JSON.stringify({ timeout: i, ...keys(20) })),
  },
  'guess after guess at a block': {
    verdict: 'thrashing',
    at: 7,
    versions: range(9).map((i) => source({ 40: range(3 + (i % 3)).map((n) => `attempt${i}(step${n});`) })),
  },
  'guess after guess at indentation': {
    verdict: 'thrashing',
    at: 8,
    versions: range(14).map((i) => source({ 40: `${' '.repeat(i)}return x` })),
  },
  'guesses at the layout of one def': {
    verdict: 'thrashing',
    at: 9,
    versions: LAYOUTS.map((text) => source({ 40: text })),
  },
  'guesses at the order of arguments': {
    verdict: 'thrashing',
    at: 7,
    versions: ORDERS.map((order) => source({ 40: `copy(${order.join(', ')});` })),
  },
  'guesses at the order of lines': {
    verdict: 'thrashing',
    at: 9,
    versions: ORDERS.map((order) => source({ 40: order.map((name) => `app.use(${name});`) })),
  },
  'guesses at the order of digits': {
    verdict: 'thrashing',
    at: 7,
    versions: ORDERS.map((order) => source({ 40: `port = ${order.map((c) => 'abcd'.indexOf(c) + 1).join('')};` })),
  },
  'guesses at a slice, which looks like a time': {
    verdict: 'thrashing',
    at: 7,
    versions: range(9).map((i) => source({ 40: `rows[10:2${i}]` })),
  },
  'guesses at one number under a changing timestamp': {
    verdict: 'thrashing',
    at: 7,
    versions: range(9).map((i) => source({ 1: `// 10:0${i}`, 40: `limit = ${i}00;` })),
  },
  'each rewrite lands beside the old text': {
    verdict: 'stalled',
    at: 4,
    versions: range(5).map((i) =>
      range(i + 1)
        .flatMap(suite)
        .join('\n'),
    ),
  },
  'one line doubles with each write': {
    verdict: 'stalled',
    at: 5,
    versions: range(6).map((i) => source({ 40: Array(2 ** i).fill('import x;') })),
  },
  'the same block appended again and again': {
    verdict: 'stalled',
    at: 5,
    versions: range(7).map((i) => source() + BLOCK.repeat(i)),
  },
  'cut after cut at one place': {
    verdict: 'thrashing',
    at: 6,
    versions: range(9).map((i) =>
      source(
        upTo(
          4 * i,
          (n) => 40 + n,
          () => [],
        ),
      ),
    ),
  },
  'the same block added again above the last, with a blank line between': {
    verdict: 'stalled',
    at: 5,
    versions: range(7).map((i) => `${BLOCK}\n`.repeat(i) + source()),
  },
  'identical rewrites': { verdict: 'stalled', at: 4, versions: range(6).map(() => source()) },
  'rewrites that go back and forth in their line ends alone': {
    verdict: 'oscillating',
    at: 5,
    versions: ['\n', '\r\n', '\n', '\r\n', '\n'].map((end) => source().replaceAll('\n', end)),
  },
  'delete and recreate': { verdict: 'stalled', at: 4, versions: range(5).flatMap(() => [source(), null]) },
};

export const PROGRESS = {
  'table tests added one by one': range(15).map((i) =>
    ['import { Cart } from "./cart";', ...range(i + 1).flatMap(testCase)].join('\n'),
  ),
  'imports that are added one by one, and each sorted in by a formatter': range(16).map((i) => {
    const imports = range((i >> 1) + 2).map((n) => `import ${(n * 7) % 10};`);
    return source({ 1: [...imports.slice(0, -1).sort(), imports.at(-1)].sort(i % 2 ? undefined : () => 0) });
  }),
  'mutants that are each taken out again within seconds': fixesAt(0, 20, 0, 50, 0, 80, 0, 20),
  'one long line after another wrapped for the linter': range(12).map((i) =>
    source(
      upTo(
        i,
        (n) => 5 + n,
        (n) => [`const value${5 + n} =`, `  compute(${5 + n});`],
      ),
    ),
  ),
  'many quick edits down one file': range(20).map((i) =>
    source(
      upTo(
        i,
        (n) => 5 + 5 * n,
        (n) => `edited(${n});`,
      ),
    ),
  ),
  'an edit to each line in turn': range(30).map((i) =>
    source(
      upTo(
        i,
        (n) => 5 + n,
        (n) => `edited(${n});`,
      ),
    ),
  ),
  'edits down a file, then all undone at once': [...range(10), 0].map((i) =>
    source(
      upTo(
        i,
        (n) => 5 + n,
        (n) => `edited(${n});`,
      ),
    ),
  ),
  'edits down a file under a changing timestamp': range(20).map((i) =>
    source({ 1: `// 10:${i}`, ...upTo(i, (n) => 5 + 5 * n, feature) }),
  ),
  'one revert to see a test fail': [source(), source({ 40: 'fixed();' }), source(), source({ 40: 'fixed();' })],
  'a fix, its correction, and one revert': [
    source(),
    source({ 40: 'fxied();' }),
    source({ 40: 'fixed();' }),
    source(),
    source({ 40: 'fixed();' }),
  ],
  'mutation rounds': [source(), ...range(10).flatMap((i) => [source({ [10 + 10 * i]: 'mutant();' }), source()])],
  'mutation rounds on neighbouring lines of new code': [
    source({}, 20),
    source(),
    ...range(10).flatMap((i) => [source({ [30 + i]: `mutant(${i});` }), source()]),
  ],
  'debug prints in and out': [0, 1, 2, 3, 4, 3, 2, 1, 0].map((count) =>
    source(
      upTo(
        count,
        (n) => 10 + n,
        (n) => [`const value${10 + n} = compute(${10 + n});`, `log(${n});`],
      ),
    ),
  ),
  'a plan being ticked off': range(13).map((done) =>
    range(12)
      .map((n) => `- [${n < done ? 'x' : ' '}] step ${n}`)
      .join('\n'),
  ),
  'a plan with a current step and a count': range(13).map((done) =>
    [
      `${done} of 12 done`,
      '',
      ...range(12).map((n) => `- [${n < done ? 'x' : n === done ? '~' : ' '}] step ${n}`),
    ].join('\n'),
  ),
  'a plan whose status lines are all alike': range(25).map((i) =>
    range(12)
      .map((n) => `- task: ${n}\n  status: ${2 * n + 1 < i ? 'done' : 2 * n + 1 === i ? 'doing' : 'todo'}`)
      .join('\n'),
  ),
  'a formatter’s pass after each new edit': range(10).flatMap((i) =>
    [unformatted, feature].map((last) => `${[...range(i).flatMap(feature), ...last(i)].join('\n')}\n`),
  ),
  'a formatter that rewrites the same bytes after each new edit': range(10).flatMap((i) =>
    Array(2).fill(source(upTo(i, (n) => 5 + 5 * n, feature))),
  ),
  'compact JSON that gains a key': range(20).map((i) => JSON.stringify(keys(i + 1))),
  'compact JSON that gains a number': range(20).map(
    (i) => `${JSON.stringify(upTo(i + 1, (n) => `k${n}`, Number))}\r\n`,
  ),
  'a compact list that grows at its front': range(20).map((i) => JSON.stringify(range(2 * i).reverse())),
  'one line of words that grows': range(20).map((i) =>
    range(i + 1)
      .map((n) => `word${n}`)
      .join(' '),
  ),
  'one line of XML that grows': range(20).map(
    (i) =>
      `<all>${range(i)
        .map((n) => `<n>${n}</n>`)
        .join('')}</all>`,
  ),
  'JSON with CR line ends and one last LF that gains a key': range(20).map(
    (i) => `${JSON.stringify(keys(i + 1), null, 2).replaceAll('\n', '\r')}\n`,
  ),
  'a JSON list that grows': range(20).map((i) =>
    JSON.stringify(
      range(i + 1).map((n) => `item ${n}`),
      null,
      2,
    ),
  ),
  'the same line added at one place after another': range(12).map((i) =>
    source(
      upTo(
        i,
        (n) => 3 + 2 * n,
        (n) => ['// eslint-disable-next-line', `const value${3 + 2 * n} = compute(${3 + 2 * n});`],
      ),
    ),
  ),
  'debug prints at one place, a fix beside them, and the prints out': [0, 1, 2, 3, 3, 2, 1, 0].map((count, i) =>
    source({ 40: [...range(count).map((n) => `log(${n});`), i < 4 ? 'broken();' : 'fixed();'] }),
  ),
  'mutation rounds that remove the same guard from one function after another': [
    -1,
    ...range(6).flatMap((i) => [i, -1]),
  ].map((mutated) =>
    range(6)
      .flatMap((i) => [
        `function get${i}(row) {`,
        ...(i === mutated ? [] : ['  if (!row) return null;']),
        `  return row.f${i};`,
        '}',
      ])
      .join('\n'),
  ),
  'dead functions removed one after another': range(10).map((i) => range(12).slice(i).flatMap(feature).join('\n')),
  'unused imports removed one after another': range(10).map((i) =>
    source(
      upTo(
        i,
        (n) => n + 1,
        () => [],
      ),
    ),
  ),
  'imports that a hook takes out, and that are put back once they are used': range(4).flatMap((i) => {
    const version = (imports, uses) =>
      source({
        1: ['import os', ...range(imports).map((n) => `import lib${n}`)],
        ...upTo(uses, (n) => 20 + 20 * n, feature),
      });
    return [version(i + 1, i), version(i, i), version(i, i + 1), version(i + 1, i + 1)];
  }),
  'a changelog with a date above each new entry': range(12).map((i) =>
    [
      '# Changes',
      `Updated 10:${i}`,
      '',
      ...range(i + 1)
        .reverse()
        .flatMap((n) => [`## 1.${n}`, '', `- Add feature ${n}`, '']),
    ].join('\n'),
  ),
  'a file that is emptied before each longer version': range(8).flatMap((i) => [source({}, 10 * (i + 1)), '']),
  'a log that grows': range(40).map((i) =>
    range(i + 1)
      .map((n) => `step ${n} done\n`)
      .join(''),
  ),
};
