import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';

/** A fault in what the user gave, as opposed to one in the replay. */
export class BadInput extends Error {}

/** The trace files at a path: itself, or those anywhere below it, in name order. */
export function traceFiles(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new BadInput(`${path}: no such file or folder`);
  if (!stats.isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true }).filter((name) => /\.json(\.br)?$/i.test(name));
  if (names.length === 0) throw new BadInput(`${path}: holds no .json or .json.br file`);
  return names.sort().map((name) => join(path, name));
}

export function readTrace(file) {
  const attempt = (problem, action) => {
    try {
      return action();
    } catch (error) {
      throw new BadInput(`${file}: ${problem} (${error.message})`);
    }
  };
  const stored = attempt('cannot be read', () => readFileSync(file));
  const bytes = /\.br$/i.test(file) ? attempt('is not Brotli data', () => brotliDecompressSync(stored)) : stored;
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  const text = attempt(`is not ${encoding.toUpperCase()} text`, () =>
    new TextDecoder(encoding, { fatal: true }).decode(bytes),
  );
  const trace = attempt('is not JSON', () => JSON.parse(text));

  const check = checker(file);
  check(typeof trace?.id === 'string', 'id', 'a string');
  check(Array.isArray(trace.writes), 'writes', 'a list');
  trace.writes.forEach((write, i) => {
    check(Number.isFinite(write?.t), `writes[${i}].t`, 'a number of milliseconds');
    check(i === 0 || write.t >= trace.writes[i - 1].t, `writes[${i}].t`, 'no earlier than the write before it');
    check(typeof write.path === 'string' && write.path !== '', `writes[${i}].path`, 'a path');
    check(
      typeof write.content === 'string' || write.content === null,
      `writes[${i}].content`,
      'a string, or null for a delete',
    );
  });
  return trace;
}

/** Labels matter to the scores alone, so they are checked only when scores are asked for. */
export function checkLabels(file, { label, loopFiles, onset, activeMs }) {
  const check = checker(file);
  check(Number.isFinite(activeMs ?? 0) && (activeMs ?? 0) >= 0, 'activeMs', 'a number of milliseconds');
  check(
    [undefined, null, 'loop', 'productive', 'unclear'].includes(label),
    'label',
    '"loop", "productive" or "unclear"',
  );
  if (label !== 'loop') return;
  check(Array.isArray(loopFiles), 'loopFiles', 'a list of paths');
  check(Number.isInteger(onset), 'onset', 'an index into writes');
}

const checker = (file) => (holds, field, expected) => {
  if (!holds) throw new BadInput(`${file}: ${field} must be ${expected}`);
};
