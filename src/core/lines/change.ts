import { LINE_END, type Fingerprints } from '../basics/version';
import { compare, distance, join, length, sum, trimmed, type Hunk, type Span } from './compare';
import { hasWords, linesOf, wordsOf } from './places';
import { countLines, toggleIn, type LineCounts } from './probes';

/** How two versions differ. Lines are compared first, and then the words of the lines that differ. */
export interface Change {
  readonly older: Fingerprints;
  readonly newer: Fingerprints;
  readonly hunks: readonly Hunk<'lines'>[];
  readonly parts: readonly Part[];
}

/**
 * One place that changed. It covers whole lines or, in a long line, only the stretch that changed. `from` and `to` are
 * spans of words.
 */
export interface Part extends Hunk<'words'> {
  readonly lines: Hunk<'lines'>;
  /** The words within this place that changed. */
  readonly words: readonly Hunk<'words'>[];
  /** One hash of what was taken out here, and one of what was put in. */
  readonly removed: number;
  readonly added: number;
  /** Only whitespace or punctuation changed, or the order of a few lines. That is all that a formatter changes. */
  readonly layoutOnly: boolean;
  /** The change is there to find something out, as a debug print is. `probes.ts` has the rule. */
  readonly isProbe?: boolean;
  /** The change is part of a write that only comments lines out, or back in. */
  readonly isToggle?: boolean;
  /** One line became one line, and the lines around it stayed. */
  readonly isOneLine?: boolean;
  /** The change only removes something whole: one line, or a block together with its blank line or closing bracket. */
  readonly removesUnit?: boolean;
}

/**
 * A line with more words than this holds several things, such as the sentences of a paragraph. Edits to different
 * stretches of it are edits to different places.
 */
const LONG_LINE = 32;

/** In a long line, two changes are at one place if no more words than this lie between them. */
const NEAR_WORDS = 3;

/** A write that replaces more words than this at one place is too large to follow. */
const MAX_WORDS = 65_536;

/** If more lines than this are replaced by as many, the block was written anew, and its words are not compared. */
const MAX_EDITED_LINES = 64;

/** Words are compared at no more places than this, because a file remembers no more than that many. */
const MAX_EDITED_PLACES = 48;

/** An agent that guesses at the right order moves a few statements. Moving more lines than this is reorganising. */
const MAX_SHUFFLED_LINES = 12;

export function changeBetween(older: Fingerprints, newer: Fingerprints): Change | undefined {
  const hunks = compare<'lines'>(older.text, newer.text) ?? asOneToggle(older, newer);
  if (!hunks || !keepsWordsInStep(older, newer, hunks)) return undefined;
  const lines = { older, newer, hunks, parts: [] };
  const parts: Part[] = [];
  for (const hunk of hunks) parts.push(...partsOf(hunk, lines, parts.length >= MAX_EDITED_PLACES));
  if (parts.some(({ words }) => words.some(({ from }) => length(from) > MAX_WORDS))) return undefined;
  return { ...lines, parts: shuffleIn({ ...lines, parts }) ?? withProbes({ ...lines, parts }) };
}

/**
 * A long block that is commented out keeps its blank lines, and so differs in too many places to compare. This
 * recognises it as one change.
 */
function asOneToggle(older: Fingerprints, newer: Fingerprints): Hunk<'lines'>[] | undefined {
  const whole = { from: { start: 0, end: older.text.length }, to: { start: 0, end: newer.text.length } };
  const hunks = [trimmed<'lines'>(whole, older.text, newer.text)];
  return toggleIn(older, newer, hunks) && hunks;
}

/**
 * Checks that unchanged lines have as many words as before. That fails only if two different lines share a hash by
 * chance, and the code that follows words from one version to the next would then go wrong.
 */
function keepsWordsInStep(older: Fingerprints, newer: Fingerprints, hunks: readonly Hunk<'lines'>[]): boolean {
  let shift = 0;
  for (const hunk of hunks) {
    const [from, to] = [wordsOf(older, hunk.from), wordsOf(newer, hunk.to)];
    if (to.start - from.start !== shift) return false;
    shift = to.end - from.end;
  }
  return newer.words.length - older.words.length === shift;
}

/**
 * Marks the parts that only add or remove debug prints, or comment lines out. A comment that comes with a print is
 * marked too.
 */
function withProbes({ older, newer, hunks, parts }: Change): readonly Part[] {
  const toggle = toggleIn(older, newer, hunks);
  // A line that only closes a comment may have no words, and yet adding it is more than a change of layout.
  if (toggle) return parts.map((part) => ({ ...part, layoutOnly: false, isToggle: true, isProbe: toggle === 'out' }));
  const sidesOf = ({ lines }: Part): LineCounts[] => [countLines(older, lines.from), countLines(newer, lines.to)];
  const hasPrint = (part: Part): boolean => !part.layoutOnly && sidesOf(part).some(({ prints }) => prints > 0);
  const hasNoCode = (part: Part): boolean => !part.layoutOnly && sidesOf(part).every(({ code }) => code === 0);
  return parts.some(hasPrint) ? parts.map((part) => (hasNoCode(part) ? { ...part, isProbe: true } : part)) : parts;
}

