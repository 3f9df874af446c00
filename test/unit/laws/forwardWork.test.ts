import assert from 'node:assert/strict';
import fc from 'fast-check';
import { play, range, SECOND, source } from '../../support/core';
import { check, lineEnd, WORDS } from './check';

/** For each language: a file's name, its comment mark, and the statement that the agent's block repeats. */
const LANGUAGES = [
  ['src/app.js', '//', (word) => `  var ${word} = load("${word}", 10)`],
  ['src/app.ts', '//', (word) => `  if (${word} == null) return fail("${word}")`],
  ['app/shop.py', '#', (word) => `    ${word} = db.query("${word}", limit=10)`],
  ['cmd/main.go', '//', (word) => `\t${word}, _ := store.Get("${word}", 10)`],
  ['src/lib.rs', '//', (word) => `    let ${word} = parse("${word}").unwrap()`],
  ['lib/shop.rb', '#', (word) => `  puts "#{${word}.total} for ${word}"`],
  ['src/Shop.java', '//', (word) => `    logger.info("${word} " + ${word})`],
  ['deploy.sh', '#', (word) => `cp $${word} "/srv/${word}"`],
  ['db/report.sql', '--', (word) => `select * from ${word} where kind = "${word}"`],
  ['config.yaml', '#', (word) => `${word}: "${word}.example"`],
  ['docs/guide.md', '<!--', (word) => `The "${word}" page loads first — then the ${word} list, 10 at a time.`],
];

/** Each gives what a line becomes. One with `broken` first gives the block the fault that it mends. */
const FIXES = {
  semicolon: (line) => `${line};`,
  quotes: (line) => line.replaceAll('"', "'"),
  indentation: (line) => `  ${line}`,
  'spaces for tabs': { broken: (line) => `\t${line}`, fix: (line) => line.replaceAll('\t', '    ') },
  'trailing space': { broken: (line) => `${line}  `, fix: (line) => line.trimEnd() },
  'a hard line break': (line) => `${line}  `,
  'a stray carriage return': { broken: (line) => `${line}\r`, fix: (line) => line.trimEnd() },
  braces: (line) => `{ ${line} }`,
  'braces on lines of their own': (line) => ['{', `  ${line}`, '}'],
  wrapping: (line) => line.replace(/ (?=\S+$)/, '\n        ').split('\n'),
  'a blank line above': (line) => ['', line],
  'a blank line below': (line) => [line, ''],
  'the same comment above': (line, mark) => [`${mark} lint-disable-next-line`, line],
  'a blank line and the same comment above': (line, mark) => ['', `${mark} Checked.`, line],
  'the same comment behind': (line, mark) => `${line} ${mark} noqa`,
  'the same line below': (line) => [line, 'flush()'],
  'the same lines around': (line) => ['try {', line, '} catch (error) { report(error) }'],
  'a decorator': (line) => ['@checked', line],
  'a comment that goes': {
    broken: (line, mark) => `${line} ${mark} TODO`,
    fix: (line) => line.replace(/ \S+ TODO/, ''),
  },
  'a comment above that goes': { broken: (line, mark) => `${mark} TODO\n${line}`, fix: (line) => line.split('\n')[1] },
  'commenting out': (line, mark) => `${mark} ${line}`,
  'commenting in': { broken: (line, mark) => `${mark} ${line}`, fix: (line) => line.replace(/\S+ /, '') },
  'a word in front': (line) => line.replace(/\S/, 'await $&'),
  'another first word': (line) => line.replace(/\w+/, 'mended'),
  'upper case': (line) => line.toUpperCase(),
  'typographic quotes': (line) => line.replace(/"(.*)"/, '“$1”'),
  deleting: () => [],
};

const paceMs = fc.integer({ min: 2 * SECOND, max: 90 * SECOND });

function assertNoWarning(writes) {
  const run = play(writes, {});
  assert.deepEqual([run.messages, run.loops()], [[], []]);
}

