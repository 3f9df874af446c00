import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, resolve } from 'node:path';

/** Settings with thousands of permission rules are a tenth of this. */
const MAX_BYTES = 2 * 2 ** 20;

/** A file's text, and the way back to its bytes. */
interface TextFile {
  readonly bytes: Buffer;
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
  return { bytes, text, encode: (edited) => Buffer.from(byteOrderMark + edited, encoding) };
}

/** An agent that saves its settings this often in a row is not waited for. */
const MAX_TRIES = 5;

/**
 * Changes one of the user's files, or deletes it if `edit` gives nothing. The agent may save the file meanwhile, and
 * then this starts over. It writes into the file, as a rename would change its owner, break its hard links, and fail
 * on a file that is mounted.
 */
export function editFile(path: string, edit: (text: string) => string | undefined): void {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const { bytes, text, encode } = readText(path);
    const edited = edit(text);
    if (edited === text) return;
    if (!readText(path).bytes.equals(bytes)) continue;
    if (edited === undefined) return fs.rmSync(endOfLinks(path), { force: true });
    // A file that is not cut short first keeps its room on a full disk, so the old content can always go back.
    const descriptor = fs.openSync(path, fs.constants.O_RDWR | fs.constants.O_CREAT, 0o600);
    const put = (content: Buffer): void => {
      for (let at = 0; at < content.length;) at += fs.writeSync(descriptor, content, at, content.length - at, at);
      fs.ftruncateSync(descriptor, content.length);
    };
    try {
      return put(encode(edited));
    } catch (error) {
      put(bytes);
      throw error;
    } finally {
      fs.closeSync(descriptor);
    }
  }
  throw new Error('Another program keeps changing it.');
}

/** Replaces one of ThrashWatch's own files in one step, as a hook may be running it. */
export function writeAtomically(path: string, content: string): void {
  const temporary = `${path}.${randomUUID()}.tmp`;
  try {
    fs.writeFileSync(temporary, content, { mode: 0o600, flush: true });
    fs.renameSync(temporary, path);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** Removes a folder if nothing is in it, and says whether it did. */
export function removeIfEmpty(folder: string): boolean {
  const isEmpty = fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() && fs.readdirSync(folder).length === 0;
  if (isEmpty) fs.rmdirSync(folder);
  return isEmpty ?? false;
}

/** Where a path leads, even if there is no file yet. */
export function endOfLinks(path: string): string {
  if (fs.statSync(path, { throwIfNoEntry: false })) return fs.realpathSync(path);
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? endOfLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path))) : path;
}