function partsOf(hunk: Hunk<'lines'>, change: Change, isPastCap: boolean): Part[] {
  const { older, newer } = change;
  const whole = { from: wordsOf(older, hunk.from), to: wordsOf(newer, hunk.to) };
  const isBlock = isPastCap || Math.min(length(hunk.from), length(hunk.to)) > MAX_EDITED_LINES;
  const words = changedWords(whole, isBlock, change);
  const layoutOnly = hasSameWords(whole, change);
  const isLong = !layoutOnly && length(whole.from) > LONG_LINE * length(hunk.from);
  const isOneLine = length(hunk.from) === 1 && length(hunk.to) === 1;
  const removesUnit = length(hunk.to) === 0 && isUnit(older, hunk.from);
  return (layoutOnly ? [{ ...whole, words }] : gathered(words, isLong, change)).map(({ from, to, words }) => {
    const lines = linesAround({ from, to }, change);
    const removed = isLong ? sum(older.words, from) : sum(older.text, lines.from);
    const added = isLong ? sum(newer.words, to) : sum(newer.text, lines.to);
    return { from, to, lines, words, removed, added, layoutOnly, isOneLine, removesUnit };
  });
}

const isUnit = (version: Fingerprints, { start, end }: Span<'lines'>): boolean =>
  end - start === 1 || version.text.subarray(start, end).some((_, i) => !hasWords(version, start + i));

/** Whether both sides have the same words, however they are broken into lines. */
function hasSameWords({ from, to }: Hunk<'words'>, { older, newer }: Change): boolean {
  for (let a = from.start, b = to.start; ; a++, b++) {
    while (a < from.end && older.words[a] === LINE_END) a++;
    while (b < to.end && newer.words[b] === LINE_END) b++;
    if (a === from.end || b === to.end) return a === from.end && b === to.end;
    if (older.words[a] !== newer.words[b]) return false;
  }
}

/**
 * The words that differ within a hunk. In a large block, or if comparing costs too much, everything from the first
 * difference to the last is taken to be replaced.
 */
function changedWords(whole: Hunk<'words'>, isBlock: boolean, { older, newer, hunks }: Change): Hunk<'words'>[] {
  const [a, b] = [older.words, newer.words];
  const { from: removed, to: added } = trimmed(whole, a, b);
  const size = length(removed) + length(added);
  if (size === 0) return [];
  const replacesSeveral = length(removed) > 0 && length(added) > 0 && size > 2;
  if (isBlock || !replacesSeveral || length(removed) > MAX_WORDS) return [{ from: removed, to: added }];
  const found = compare<'words'>(
    a.subarray(removed.start, removed.end),
    b.subarray(added.start, added.end),
    hunks.length,
  );
  if (!found) return [{ from: removed, to: added }];
  return found.map((each) => ({ from: shifted(each.from, removed.start), to: shifted(each.to, added.start) }));
}

const shifted = ({ start, end }: Span<'words'>, by: number): Span<'words'> => ({ start: start + by, end: end + by });

type Stretch = Hunk<'words'> & { readonly words: Hunk<'words'>[] };

/**
 * Groups changed words into places. Changes in one line are one place, unless the line is long and they lie far apart.
 */
function gathered(words: readonly Hunk<'words'>[], isLong: boolean, change: Change): Stretch[] {
  const places: Stretch[] = [];
  let lastLine = -1;
  for (const each of words) {
    const [lines, last] = [linesAround(each, change), places.at(-1)];
    const { from, to } = isLong
      ? each
      : { from: wordsOf(change.older, lines.from), to: wordsOf(change.newer, lines.to) };
    if (!last || lines.from.start > lastLine || distance(last.from, from) > NEAR_WORDS)
      places.push({ from, to, words: [each] });
    else Object.assign(last, { from: join(last.from, from), to: join(last.to, to) }).words.push(each);
    lastLine = lines.from.end - 1;
  }
  return places;
}

/**
 * The lines that a change of words lies in. A change that ends in the middle of a line takes in the rest of that line.
 */
function linesAround({ from, to }: Hunk<'words'>, { older, newer }: Change): Hunk<'lines'> {
  const endsLine = ({ words }: Fingerprints, { end }: Span<'words'>): boolean =>
    end === 0 || words[end - 1] === LINE_END;
  const more = Number(!endsLine(older, from) || !endsLine(newer, to));
  return { from: linesOf(older, { ...from, end: from.end + more }), to: linesOf(newer, { ...to, end: to.end + more }) };
}

/**
 * A diff shows a moved line as one removed here and one added there. If a write only reordered a few lines, this
 * returns them as one place.
 */
function shuffleIn({ older, newer, hunks, parts }: Change): [Part] | undefined {
  if (hunks.length < 2) return undefined;
  const [from, to] = [join(hunks[0]!.from, hunks.at(-1)!.from), join(hunks[0]!.to, hunks.at(-1)!.to)];
  if (length(from) > MAX_SHUFFLED_LINES || sum(older.text, from) !== sum(newer.text, to)) return undefined;
  const inOrder = ({ text }: Fingerprints, { start, end }: Span<'lines'>): number =>
    text.subarray(start, end).reduce((hash, line) => (Math.imul(hash, 31) + line) | 0, 0);
  const place = { from: wordsOf(older, from), to: wordsOf(newer, to), words: parts.flatMap(({ words }) => words) };
  return [
    { ...place, lines: { from, to }, removed: inOrder(older, from), added: inOrder(newer, to), layoutOnly: true },
  ];
}
