import { lstatSync, type Stats } from 'node:fs';
import type { NotCounted } from '../../notCounted';
import { codeOf, readRegularFile } from '../disk';
import { toVersion } from '../hash/version';
import type { Time } from '../time';
import type { Cause, Reading } from '../types';

export type ReadResult =
  | ({ kind: 'file' } & Pick<Reading, 'content'>)
  | { kind: 'folder'; stats: Stats }
  | { kind: 'refused'; why: NotCounted; isBusy?: boolean };

const MISSING = ['ENOENT', 'ENOTDIR'];

/** Windows reports a file that a writer or a virus scanner has open as busy or forbidden. */
const BUSY = ['EBUSY', 'EPERM'];

/** Reads and hashes a file. Nothing is opened before it is known to be a regular file within the size limit. */
export function read(path: string, maxBytes: number, salt: number): ReadResult {
  let file: ReturnType<typeof readRegularFile>;
  try {
    const found = lstatSync(path);
    if (found.isDirectory()) return { kind: 'folder', stats: found };
    const why = whyNotRead(found, maxBytes);
    if (why) return { kind: 'refused', why };
    file = readRegularFile(path, maxBytes);
  } catch (error) {
    const code = codeOf(error);
    if (MISSING.includes(code)) return { kind: 'file' };
    return { kind: 'refused', why: { kind: 'unreadable', code }, isBusy: BUSY.includes(code) };
  }
  const version = toVersion(file.bytes, salt);
  if (!version) return { kind: 'refused', why: { kind: 'binary' } };
  return { kind: 'file', content: { version, stats: file.stats } };
}

export function whyNotRead(stats: Stats, maxBytes: number): NotCounted | undefined {
  if (!stats.isFile()) return { kind: 'irregular' };
  return stats.size > maxBytes ? { kind: 'tooLarge', bytes: stats.size } : undefined;
}

/** With no hash to compare, a `chmod` shows by the modification time that it leaves alone. */
export const isAttributeChange = (cause: Cause, stats: Stats, time: Time): boolean =>
  cause === 'change' && stats.ctimeMs - stats.mtimeMs > time.staleMs;
