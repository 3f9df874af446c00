import diffSequences from '@jest/diff-sequences';
import type { Fingerprints } from './fingerprints';
import type { LineRange } from './types';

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
 * The cap on one comparison, in pairs of lines looked at. The fixed part covers some 400 changed
 * lines; the part per line pays for walking the unchanged ones.
 */
const MAX_STEPS = 60_000;
const MAX_STEPS_PER_LINE = 6;

const OVER_CAP = new Error('The comparison is over its cap.');

/** The hunks between two versions in order, or `undefined` if finding them costs too much. */
export function compare({ text: older }: Fingerprints, { text: newer }: Fingerprints): Hunk[] | undefined {
  const hunks: Hunk[] = [];
  let stepsLeft = MAX_STEPS + MAX_STEPS_PER_LINE * newer.length;
  let from = 0;
  let to = 0;
  const onCommonLines = (count: number, inOlder: number, inNewer: number): void => {
    if (inOlder > from || inNewer > to)
      hunks.push({ from: { start: from, end: inOlder }, to: { start: to, end: inNewer } });
    from = inOlder + count;
    to = inNewer + count;
  };
  const isCommon = (inOlder: number, inNewer: number): boolean => {
    if (--stepsLeft < 0) throw OVER_CAP;
    return older[inOlder] === newer[inNewer];
  };
  try {
    diffSequences(older.length, newer.length, isCommon, onCommonLines);
  } catch (error) {
    if (error === OVER_CAP) return undefined;
    throw error;
  }
  onCommonLines(0, older.length, newer.length);
  return hunks.flatMap((hunk) => apart(hunk, older, newer));
}

/**
 * A changed line, a blank one, and a new block that ends in a blank one can be read as one hunk or
 * as two, at the same cost. Two is what happened when a date changes above a new entry.
 */
function apart({ from, to }: Hunk, older: Int32Array, newer: Int32Array): Hunk[] {
  if (length(from) !== 1 || length(to) < 3 || older[from.end] !== newer[to.start + 1]) return [{ from, to }];
  return [
    { from, to: { start: to.start, end: to.start + 1 } },
    { from: { start: from.end + 1, end: from.end + 1 }, to: { start: to.start + 2, end: to.end + 1 } },
  ];
}

export const length = (span: Span): number => span.end - span.start;

/** The lines that lie between two spans: 0 if they touch, less if they overlap. */
export const distance = (a: Span, b: Span): number => Math.max(a.start - b.end, b.start - a.end);

/** A gap is shown as the line after it, or as the file's last. */
export function toLineRange(span: Span, lineCount: number): LineRange {
  const first = Math.max(1, Math.min(span.start + 1, lineCount));
  return { first, last: Math.max(first, span.end) };
}

/** One hash for the lines in `spans`. It ignores their order, as a comparison may cut a block anywhere. */
export function sum(hashes: Int32Array, spans: readonly Span[]): number {
  let total = 0;
  for (const { start, end } of spans) {
    for (let i = start; i < end; i++) total = (total + hashes[i]!) | 0;
  }
  return total;
}
