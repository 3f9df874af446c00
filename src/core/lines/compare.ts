import diffSequences from '@jest/diff-sequences';
import type { LineRange } from '../files/fileRef';
import type { Fingerprints } from '../version';

/** Lines by index: from 0, `end` not included. An empty span is the gap before line `start`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The lines `from` of the older version became the lines `to` of the newer. */
export interface Hunk {
  readonly from: Span;
  readonly to: Span;
}

/**
 * The cap on one comparison, in pairs of lines looked at. The fixed part covers some 100 moved or
 * repeated lines; the part per line pays for walking the unchanged ones.
 */
const MAX_STEPS = 6000;
const MAX_STEPS_PER_LINE = 2;

/** A write that lands in more places than this has no place to speak of. */
const MAX_HUNKS = 128;

const OVER_CAP = new Error('The comparison is over its cap.');

/** The hunks between two versions in order, or `undefined` if finding them costs too much. */
export function compare({ text: older }: Fingerprints, { text: newer }: Fingerprints): Hunk[] | undefined {
  // A diff costs the square of what differs. Most of that is lines on one side only, which it need not see.
  const [olderLines, newerLines] = [alsoIn(newer, older), alsoIn(older, newer)];
  const hunks: Hunk[] = [];
  let stepsLeft = MAX_STEPS + MAX_STEPS_PER_LINE * newerLines.length;
  let from = 0;
  let to = 0;
  const onCommonLine = (inOlder: number, inNewer: number): void => {
    if (inOlder > from || inNewer > to)
      hunks.push({ from: { start: from, end: inOlder }, to: { start: to, end: inNewer } });
    if (hunks.length > MAX_HUNKS) throw OVER_CAP;
    from = inOlder + 1;
    to = inNewer + 1;
  };
  const isCommon = (a: number, b: number): boolean => {
    if (--stepsLeft < 0) throw OVER_CAP;
    return older[olderLines[a]!] === newer[newerLines[b]!];
  };
  try {
    diffSequences(olderLines.length, newerLines.length, isCommon, (count, a, b) => {
      for (let i = 0; i < count; i++) onCommonLine(olderLines[a + i]!, newerLines[b + i]!);
    });
    onCommonLine(older.length, newer.length);
  } catch (error) {
    if (error === OVER_CAP) return undefined;
    throw error;
  }
  return hunks;
}

/** The indexes of the lines that `other` has too, and by chance of a few more, which does no harm. */
export function alsoIn(other: Int32Array, lines: Int32Array): Int32Array {
  // A bit for each hash, at most one in 32 of them set. A Set would cost ten times as much.
  const bits = new Int32Array(2 ** Math.ceil(Math.log2(other.length + 256)));
  const mask = bits.length - 1;
  for (let i = 0; i < other.length; i++) bits[(other[i]! >>> 5) & mask]! |= 1 << other[i]!;
  const indexes = new Int32Array(lines.length);
  let count = 0;
  for (let i = 0; i < lines.length; i++) {
    if (bits[(lines[i]! >>> 5) & mask]! & (1 << lines[i]!)) indexes[count++] = i;
  }
  return indexes.subarray(0, count);
}

export const length = (span: Span): number => span.end - span.start;

/** The lines that lie between two spans: 0 if they touch, less if they overlap. */
export const distance = (a: Span, b: Span): number => Math.max(a.start - b.end, b.start - a.end);

/** A gap is shown as the line after it, or as the file's last. */
export function toLineRange(span: Span, lineCount: number): LineRange {
  const first = Math.max(1, Math.min(span.start + 1, lineCount));
  return { first, last: Math.max(first, Math.min(span.end, lineCount)) };
}

/** One hash for the lines in `spans`. It ignores their order, as a comparison may cut a block anywhere. */
export function sum(hashes: Int32Array, spans: readonly Span[]): number {
  let total = 0;
  for (const { start, end } of spans) {
    for (let i = start; i < end; i++) total = (total + hashes[i]!) | 0;
  }
  return total;
}
