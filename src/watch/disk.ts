import { closeSync, constants, fstatSync, lstatSync, openSync, readSync, realpathSync, type Stats } from 'node:fs';

// Every look at the disk is synchronous. On Windows an agent cannot rename its new version over a file that is open,
// and only this way is a file closed again before any other extension gets a turn. It is also the cheapest way.

/** Should the path have turned into a pipe or a link since it was checked, these keep `open` harmless. */
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW;

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? String(error);

/** For files whose absence is ordinary, and whose being unreadable is no different. */
export function statIfThere(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Where the path leads, if it is a link. */
export function followed(path: string): string {
  try {
    return statIfThere(path)?.isSymbolicLink() ? realpathSync(path) : path;
  } catch {
    return path;
  }
}

/** It changes whenever the file does. */
export const stampOf = ({ ino, ctimeMs, size }: Stats): string => `${ino} ${ctimeMs} ${size}`;

/** Reads up to `maxBytes` of a file that was just found to be a regular one. */
export function readRegularFile(path: string, maxBytes: number): { bytes: Buffer; stats: Stats } {
  const descriptor = openSync(path, OPEN_FLAGS);
  try {
    const stats = fstatSync(descriptor);
    const buffer = Buffer.allocUnsafe(stats.isFile() ? Math.min(stats.size, Math.floor(maxBytes)) : 0);
    return { bytes: buffer.subarray(0, readSync(descriptor, buffer)), stats };
  } finally {
    closeSync(descriptor);
  }
}

/** The bytes of one of git's own files, or none if it is missing or unreadable. */
export function readIfThere(path: string, maxBytes: number): Buffer {
  try {
    return readRegularFile(path, maxBytes).bytes;
  } catch {
    return Buffer.alloc(0);
  }
}
