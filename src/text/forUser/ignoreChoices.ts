import { posix } from 'node:path';
import type { FileRef } from '../../core/basics/fileRef';
import { escapeGlob } from '../../globs';
import { SECTION } from '../../settings';
import { inert } from '../escape';

/** The globs that `Always ignore…` offers for a file. A file at the top has no folder to offer. */
export function ignoreChoices({ relative }: FileRef): { label: string; description: string; glob: string }[] {
  const { dir, ext } = posix.parse(relative);
  // Without a slash in it, a name would match at any depth. No glob may start with `!`.
  const exactly = (path: string, rest = ''): string =>
    (/^[^!].*\//s.test(path + rest) ? '' : './') + escapeGlob(path) + rest;
  return [
    { label: 'This file', glob: exactly(relative) },
    ...(dir ? [{ label: 'Its folder', glob: exactly(dir, '/**') }] : []),
    ...(ext ? [{ label: 'Its extension', glob: `*${escapeGlob(ext)}` }] : []),
  ].map((choice) => ({ ...choice, description: inert(choice.glob) }));
}

/** What `Always ignore…` says when it is done. */
export function ignored(glob: string, settingsFile: string, hasCopied: boolean): string {
  const copied =
    ' The globs from your user settings were copied there too, because a workspace’s list replaces them. Check them before you commit the file.';
  return inert(`Added "${glob}" to ${SECTION}.exclude in ${settingsFile}.${hasCopied ? copied : ''}`);
}
