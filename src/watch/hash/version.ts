import { createHash } from 'node:crypto';
import type { Version } from '../../core/basics/version';
import { fingerprint } from './fingerprints';
import { timesIn } from './times';

/** As far as git looks for a NUL byte to call a file binary. */
const SNIFF_BYTES = 8000;

const ENCODINGS: Readonly<Record<string, string>> = { efbb: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };

/** Reduces a file's bytes to a version, or to `undefined` if they are binary. */
export function toVersion(bytes: Buffer, salt: number): Version | undefined {
  const text = withoutByteOrderMark(bytes);
  if (text.subarray(0, SNIFF_BYTES).includes(0)) return undefined;
  return { sha1: sha1Of(bytes), lines: fingerprint(text, salt), times: timesIn(text, sha1Of) };
}

export const sha1Of = (data: Buffer | string): string => createHash('sha1').update(data).digest('base64');

/** A file with a mark becomes plain UTF-8. Other encodings keep ASCII's line ends, so their bytes serve as they are. */
export function withoutByteOrderMark(bytes: Buffer): Buffer {
  const encoding = ENCODINGS[bytes.toString('hex', 0, 2)];
  return encoding ? Buffer.from(new TextDecoder(encoding).decode(bytes)) : bytes;
}
