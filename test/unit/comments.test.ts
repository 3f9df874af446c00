import assert from 'node:assert/strict';
import { isCommentedOut } from '../../src/core/version';
import { toVersion } from '../../src/watch/hash/version';

const linesOf = (text) => toVersion(Buffer.from(text), 1).lines;
const commentsIn = (text) => linesOf(text).comments.join('');

describe('a comment', () => {
  it('is known by its mark', () => {
    const missed = [
      ...['// a', '//a', '/// a', '# a', '#a = 1', '#', '-- a', '--SELECT 1', '--run(a)', '; a', ';; a', ';a=1'],
      ...['% a', '%\\item', 'REM a', '@rem a', ':: a', "' a", '/* a */', '/** a */', '{/* <A /> */}', '<!-- a -->'],
      ...['"""a"""', "'''a'''", '--[[ a ]]', '<# a #>', '{# a #}', '{- a -}', '(* a *)', '<%# a %>', '{{! a }}'],
    ].filter((line) => commentsIn(`${line}\r\n\t ${line} \n`) !== '11');
    assert.deepEqual(missed, []);
  });

  it('is not code that begins like one', () => {
    const taken = [
      ...['#include <a.h>', '#define A 1', '#endif', '#[test]', '#!/bin/sh', '#main {', '--force \\', '--gap: 1px;'],
      ...['--i;', '---', ';(async () => {', ';[a, b] = c', ';', '%s', "' a',", '::before {', 'remove(a)', '* item'],
      ...['/* a */ run();', 'run(); // a', '(*p)++;', '/*', '/*.log', '"""a""".strip()'],
    ].filter((line) => commentsIn(line) !== '0');
    assert.deepEqual(taken, []);
  });

  for (const [name, text, expected] of [
    ['a block', 'a\n/*\nb\n\n*/\nc', '011110'],
    ['a block whose marks share its lines', 'a\n<!-- b\nc -->\nd', '0110'],
    ['a block that code follows', '/* a\nb */ c\nd', '100'],
    ['quotes that stand alone', 'a\n"""\nb\n"""\nc\n"""d"""', '011101'],
    ['quotes that close a string', 'a = """\nb\n"""\nc\n"""\nd\n"""', '0000111'],
    ['a pattern that looks like a mark', 'a = "src/*"\nb\n/* c */', '001'],
  ])
    it(`is followed through ${name}`, () => {
      for (const end of ['\n', '\r\n', '\r']) assert.equal(commentsIn(text.replaceAll('\n', end)), expected);
    });

  it('is no print', () => assert.equal(linesOf('/*\nprint(a)\n*/\nprint(a)').prints.join(''), '0001'));
});

describe('lines that are commented out', () => {
  const CODE = 'if (a) {\n  run(a, -1);\n}';
  const whole = (text) => [linesOf(text), { start: 0, end: linesOf(text).text.length }];
  const isOut = (code, other) => isCommentedOut(...whole(code), ...whole(other));

  it('are known in each spelling', () => {
    const marked = ['// ', '//', '# ', '-- ', '; ', 'REM '].map((mark) => CODE.replace(/^/gm, mark));
    const wrapped = [`/* ${CODE} */`, `<!--\n${CODE}\n-->`, `"""\n${CODE}\n"""`, `// off for now\n${marked[0]}`];
    for (const text of [...marked, ...wrapped]) assert.ok(isOut(CODE, text) && !isOut(text, CODE), text);
  });

  it('are known in a long block', () => {
    const code = Array.from({ length: 500 }, (_, i) => `step${i}();`).join('\n');
    assert.ok(isOut(code, code.replace(/^/gm, '// ')));
  });

  it('are not lines that were changed, left as code, or replaced by a remark', () => {
    for (const text of ['// if (a) {\n// run(a, -2);', '// if (a) {\nrun(a, -1);', '// removed', CODE])
      assert.ok(!isOut(CODE, text), text);
  });
});
