import diffSequences from '@jest/diff-sequences';

type Hashes = Int32Array | Uint16Array;

type Unit = 'lines' | 'words';

/**
 * A run of lines or of words, by index. `start` counts from 0, and `end` is not included. An empty span is the gap
 * before `start`.
 */
export interface Span<In extends Unit = Unit> {
  readonly start: number;
  readonly end: number;
  /** This field is never set. It only makes the compiler refuse a span of lines where a span of words is meant. */
  readonly unit?: In;
}

/** One difference between two versions: the span `from` of the older became the span `to` of the newer. */
export interface Hunk<In extends Unit> {
  readonly from: Span<In>;
  readonly to: Span<In>;
}

/**
 * A comparison gives up after looking at this many pairs of lines. The fixed part is enough for about 100 moved or
 * repeated lines, and the part for each line pays for walking over those that have not changed.
 */
const MAX_COMPARISONS = 6000;
const MAX_COMPARISONS_PER_LINE = 2;

/** A comparison also gives up on a write that changes more places than this. Such a write is about the whole file. */
const MAX_HUNKS = 128;

const OVER_CAP = new Error('The comparison is over its cap.');

/**
 * The differences in order, or `undefined` if finding them costs too much. `sharedBy` divides the allowance among that
 * many comparisons of one write.
 */
export function compare<In extends Unit>(older: Hashes, newer: Hashes, sharedBy = 1): Hunk<In>[] | undefined {
  // A diff takes time by the square of the lines that differ. Most of those stand in only one version, so they are left
  // out first.
  const [olderLines, newerLines] = [alsoIn(newer, older), alsoIn(older, newer)];
  const hunks: Hunk<In>[] = [];
  let stepsLeft = MAX_COMPARISONS / sharedBy + MAX_COMPARISONS_PER_LINE * newerLines.length;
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

/** The hunk without whatever both its sides begin with and end with. */
export function trimmed<In extends Unit>({ from, to }: Hunk<In>, older: Hashes, newer: Hashes): Hunk<In> {
  const most = Math.min(length(from), length(to));
  let [head, tail] = [0, 0];
  while (head < most && older[from.start + head] === newer[to.start + head]) head++;
  while (head + tail < most && older[from.end - 1 - tail] === newer[to.end - 1 - tail]) tail++;
  return {
    from: { start: from.start + head, end: from.end - tail },
    to: { start: to.start + head, end: to.end - tail },
  };
}

/** The indexes of those `hashes` that `other` has too. By chance it may return a few more, which does no harm. */
export function alsoIn(other: Hashes, hashes: Hashes): Int32Array {
  // This is a Bloom filter, with two bits for each hash. A Set would take ten times as long.
  const table = new Int32Array(2 ** Math.ceil(Math.log2(Math.min(other.length, 2 ** 14) + 256)));
  const mask = table.length - 1;
  const bitsOf = (hash: number): number => (1 << hash) | (1 << (Math.imul(hash, 0x9e3779b1) >>> 27));
  for (let i = 0; i < other.length; i++) table[(other[i]! >>> 5) & mask]! |= bitsOf(other[i]!);
  const indexes = new Int32Array(hashes.length);
  let count = 0;
  for (let i = 0; i < hashes.length; i++) {
    if ((bitsOf(hashes[i]!) & ~table[(hashes[i]! >>> 5) & mask]!) === 0) indexes[count++] = i;
  }
  return indexes.subarray(0, count);
}

export const length = (span: Span): number => span.end - span.start;

/** How many lines or words lie between two spans. It is 0 if they touch, and negative if they overlap. */
export const distance = <In extends Unit>(a: Span<In>, b: Span<NoInfer<In>>): number =>
  Math.max(a.start - b.end, b.start - a.end);

export const join = <In extends Unit>(a: Span<In>, b: Span<NoInfer<In>>): Span<In> => ({
  start: Math.min(a.start, b.start),
  end: Math.max(a.end, b.end),
});

/**
 * One hash for a whole span. The order of its lines does not matter, as a diff may cut a repeated block at any line.
 */
export function sum(hashes: Hashes, { start, end }: Span): number {
  let total = 0;
  for (let i = start; i < end; i++) total = (total + hashes[i]!) | 0;
  return total;
}
