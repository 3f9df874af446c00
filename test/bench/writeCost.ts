import { createHash } from 'node:crypto';
import { Detector } from '../../src/core/detector';
import { toVersion } from '../../src/watch/hash/version';
import { fileAt, range, settingsWith } from '../support/core';

/** Each gives line `i` of `count` in the `n`-th version of a file. */
const REWRITES = {
  'one line': (i, n, count) => (i === count >> 1 ? n : 0),
  '40 scattered lines': (i, n, count) => (i % Math.ceil(count / 40) === 0 ? n : 0),
  '120 scattered lines': (i, n, count) => (i % Math.ceil(count / 120) === 0 ? n : 0),
  'all lines moved': (i, n, count) => 64 * (((i * (2 * n + 1)) % count) - i),
  'every other line': (i, n) => (i % 2 ? n : 0),
  'every line': (_i, n) => n,
};

/** Ordinary code, the shortest lines that still get fingerprints in a megabyte, none at all, and a file of one line. */
const SHAPES = {
  '40-byte lines': [40, '\n'],
  '17-byte lines': [17, '\n'],
  '4-byte lines': [4, '\n'],
  'all in one line': [17, ','],
};

const rewritten = (versionOf, width, between) => (bytes, n) => {
  const count = Math.floor(bytes / width);
  const line = (i) =>
    (i * 64 + versionOf(i, n + 1, count))
      .toString(36)
      .slice(1 - width)
      .padEnd(width - 1, ' = call(row.id, 12)');
  return range(count).map(line).join(between);
};

/** Every other version is new rows, and the next is those rows edited. An edited row is about `width` bytes long. */
const edited = (width, edit) => (bytes, n) => {
  const ids = range(Math.floor(bytes / width)).map((i) => (2e6 + i * 16 + (n >> 1)).toString(36));
  return edit(ids, n % 2 === 1);
};

const code = (id) => `const ${id} = call(row.id, 12);`;
const linesOf = (lineOf) => (ids, isEdited) => ids.map((id) => `${lineOf(id, isEdited)}\n`).join('');

const digest = (algorithm, id, encoding) => createHash(algorithm).update(id).digest(encoding);

/** Each gives the `n`-th version of a file of about this many bytes. */
const KINDS = {
  ...Object.fromEntries(
    Object.entries(SHAPES).flatMap(([shape, [width, between]]) =>
      Object.entries(REWRITES).map(([what, versionOf]) => [`${what}, ${shape}`, rewritten(versionOf, width, between)]),
    ),
  ),
  'a table gains a column': edited(
    20,
    linesOf((id, isEdited) => `${id},x${id}${isEdited ? `,y${id}` : ''}`),
  ),
  'JSON on one line gains a field': edited(28, (ids, isEdited) =>
    JSON.stringify(ids.map((id) => ({ id, ...(isEdited && { n: `n${id}` }) }))),
  ),
  'a wide table gains a row, and changes in many places': (bytes, n) => {
    const row = (y) =>
      range(Math.floor(bytes / 600)).map((x) => (y % 2 && x % 10 === 0 ? `${n}_${x}` : `c${x}`).padEnd(5).slice(0, 5));
    return `${'new row\n'.repeat(n % 2)}${range(100)
      .map((y) => `r${y},${row(y)}\n`)
      .join('')}`;
  },
  'all lines are commented out': edited(
    36,
    linesOf((id, isEdited) => `${isEdited ? '// ' : ''}${code(id)}`),
  ),
  'all lines are indented': edited(
    36,
    linesOf((id, isEdited) => `${isEdited ? '  ' : ''}${code(id)}`),
  ),
  'base64 is written anew': edited(
    77,
    linesOf((id, isEdited) => digest('sha512', id + isEdited, 'base64').slice(0, 76)),
  ),
  'a list of hashes is written anew': edited(
    65,
    linesOf((id, isEdited) => digest('sha256', id + isEdited, 'hex')),
  ),
  'log lines are written anew': edited(
    60,
    linesOf(
      (id, isEdited) => `2026-01-31T09:05:00.123Z INFO app.worker: job ${id} ${isEdited ? 'finished' : 'received'}`,
    ),
  ),
  'a file gains a copy of itself': edited(66, (ids, isEdited) => linesOf(code)(ids).repeat(isEdited ? 2 : 1)),
  'a file gains a tenth': edited(33, (ids, isEdited) => linesOf(code)(isEdited ? ids : ids.slice(ids.length / 10))),
};

const WRITES = 24;
const ROUNDS = 3;

/** For each kind of edit, the cost of a write at each size: hashing and the core. The sizes take turns. */
export function writeCosts(sizes, isMeant = () => true) {
  return Object.entries(KINDS)
    .filter(([name]) => isMeant(name))
    .map(([name, versionOf]) => {
      const files = sizes.map((bytes) => range(WRITES).map((n) => Buffer.from(versionOf(bytes, n))));
      const rounds = range(ROUNDS).map(() => files.map(medianMs));
      return { name, ms: sizes.map((_, i) => Math.min(...rounds.map((round) => round[i]))) };
    });
}

/** Two kinds of write may alternate, so this is the greater of their medians. */
function medianMs(versions) {
  const detector = new Detector(settingsWith());
  const times = versions.map((content, n) => {
    const [at, startedAt] = [n * 5000, performance.now()];
    detector.apply({ kind: 'write', file: fileAt('a'), version: toVersion(content, 1), mtimeMs: at, at }, at);
    return performance.now() - startedAt;
  });
  const medianOf = (half) => times.filter((_, n) => n % 2 === half).sort((a, b) => a - b)[WRITES >> 2];
  return Math.max(medianOf(0), medianOf(1));
}
