import { posix } from 'node:path';
import type { FileRef } from '../core/files/fileRef';
import { escapeGlob } from '../globs';
import { inert } from './escape';

/** The globs that `Always ignore…` offers for a file. A file at the top has no folder to offer. */
export function ignoreChoices({ relative }: FileRef): { label: string; description: string; glob: string }[] {
  const { dir, ext } = posix.parse(relative);
  // Without a slash in it, a name would match at any depth.
  const exactly = (path: string): string => (path.includes('/') ? '' : './') + escapeGlob(path);
  return [
    { label: 'This file', glob: exactly(relative) },
    ...(dir ? [{ label: 'Its folder', glob: `${escapeGlob(dir)}/**` }] : []),
    ...(ext ? [{ label: 'Its extension', glob: `*${escapeGlob(ext)}` }] : []),
  ].map((choice) => ({ ...choice, description: inert(choice.glob) }));
}
