import { length, sum, type Hunk, type Span } from './compare';
import type { Change } from './spots';

/** Guesses at order move a few statements. Moving more is reorganising. */
const MAX_SHUFFLED_LINES = 12;

/** A comparison reads a moved line as one removed here and one added there. This gives the block that was shuffled. */
export function shuffledLines({ older, newer, hunks }: Change): Hunk | undefined {
  if (hunks.length < 2) return undefined;
  const [first, last] = [hunks[0]!, hunks.at(-1)!];
  const from = { start: first.from.start, end: last.from.end };
  const to = { start: first.to.start, end: last.to.end };
  const isShuffle = length(from) <= MAX_SHUFFLED_LINES && sum(older.text, [from]) === sum(newer.text, [to]);
  return isShuffle ? { from, to } : undefined;
}

export const hashInOrder = (lines: Int32Array, { start, end }: Span): number =>
  lines.subarray(start, end).reduce((hash, line) => (Math.imul(hash, 31) + line) | 0, 0);
