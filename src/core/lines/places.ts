import type { LineRange } from '../basics/lineRange';
import type { Fingerprints } from '../basics/version';
import { distance, length, type Span } from './compare';

/**
 * Only this many of a write's lines are looked at to tell what kind of write it is, so that a large write costs no
 * more.
 */
export const SAMPLE = 256;

export const wordsOf = ({ starts }: Fingerprints, { start, end }: Span<'lines'>): Span<'words'> => ({
  start: starts[start]!,
  end: starts[end]!,
});

export const hasWords = ({ starts }: Fingerprints, line: number): boolean => starts[line + 1]! - starts[line]! > 1;

/** The lines that these words lie in. An empty span between two lines gives an empty span of lines. */
export function linesOf({ starts }: Fingerprints, words: Span<'words'>): Span<'lines'> {
  const lineOf = (word: number): number => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle]! <= word) low = middle;
      else high = middle;
    }
    return low;
  };
  const start = lineOf(words.start);
  return { start, end: length(words) > 0 ? lineOf(words.end - 1) + 1 : start + Number(starts[start] !== words.start) };
}

/**
 * Turns indexes into the line numbers that a user sees. A gap gets the number of the line after it, or of the file's
 * last line.
 */
export function toLineRange({ start, end }: Span<'lines'>, { text }: Fingerprints): LineRange {
  const first = Math.max(1, Math.min(start + 1, text.length));
  if (start < end) return { first, last: Math.max(first, Math.min(end, text.length)) };
  return { first, last: first, gap: start < first ? 'above' : 'below' };
}

export function toSpan({ first, last, gap }: LineRange): Span<'lines'> {
  if (gap === 'below') return { start: last, end: last };
  return { start: first - 1, end: gap ? first - 1 : last };
}

/** Whether two places share a line, or are the same gap. A gap beside a line is not at that line. */
export function overlap(one: LineRange, other: LineRange): boolean {
  const between = distance(toSpan(one), toSpan(other));
  return one.gap && other.gap ? between === 0 : between < 0;
}

/** The hashes of the first lines in these spans. Blank lines and lone brackets are left out, as every file has them. */
export function sample(version: Fingerprints, spans: readonly Span<'lines'>[]): number[] {
  const lines: number[] = [];
  for (const { start, end } of spans) {
    for (let i = start; i < end && lines.length < SAMPLE; i++) if (hasWords(version, i)) lines.push(version.text[i]!);
  }
  return lines;
}
