import assert from 'node:assert/strict';
import fc from 'fast-check';
import { toVersion } from '../../../../src/watch/hash/version';
import { fileAt, SECOND, startRun } from '../../../support/core';
import { often } from '../../../support/scenes';

/** AWKWARD_WRITES=1000000 makes a long run of it. */
const WRITES = Number(process.env.AWKWARD_WRITES ?? 10_000);

const WRITES_PER_RUN = 20;

const text = (...pieces) => pieces.map((piece) => Buffer.from(piece));

const PIECES = [
  text('\n', '\r\n', '\r', '\n\n', '\u2028', '\x85', '\f'),
  text('\\', ' \\\n', '\\ \n', '\\\t\r\n', '\\\\', '\\;'),
  text(' ', '  ', '\t', ' \n', '\u00a0', '\u3000'),
  text('"', "'", '`', '(', ')', '{', '}', '[', ']', ',', ';', '«', '”'),
  text('a', 'b', 'run', 'x = 1', 'apt-get update', '../', '42', '.', '-', '=>'),
  text('\n<<<<<<< ours\n', '\n=======\n', '\n>>>>>>> theirs\n'),
  text('\nprint(a)\n', '\nconsole.log(', '\necho "a" >&2', '\nstd::cout << ', '\nlog.info "a",\n'),
  text('\n// ', '\n# ', '\n/*', '*/\n', '\n"""\n', '\n<!-- ', ' -->'),
  text('09:05', '23:59:59.999', '2026-01-31T09:05:00Z', '1767225600'),
  text('改行', '。', '、', '،', 'é', 'e\u0301', 'ж', '👩‍💻', '\ufeff', '\u200b'),
  text([0xff], [0x80], [0xe9], [0xe3, 0x80], [0xf0, 0x9f], [0xc0, 0xaf], [0xff, 0xfe], [0xef, 0xbb]),
];

const piece = fc.oneof(...PIECES.map((kind) => fc.constantFrom(...kind)));

const write = fc.record({
  by: often({ agent: 6, user: 1, git: 1 }),
  name: often({ Dockerfile: 4, 'src/a.py': 1 }),
  how: often({ pieces: 6, bytes: 2, trim: 1, back: 1 }),
  at: fc.nat(1000),
  cut: fc.nat(2),
  put: fc.array(piece, { maxLength: 2 }),
  afterMs: fc.constantFrom(50, SECOND, 10 * SECOND, 100 * SECOND),
});

/** The next version, as a list of pieces. An edit of bytes can cut a character or a CRLF in two. */
function edited(versions, { how, at, cut, put }) {
  const pieces = versions.at(-1);
  if (how === 'back') return versions[at % versions.length];
  const place = at % (pieces.length + 1);
  if (how === 'pieces' || place === pieces.length) return pieces.toSpliced(place, cut, ...put);
  if (how === 'bytes') return pieces.with(place, pieces[place].subarray(cut));
  return pieces.map((each) => Buffer.from(each.toString('latin1').replace(/[ \t]+(?=[\r\n])/, ''), 'latin1'));
}

function assertWordsFollowHashes({ text, words, starts }, wordsByHash) {
  assert.equal(starts.at(-1), words.length);
  text.forEach((hash, line) => {
    const own = words.subarray(starts[line], starts[line + 1]).join();
    assert.equal(own, wordsByHash.get(hash) ?? own, `line ${line + 1} has a known hash and other words`);
    wordsByHash.set(hash, own);
  });
}

function play(first, writes) {
  const [run, files, wordsByHash] = [startRun(), new Map(), new Map()];
  for (const each of writes) {
    const versions = files.get(each.name) ?? [first];
    files.set(each.name, [...versions, edited(versions, each)]);
    const version = toVersion(Buffer.concat(files.get(each.name).at(-1)), 42);
    if (!version) continue;
    assertWordsFollowHashes(version.lines, wordsByHash);
    run.wait(each.afterMs);
    const snapshot = { file: fileAt(each.name), version, mtimeMs: run.now, at: run.now };
    run.apply({ ...snapshot, ...(each.by === 'agent' ? { kind: 'write' } : { kind: 'baseline', author: each.by }) });
    run.view();
  }
  for (const name of files.keys()) run.timeline(name);
}

describe('awkward text', () => {
  it('throws nothing, whoever edits it, and its lines with one hash have the same words', function () {
    this.timeout(0);
    const writes = fc.array(write, { minLength: WRITES_PER_RUN, maxLength: WRITES_PER_RUN });
    fc.assert(fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), writes, play), {
      seed: 20270102,
      numRuns: Math.ceil(WRITES / WRITES_PER_RUN),
      endOnFailure: true,
    });
  });

  it('does not hide a loop after a space has gone from behind a backslash', () => {
    const run = startRun();
    const dockerfile = (space, version) => `FROM debian\nRUN apt-get update \\${space}\n  && install a=${version}\n`;
    run.write('Dockerfile', dockerfile(' ', 0), dockerfile(' ', 1), dockerfile('', 1));
    run.write('Dockerfile', ...[2, 3, 4, 5, 6, 7].map((version) => dockerfile('', version)));
    assert.deepEqual(run.looping(), ['Dockerfile']);
  });
});
