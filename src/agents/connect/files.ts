import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, resolve } from 'node:path';

/** Settings with thousands of permission rules are a tenth of this. */
const MAX_BYTES = 2 * 2 ** 20;

/** A file's text, and the way back to its bytes. */
export interface TextFile {
  readonly text: string;
  readonly encode: (text: string) => Buffer;
}

/** A missing file reads as empty. Only ASCII is ever added, so Latin-1 keeps every other byte as it was. */
export function readText(path: string): TextFile {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new Error('It is not a file.');
  if (stats && stats.size > MAX_BYTES) throw new Error(`It is larger than ${MAX_BYTES / 2 ** 20} MB.`);
  const bytes = stats ? fs.readFileSync(path) : Buffer.alloc(0);
  const encoding = bytes[0] === 0xff ? 'utf16le' : 'latin1';
  const [, byteOrderMark = '', text = ''] = /^(\ufeff|\xef\xbb\xbf)?([^]*)/.exec(bytes.toString(encoding))!;
  return { text, encode: (edited) => Buffer.from(byteOrderMark + edited, encoding) };
}

/** Replaces a file in one step. A link stays a link, and the file keeps its permissions. */
export function writeAtomically(path: string, content: Buffer | string): void {
  const target = endOfLinks(path);
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  // A rename would get around a file's being read-only.
  if (stats) fs.accessSync(target, fs.constants.W_OK);
  const temporary = `${target}.${randomUUID()}.tmp`;
  try {
    fs.writeFileSync(temporary, content, { mode: 0o600, flush: true });
    if (stats) fs.chmodSync(temporary, stats.mode);
    fs.renameSync(temporary, target);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** Where a path leads, even if there is no file yet. */
export function endOfLinks(path: string): string {
  if (fs.statSync(path, { throwIfNoEntry: false })) return fs.realpathSync(path);
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? endOfLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path))) : path;
}
