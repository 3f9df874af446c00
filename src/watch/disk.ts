import { constants, type Stats } from 'node:fs';
import { lstat, open } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

// Everything goes through `node:fs`: `vscode.workspace.fs` costs the extension host several times as much.

export interface Contents {
  readonly bytes: Buffer;
  readonly stats: Stats;
}

/** Windows reports a file that a writer or a virus scanner has open as busy or forbidden. */
const LOCKED = ['EBUSY', 'EPERM'];
const RETRY_DELAYS_MS = [20, 60, 180];

const MISSING = ['ENOENT', 'ENOTDIR'];

/** Should the path have turned into a pipe or a link since it was checked, these keep `open` harmless. */
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW;

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? String(error);

export const isMissing = (error: unknown): boolean => MISSING.includes(codeOf(error));

export async function retryWhileLocked<T>(action: () => Promise<T>): Promise<T> {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      return await action();
    } catch (error) {
      if (!LOCKED.includes(codeOf(error))) throw error;
      await sleep(delayMs);
    }
  }
  return action();
}

/** For files whose absence is ordinary, and whose being unreadable is no different. */
export const statIfThere = (path: string): Promise<Stats | undefined> => lstat(path).catch(() => undefined);

/** Up to the last `maxBytes` of a file that was just found to be a regular one. */
export async function readRegularFile(path: string, maxBytes: number): Promise<Contents> {
  const handle = await open(path, OPEN_FLAGS);
  try {
    const stats = await handle.stat();
    const length = stats.isFile() ? Math.min(stats.size, Math.floor(maxBytes)) : 0;
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(length), 0, length, stats.size - length);
    return { bytes: buffer.subarray(0, bytesRead), stats };
  } finally {
    await handle.close();
  }
}

/** Like `readRegularFile`, for one of git's files, which may well not be there. */
export async function readIfThere(path: string, maxBytes: number): Promise<Contents | undefined> {
  return (await statIfThere(path))?.isFile() ? readRegularFile(path, maxBytes).catch(() => undefined) : undefined;
}
