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

/** One place that changed, in words: whole lines, or a stretch of a long line. */
export interface Part extends Hunk<'words'> {
  readonly lines: Hunk<'lines'>;
  /** The words that changed in it. */
  readonly words: readonly Hunk<'words'>[];
  /** Hashes of what it took out and put in. */
  readonly removed: number;
  readonly added: number;
  /** It changed only layout, or the order of a few lines, as a formatter does. */
  readonly layoutOnly: boolean;
  /** It is made to find something out. `probes.ts` has the rule. */
  readonly isProbe?: boolean;
  /** It is part of a write that only comments lines out or back in. */
  readonly isToggle?: boolean;
  /** One line became one line, and the lines around it stayed. */
  readonly isOneLine?: boolean;
  /** It only removes one line, or a block up to its blank line or bracket. */
  readonly removesUnit?: boolean;
}

/** With more words than this, a line holds several things, such as the sentences of a paragraph. */
const LONG_LINE = 32;

/** In a long line, changes with no more words than this between them are one. */
const NEAR_WORDS = 3;

/** A write that replaces more words than this at one place has no place to speak of. */
const MAX_WORDS = 65_536;

/** More lines than this, on both sides, are a block that was written anew. Their words are not compared. */
const MAX_EDITED_LINES = 64;

/** Nor are those of the places after this many, as a file keeps no more spots than that. */
const MAX_EDITED_PLACES = 48;

/** Guesses at order move a few statements. Moving more is reorganising. */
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

/** A long block that is commented out keeps its blank lines, and so has too many hunks. It is still one change. */
function asOneToggle(older: Fingerprints, newer: Fingerprints): Hunk<'lines'>[] | undefined {
  const whole = { from: { start: 0, end: older.text.length }, to: { start: 0, end: newer.text.length } };
  const hunks = [trimmed<'lines'>(whole, older.text, newer.text)];
  return toggleIn(older, newer, hunks) && hunks;
}

/** Two different lines can share a hash by chance. All that follows relies on equal lines having as many words. */
function keepsWordsInStep(older: Fingerprints, newer: Fingerprints, hunks: readonly Hunk<'lines'>[]): boolean {
  let shift = 0;
  for (const hunk of hunks) {
    const [from, to] = [wordsOf(older, hunk.from), wordsOf(newer, hunk.to)];
    if (to.start - from.start !== shift) return false;
    shift = to.end - from.end;
  }
  return newer.words.length - older.words.length === shift;
}

function withProbes({ older, newer, hunks, parts }: Change): readonly Part[] {
  const toggle = toggleIn(older, newer, hunks);
  // A mark such as `"""` has no words, and yet it is more than layout.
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

/** Line ends aside. */
function hasSameWords({ from, to }: Hunk<'words'>, { older, newer }: Change): boolean {
  for (let a = from.start, b = to.start; ; a++, b++) {
    while (a < from.end && older.words[a] === LINE_END) a++;
    while (b < to.end && newer.words[b] === LINE_END) b++;
    if (a === from.end || b === to.end) return a === from.end && b === to.end;
    if (older.words[a] !== newer.words[b]) return false;
  }
}

/** In a block, and past the cap on a comparison, all is taken to be replaced from the first difference to the last. */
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

/** Joins the changes that share a line, and in a long line only those that lie close together. */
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

/** The lines that a change of words lies in. Unless it ends with a line, it takes in the rest of that line. */
function linesAround({ from, to }: Hunk<'words'>, { older, newer }: Change): Hunk<'lines'> {
  const endsLine = ({ words }: Fingerprints, { end }: Span<'words'>): boolean =>
    end === 0 || words[end - 1] === LINE_END;
  const more = Number(!endsLine(older, from) || !endsLine(newer, to));
  return { from: linesOf(older, { ...from, end: from.end + more }), to: linesOf(newer, { ...to, end: to.end + more }) };
}

/** A comparison reads a moved line as one removed here and one added there. This gives the block that was shuffled. */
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
