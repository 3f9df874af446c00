import type { Fingerprints } from '../version';
import { distance, length, sum, type Hunk, type Span } from './compare';
import { hashInOrder, shuffledLines } from './shuffles';

// A spot is a run of lines that the agent wrote, or the gap where it removed some, together with the attempts that
// led there. Each write is cut into hunks. A hunk's new lines become a spot that inherits the attempts of the lines
// that it replaced, and gains one more. All other spots keep their attempts, and move with the lines around them. So
// a count follows the same lines through a file that grows and shifts, and an edit beside them starts from nothing.

/** One change to a spot. */
export interface Attempt extends Moment {
  /** Hashes of the lines that it took out and put in. */
  readonly removed: number;
  readonly added: number;
  /** The spot has been through this very edit before. */
  readonly repeated: boolean;
  readonly layoutOnly: boolean;
  /** A formatter's pass, or a line kept up to date, is no try at a problem. */
  readonly isTry: boolean;
  /** It puts back what the very write before took out. */
  readonly takesBack: boolean;
  /** The spot's totals up to and including this attempt. They outlast the attempts that they count. */
  readonly total: { readonly tries: number; readonly repeats: number; readonly since: number };
}

/** Lines that the agent wrote, or the gap that it left, with the attempts that led there. */
export interface Spot extends Span {
  readonly attempts: readonly Attempt[];
}

export interface Change {
  readonly older: Fingerprints;
  readonly newer: Fingerprints;
  readonly hunks: readonly Hunk[];
}

/** One of a file's writes, counted from 1. */
export interface Moment {
  readonly write: number;
  readonly at: number;
}

/** An attempt is forgotten this many writes later: by then it belongs to another piece of work. */
export const MEMORY_WRITES = 20;

/** Bounds the memory of a file, and the cost of following its spots through a write. */
export const MAX_SPOTS = 48;

/** Longer hunks are rewritten blocks, whose lines do not correspond one to one. */
const MAX_PAIRED_LINES = 4;

/** A spot together with the lines next to it that were last changed in the same write. */
export function extent(spot: Spot, spots: readonly Spot[]): Span {
  const write = spot.attempts.at(-1)?.write;
  const near = spots
    .filter((other) => other.attempts.at(-1)?.write === write)
    .sort((a, b) => distance(a, spot) - distance(b, spot));
  const join = (a: Span, b: Span): Span => ({ start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) });
  return near.reduce<Span>((span, other) => (distance(span, other) > 0 ? span : join(span, other)), spot);
}

/** Drops spots that were last touched before `since`, and attempts that are too many writes old. */
export function fade(spots: readonly Spot[], write: number, since: number): Spot[] {
  const isRemembered = (attempt: Attempt): boolean => write - attempt.write < MEMORY_WRITES;
  return spots
    .filter(({ attempts }) => attempts.at(-1)!.at >= since && isRemembered(attempts.at(-1)!))
    .map(({ start, end, attempts }) => ({ start, end, attempts: attempts.slice(attempts.findIndex(isRemembered)) }));
}

/** The spots after an external write. New lines inherit the attempts of the lines that they replace. */
export function attempt(spots: readonly Spot[], found: Change, { write, at }: Moment): Spot[] {
  const shuffled = shuffledLines(found);
  const change = shuffled ? { ...found, hunks: [shuffled] } : found;
  const parts = change.hunks.slice(0, MAX_SPOTS).flatMap((whole) => {
    const isOneLine = length(whole.from) === 1 && length(whole.to) === 1;
    const hunks = shuffled ? [whole] : lineByLine(whole, change);
    return hunks.map((hunk) => ({ hunk, isOneLine, earlier: inheritedBy(hunk, spots, change) }));
  });
  const opensNewGround = parts.some(({ earlier }) => earlier.length === 0);
  const justEdited = spots.filter(({ attempts: all }) => all.at(-1)!.write === write - 1 && !all.at(-1)!.layoutOnly);
  const touched = parts.map(({ hunk, isOneLine, earlier }): Spot => {
    const hashOf = shuffled ? hashInOrder : (text: Int32Array, span: Span): number => sum(text, [span]);
    const removed = hashOf(change.older.text, hunk.from);
    const added = hashOf(change.newer.text, hunk.to);
    const repeated = earlier.some((past) => past.removed === removed && past.added === added);
    const comesBack = earlier.some((past) => past.removed === added);
    // Formatters sort imports, too.
    const layoutOnly = shuffled !== undefined || sameInk([hunk], change);
    // A formatter passes once after an edit. A second change of layout alone is a guess.
    const isFormatter = layoutOnly && (!earlier.at(-1)?.layoutOnly || justEdited.some((spot) => replaces(hunk, spot)));
    // A date, a counter or an import line changes along with the real work.
    const isStamp = isOneLine && opensNewGround;
    const isTry = earlier.length === 0 || comesBack || !(isFormatter || isStamp);
    const { tries = 0, repeats = 0, since = at } = earlier.at(-1)?.total ?? {};
    const total = { tries: tries + Number(isTry), repeats: repeats + Number(repeated), since };
    const takesBack = earlier.at(-1)?.write === write - 1 && earlier.at(-1)!.removed === added;
    const made = { write, at, removed, added, repeated, layoutOnly, isTry, takesBack, total };
    return { start: hunk.to.start, end: hunk.to.end, attempts: [...earlier, made] };
  });
  return withUntouched(touched, spots, change);
}

