import { realpathSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { platformOf } from '../../platform';

const { keyOf } = platformOf(process.platform);

/** A run of quoted and unquoted text, up to a space or an operator. On Windows a backslash escapes nothing. */
const WORD =
  process.platform === 'win32'
    ? /(?:"[^"]*"|'[^']*'|[^\s"';|&<>()`])+/g
    : /(?:"[^"]*"|'[^']*'|\\.|[^\s"';|&<>()`\\])+/g;
const QUOTING = process.platform === 'win32' ? /"([^"]*)"|'([^']*)'/g : /"([^"]*)"|'([^']*)'|\\(.)/g;

/** Whether a path is another, or lies within it. */
export const isIn = (inner: string, outer: string): boolean =>
  `${keyOf(inner)}/`.startsWith(keyOf(outer).replace(/\/?$/, '/'));

/** Whether a word of the command leads from its folder to this file. */
export function names(command: string, folder: string, file: string): boolean {
  return (command.match(WORD) ?? [])
    .map((word) =>
      resolve(
        folder,
        word.replace(QUOTING, (quoted) => (quoted.startsWith('\\') ? quoted.slice(1) : quoted.slice(1, -1))),
      ),
    )
    .some((path) => keyOf(basename(path)) === keyOf(basename(file)) && keyOf(targetOf(path)) === keyOf(file));
}

/** One spelling for all that lead to a file. A path that leads nowhere stays as it is. */
export function targetOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}