describe('law 1: work that moves forward is no loop', () => {
  const sweep = fc.record({
    language: fc.constantFrom(...LANGUAGES),
    fix: fc.constantFrom(...Object.keys(FIXES)),
    order: fc.oneof(fc.constantFrom(range(12), range(12).reverse()), fc.shuffledSubarray(range(12), { minLength: 6 })),
    between: fc.constantFrom([], [''], ['}', ''], ['next()']),
    /** The line of the old file that the block replaces. With 0, the block is a new file. */
    at: fc.constantFrom(0, 1, 15, 30),
    lineEnd,
    paceMs,
  });

  it('a block is added, and each write mends another of its lines', () =>
    check(sweep, ({ language: [name, mark, lineOf], fix: kind, order, between, at, lineEnd, paceMs }) => {
      const { broken = (line) => line, fix = FIXES[kind] } = FIXES[kind];
      const version = (mended) => {
        const block = WORDS.flatMap((word, i) => {
          const line = broken(lineOf(word), mark);
          return [mended.includes(i) ? fix(line, mark) : line, between].flat();
        });
        return (at ? source({ [at]: [...block, 'end()'] }, 30) : `${block.join('\n')}\nend()\n`).replace(
          /\r?\n/g,
          (end) => (end === '\n' ? lineEnd : end),
        );
      };
      const sweeps = range(order.length + 1).map((count) => version(order.slice(0, count)));
      const versions = [...(at ? [source({}, 30).replaceAll('\n', lineEnd)] : []), ...sweeps];
      // A fix that finds nothing to mend is not written.
      assertNoWarning(versions.filter((text, i) => text !== versions[i - 1]).map((text) => [paceMs, name, text]));
    }));

  const GAINS = {
    'a new item': (done) => `export { ${done.map((i) => WORDS[i]).join(', ')} };`,
    'a sorted item': (done) => `from shop import ${done.map((i) => WORDS[i]).toSorted()}`,
    'an equal item': (done) => `Row row = new Row(${done.map(() => 'null').join(', ')});`,
    'a zero': (done) => `counts = [${done.map(() => 0).join(', ')}]`,
    'a placeholder': (done) => `run("insert into shop values (${done.map(() => '?').join(', ')})")`,
    'a type': (done) => `def make(${WORDS.map((word, i) => (done.includes(i) ? `${word}: str` : word)).join(', ')}):`,
    'a default': (done) => `function make(${WORDS.map((word, i) => (done.includes(i) ? `${word} = 0` : word))}) {`,
    'a call': (done) => `rows${done.map((i) => `.filter(${WORDS[i]})`).join('')};`,
    'a condition': (done) => `if (ready${done.map((i) => ` && ${WORDS[i]}`).join('')}) go();`,
  };
  const growth = fc.record({
    gain: fc.constantFrom(...Object.keys(GAINS)),
    order: fc.shuffledSubarray(range(12), { minLength: 7 }),
    /** A long line is compared in stretches, and a short one whole. */
    rest: fc.constantFrom('', ` // ${WORDS.join(' ').repeat(4)}`),
    isNewFile: fc.boolean(),
    paceMs,
  });

  it('a line only gains things', () =>
    check(growth, ({ gain, order, rest, isNewFile, paceMs }) => {
      const versions = range(order.length).map((i) => source({ 9: GAINS[gain](order.slice(0, i + 1)) + rest }));
      assertNoWarning([...(isNewFile ? [] : [source()]), ...versions].map((text) => [paceMs, 'src/app.py', text]));
    }));

  const SIBLINGS = [
    'conv1d conv2d conv3d deconv2d deconv3d',
    'ipv4 ipv6 icmpv4 icmpv6 dhcpv6',
    'int8 int16 int32 int64 uint8',
    'vec2 vec3 vec4 mat2x2 mat3x3 mat4x4',
    'Heading1 Heading2 Heading3 Heading4 Heading5 Heading6',
    'day1 day2 day3 day4 day5',
    'resnet18 resnet34 resnet50 resnet101 resnet152',
    'test_utf8 test_utf16 test_utf32 test_latin1 test_base64',
    WORDS.map((word) => `${word}Controller`).join(' '),
  ].flatMap((stems) => ['py', 'tsx', 'go'].map((extension) => stems.split(' ').map((stem) => `${stem}.${extension}`)));
  const VARIANTS = ['landing-v#.html', 'model_v#.yaml', 'prompt-v#.md', 'event_v#.json'].map((pattern) =>
    range(5).map((i) => pattern.replace('#', i + 1)),
  );

  it('sibling files are written one after another', () =>
    check(
      fc.constantFrom(...SIBLINGS, ...VARIANTS),
      fc.constantFrom('', 'src/', 'packages/nn/layers/'),
      paceMs,
      (names, folder, paceMs) =>
        assertNoWarning(names.map((name) => [paceMs, folder + name, source({ 5: `register("${name}")` }, 12)])),
    ));
});
