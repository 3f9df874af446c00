import type { Stats } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { toVersion, type Version } from '../core/version';
import { readRegularFile, retryWhileLocked } from './disk';

/** A file that has been empty for less than this is between its truncation and its write. */
const TRUNCATION_MS = 250;

/** A file that never holds still is taken as it is after this many looks. */
const MAX_LOOKS = 3;

/** Why a file gives no version. */
export type Refusal = string;

/** What can be told against a file without opening it. */
export function refusalOf(stats: Stats, maxBytes: number): Refusal | undefined {
  if (!stats.isFile()) return 'not a regular file';
  return stats.size > maxBytes
    ? `too large (${Math.ceil(stats.size / 1024)} KB; see thrashWatch.maxFileSizeKB)`
    : undefined;
}

/** Reads and hashes a file whose `lstat` gave `first`, waiting briefly for a write that is half done. */
export async function readVersion(
  path: string,
  first: Stats,
  maxBytes: number,
  salt: number,
): Promise<{ version: Version; stats: Stats } | Refusal> {
  for (let stats = first, looks = 1; ; stats = await retryWhileLocked(() => lstat(path)), looks++) {
    const refusal = refusalOf(stats, maxBytes);
    if (refusal) return refusal;
    const mayWait = looks < MAX_LOOKS;
    const waitMs = stats.size === 0 ? Math.min(stats.ctimeMs + TRUNCATION_MS - Date.now(), TRUNCATION_MS) : 0;
    if (waitMs > 0 && mayWait) {
      await sleep(waitMs);
      continue;
    }
    const read = await retryWhileLocked(() => readRegularFile(path, maxBytes));
    if (mayWait && (read.stats.ctimeMs !== stats.ctimeMs || read.bytes.length !== stats.size)) continue;
    const version = toVersion(read.bytes, salt);
    return version ? { version, stats: read.stats } : 'binary';
  }
}
