import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toVersion } from '../../src/watch/hash/version';

const printsIn = (text) => toVersion(Buffer.from(text), 1).lines.prints.join('');
const TABLE = readFileSync(join(__dirname, 'prints.txt'), 'utf8').split(/\r?\n/);

/** The statements with this sign that come out otherwise, at any indentation and with any line end. */
function misjudged(sign, expected) {
  const statements = TABLE.filter((row) => row.startsWith(`${sign} `)).map((row) => row.slice(2));
  assert.ok(statements.length > 100);
  const isRight = (lines) =>
    ['\n', '\r\n', '\r', '\n\t  '].every(
      (end) => printsIn(['a()', ...lines, 'b()'].join(end)) === `0${expected.repeat(lines.length)}0`,
    );
  return statements.filter((statement) => !isRight(statement.split('⏎')));
}

describe('a print', () => {
  it('is known by its shape in many languages', () => assert.deepEqual(misjudged('+', '1'), []));

  it('is not a statement that only looks like one', () => assert.deepEqual(misjudged('-', '0'), []));

  it('is found inside a call that is none, and after one that is never closed', () => {
    assert.equal(printsIn("logger.on('a', () => {\n  console.log(a);\n});"), '010');
    assert.equal(printsIn('print(a\nb = 1\nprint(b)'), '001');
  });

  it('is known a thousand times in one file, and then passes for code', () =>
    assert.equal(printsIn('print(a)\n'.repeat(1002)), `${'1'.repeat(1000)}00`));
});