/** The spots after git or the user changed the file: they keep their attempts and gain none. */
export function carry(spots: readonly Spot[], change: Change): Spot[] {
  const touched = change.hunks.slice(0, MAX_SPOTS).flatMap((hunk) => {
    const attempts = inheritedBy(hunk, spots, change);
    return attempts.length > 0 ? { ...hunk.to, attempts } : [];
  });
  return withUntouched(touched, spots, change);
}

/** The spots with nothing held against them. Their lines still count as edited. */
export const pardoned = (spots: readonly Spot[]): Spot[] =>
  spots.map(({ start, end, attempts }) => {
    const latest = attempts.at(-1)!;
    const total = { tries: 0, repeats: 0, since: latest.at };
    return { start, end, attempts: [{ ...latest, isTry: false, repeated: false, total }] };
  });

/**
 * The longest history among the lines that a hunk replaces. Histories are not added up, so one
 * sweep over several finished edits is not mistaken for many tries at one.
 */
function inheritedBy(hunk: Hunk, spots: readonly Spot[], { older }: Change): readonly Attempt[] {
  const skipsGaps = removesUnit(hunk, older);
  let longest: readonly Attempt[] = [];
  for (const spot of spots) {
    if (skipsGaps && length(spot) === 0) continue;
    if (spot.attempts.length > longest.length && replaces(hunk, spot)) longest = spot.attempts;
  }
  return longest;
}

/** Removing a line, or a block up to its blank line or bracket, next to the last removal is tidying up. */
function removesUnit({ from, to }: Hunk, { ink }: Fingerprints): boolean {
  return length(to) === 0 && (length(from) === 1 || ink.subarray(from.start, from.end).includes(0));
}

function replaces({ from }: Hunk, spot: Spot): boolean {
  return length(spot) === 0 ? distance(from, spot) <= 0 : length(from) > 0 && distance(from, spot) < 0;
}

/**
 * Splits a small hunk where its lines correspond, so that a history does not creep down a list:
 * one item is ticked and the next begun, or the last item gains a comma and a new one follows.
 */
function lineByLine(hunk: Hunk, change: Change): Hunk[] {
  const { from, to } = hunk;
  if (length(from) === 0 || length(to) < 2) return [hunk];
  const head = { from: { start: from.start, end: from.start + 1 }, to: { start: to.start, end: to.start + 1 } };
  const rest = { from: { start: head.from.end, end: from.end }, to: { start: head.to.end, end: to.end } };
  const paired = length(from) === length(to) && length(to) <= MAX_PAIRED_LINES;
  const extended = length(from) === 1 && (length(to) === 2 || sameInk([head], change));
  return paired || extended ? [head, ...lineByLine(rest, change)] : [hunk];
}

/** Whether the hunks, taken together, change layout alone. */
export function sameInk(hunks: readonly Hunk[], { older, newer }: Change): boolean {
  const [from, to] = [hunks.map(({ from }) => from), hunks.map(({ to }) => to)];
  return sum(older.ink, from) === sum(newer.ink, to);
}

/** Adds what is left of the old spots, and keeps those with the most history if there are too many. */
function withUntouched(touched: readonly Spot[], spots: readonly Spot[], change: Change): Spot[] {
  return [...touched, ...spots.flatMap((spot) => remainsOf(spot, change.hunks))]
    .sort((a, b) => b.attempts.length - a.attempts.length)
    .slice(0, MAX_SPOTS);
}

/** The parts of a spot that no hunk replaced, at their new lines. */
function remainsOf(spot: Spot, hunks: readonly Hunk[]): Spot[] {
  const parts: Spot[] = [];
  let start = spot.start;
  let shift = 0;
  for (const hunk of hunks) {
    if (hunk.from.start > spot.end) break;
    if (length(spot) === 0 && replaces(hunk, spot)) return [];
    if (hunk.from.start > start) parts.push({ ...spot, start: start + shift, end: hunk.from.start + shift });
    start = Math.max(start, hunk.from.end);
    shift = hunk.to.end - hunk.from.end;
  }
  if (start < spot.end || length(spot) === 0) parts.push({ ...spot, start: start + shift, end: spot.end + shift });
  return parts;
}
