import { readdirSync } from 'node:fs';
import { join } from 'node:path';

// Each window that listens has an entry in `~/.thrashwatch/windows`. It is the window's socket itself or, on Windows,
// an empty file that is named after its pipe.

/** More windows than one person has open. */
const MAX_WINDOWS = 64;

/** macOS allows the path of a socket 104 bytes, and Linux 108. */
const MAX_SOCKET_PATH_BYTES = 100;

export const windowsIn = (ownFolder: string): string => join(ownFolder, 'windows');

/** The windows' names, which begin with the time, so the oldest is first. */
export const listWindows = (ownFolder: string): string[] =>
  readdirSync(windowsIn(ownFolder)).sort().slice(-MAX_WINDOWS);

/** Gives `use` the address of a window, which it must listen on or connect to before it returns. */
export function withAddress<T>(ownFolder: string, name: string, use: (address: string) => T): T {
  if (process.platform === 'win32') return use(`\\\\.\\pipe\\thrashwatch-${name}`);
  const path = join(windowsIn(ownFolder), name);
  if (Buffer.byteLength(path) <= MAX_SOCKET_PATH_BYTES) return use(path);
  const before = process.cwd();
  process.chdir(windowsIn(ownFolder));
  try {
    return use(`./${name}`);
  } finally {
    process.chdir(before);
  }
}
