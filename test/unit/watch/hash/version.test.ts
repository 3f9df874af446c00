import assert from 'node:assert/strict';
import { toVersion } from '../../../../src/watch/hash/version';

const TEXT = 'café = 1;\n\nreturn 改行;\n';

const versionOf = (content, salt = 1) => toVersion(Buffer.from(content), salt);

describe('a version', () => {
  for (const [name, content] of Object.entries({
    CRLF: TEXT.replaceAll('\n', '\r\n'),
    CR: TEXT.replaceAll('\n', '\r'),
    'mixed line ends': 'café = 1;\r\r\nreturn 改行;\n',
    'CR and one last LF': 'café = 1;\r\rreturn 改行;\n',
    'trailing space': TEXT.replaceAll('\n', ' \t\n'),
    'no last line end': TEXT.trimEnd(),
    'a byte order mark': `\ufeff${TEXT}`,
    'UTF-16LE': Buffer.from(`\ufeff${TEXT}`, 'utf16le'),
    'UTF-16BE': Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16(),
  })) {
    it(`with ${name} has the same lines and another SHA-1`, () => {
      assert.deepEqual(versionOf(content).lines, versionOf(TEXT).lines);
      assert.notEqual(versionOf(content).sha1, versionOf(TEXT).sha1);
    });
  }

  it('has the SHA-1 of its bytes', () =>
    assert.equal(
      Buffer.from(versionOf('abc').sha1, 'base64').toString('hex'),
      'a9993e364706816aba3e25717850c26c9cd0d89d',
    ));

  it('has other line hashes under another salt', () => {
    for (const part of ['text', 'words'])
      assert.notEqual(versionOf(TEXT, 1).lines[part][0], versionOf(TEXT, 2).lines[part][0]);
  });

  it('is refused for binary bytes', () => assert.equal(versionOf('\x89PNG\0\0'), undefined));

  it('has no fingerprints if it has very many lines', () =>
    assert.equal(versionOf('\n'.repeat(100_000)).lines, undefined));
});
