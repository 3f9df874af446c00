import { createHash } from 'node:crypto';
import { fingerprint, type Fingerprints } from './lines/fingerprints';

/** All that is kept of a file's content. */
export interface Version {
  readonly sha1: string;
  readonly lines?: Fingerprints;
}

/** As far as git looks for a NUL byte to call a file binary. */
const SNIFF_BYTES = 8000;

/** One write can give several events, and some file systems round times to whole seconds. */
const REWRITE_GAP_MS = 1000;

/** Reduces a file's bytes to a version, or to `undefined` if they are binary. */
export function toVersion(bytes: Uint8Array, salt: number): Version | undefined {
  const text = withoutByteOrderMark(bytes);
  if (text.subarray(0, SNIFF_BYTES).includes(0)) return undefined;
  return { sha1: createHash('sha1').update(bytes).digest('base64'), lines: fingerprint(text, salt) };
}

/** Whether the same content, found again with this modification time, was written again. */
export function isRewrite(previousMtimeMs: number, mtimeMs: number): boolean {
  // The time is an earlier one if the clock has been set back.
  return Math.abs(mtimeMs - previousMtimeMs) >= REWRITE_GAP_MS;
}

/** UTF-16 becomes UTF-8. Other encodings keep ASCII's line ends, so their bytes serve as they are. */
export function withoutByteOrderMark(bytes: Uint8Array): Uint8Array {
  const [first, second, third] = bytes;
  if (first === 0xef && second === 0xbb && third === 0xbf) return bytes.subarray(3);
  const bigEndian = first === 0xfe && second === 0xff;
  if (!bigEndian && !(first === 0xff && second === 0xfe)) return bytes;
  const units = Buffer.from(bytes.subarray(2, bytes.length - (bytes.length % 2)));
  return Buffer.from((bigEndian ? units.swap16() : units).toString('utf16le'));
}
