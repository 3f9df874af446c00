import { FACE_MS, type Times } from '../../core/basics/version';

/** State files are small, and looking for times costs as much as all the other hashing. */
const MAX_BYTES = 256 * 1024;

const TIME = new RegExp(
  [
    // 9:05 and 09:05:00.123, but not the slice a[10:20], the address 10.0.0.1:22, nor the offset of a time zone.
    /(?:\b(?<![\w)\]]\[|\.|\d[+-])|T)([0-2]?\d):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)?(?!\d)/,
    // 2026-01-31 09-05-00 and 20260131T090500.
    /\b20\d\d-?\d\d-?\d\d[T_ -]?([0-2]\d)[-.]?([0-5]\d)[-.]?([0-5]\d)/,
    // Seconds since 1970, or fractions of them.
    /\b(1[6-9]\d{8})(?:\d{3}){0,3}(?:\.\d+)?\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

export function timesIn(text: Buffer, hashOf: (rest: string) => string): Times | undefined {
  if (text.length > MAX_BYTES) return undefined;
  let [count, sumMs, stepMs] = [0, 0, 2000];
  const rest = text.toString('latin1').replace(TIME, (_, ...groups: (string | undefined)[]) => {
    const parts = groups.slice(0, 7).flatMap((part) => part ?? []);
    if (parts.length === 2) [parts[2], stepMs] = ['0', 61_000];
    sumMs = (sumMs + 1000 * parts.reduce((seconds, part) => 60 * seconds + Number(part), 0)) % FACE_MS;
    count++;
    return '';
  });
  return count > 0 ? { rest: hashOf(rest), count, sumMs, stepMs } : undefined;
}
