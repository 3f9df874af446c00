import { createHash } from 'node:crypto';
import { fingerprint, type Fingerprints } from './lines/fingerprints';

/** All that is kept of a file's content. */
export interface Version {
  readonly sha1: string;
  readonly lines?: Fingerprints;
  /** A hash of all but the times and dates, if there are any. */
  readonly timeless?: string;
}

/** As far as git looks for a NUL byte to call a file binary. */
const SNIFF_BYTES = 8000;

/** One write can give several events, and some file systems round times to whole seconds. */
const REWRITE_GAP_MS = 1000;

const TIMES = new RegExp(
  [
    // 2026-01-31T09:05:00.123Z, 31.01.2026 and 1/31/2026. Any time may follow the first kind.
    /\b(?:20\d\d[-/]\d\d[-/]\d\d(?:[T_ ]\d[\d:.+-]+Z?)?|\d\d?[./]\d\d?[./]20\d\d)/,
    // 9:05 and 09:05:00.123, but not the slice a[10:20] nor the address 10.0.0.1:22.
    /\b(?<![\w)\]]\[|\.)[0-2]?\d:[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?(?!\d)/,
    // Seconds or fractions of them since 1970, and 20260131T090500.
    /\b(?:1[6-9]\d{8}(?:\d{3}){0,3}(?:\.\d+)?\b|20\d{6}[T_-]?\d{6})/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** What goes with a time when it is written out, as in "Sat, 31 Jan 2026 9:05 AM". */
const DAY_NAMES =
  /\b(?:\d\d? )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*(?: +\d\d?\b)?|\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*|[AP]M\b/g;

/** State files are small, and looking for times costs as much as all the other hashing. */
const MAX_TIMED_BYTES = 256 * 1024;

/** Reduces a file's bytes to a version, or to `undefined` if they are binary. */
export function toVersion(bytes: Uint8Array, salt: number): Version | undefined {
  const text = withoutByteOrderMark(bytes);
  if (text.subarray(0, SNIFF_BYTES).includes(0)) return undefined;
  return { sha1: sha1Of(bytes), lines: fingerprint(text, salt), timeless: timelessHash(text) };
}

const sha1Of = (data: Uint8Array | string): string => createHash('sha1').update(data).digest('base64');

function timelessHash(text: Uint8Array): string | undefined {
  if (text.length > MAX_TIMED_BYTES) return undefined;
  const whole = Buffer.from(text.buffer, text.byteOffset, text.length).toString('latin1');
  const timeless = whole.replace(TIMES, '');
  return timeless.length < whole.length ? sha1Of(timeless.replace(DAY_NAMES, '')) : undefined;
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
