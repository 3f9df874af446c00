import { distance, length, sum, type Hunk, type Span } from './compare';
import type { Fingerprints } from './fingerprints';

/** One change to a spot. */
export interface Attempt {
  /** The file's write that made it, counted from 1. */
  readonly write: number;
  readonly at: number;
  /** Hashes of the lines that it took out and put in. */
  readonly removed: number;
  readonly added: number;
  /** The spot has been through this very edit before. */
  readonly repeated: boolean;
  /** Why it is no try at a problem, if it is none. */
  readonly excuse?: 'layout' | 'stamp';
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

/** An attempt is forgotten this many writes later: by then it belongs to another piece of work. */
const MEMORY_WRITES = 20;

/** Bounds the memory of a file, and the cost of following its spots through a write. */
export const MAX_SPOTS = 48;

/** Longer hunks are rewritten blocks, whose lines do not correspond one to one. */
const MAX_PAIRED_LINES = 4;

/** The attempts at a spot that count as tries. */
export const tries = (spot: Spot): Attempt[] => spot.attempts.filter((attempt) => !attempt.excuse);

/** Drops spots that were last touched before `since`, and attempts that are too many writes old. */
export function fade(spots: readonly Spot[], write: number, since: number): Spot[] {
  return spots
    .map((spot) => ({ ...spot, attempts: spot.attempts.filter((attempt) => write - attempt.write < MEMORY_WRITES) }))
    .filter(({ attempts }) => (attempts.at(-1)?.at ?? -Infinity) >= since);
}

/** The spots after an external write. New lines inherit the attempts of the lines that they replace. */
export function attempt(spots: readonly Spot[], change: Change, write: number, at: number): Spot[] {
  const hunks = change.hunks.slice(0, MAX_SPOTS);
  const opensNewGround = hunks.some((hunk) => inheritedBy(hunk, spots).length === 0);
  const touched = hunks.flatMap((whole) =>
    lineByLine(whole, change).map((hunk): Spot => {
      const earlier = inheritedBy(hunk, spots);
      const removed = sum(change.older.text, [hunk.from]);
      const added = sum(change.newer.text, [hunk.to]);
      const repeated = earlier.some((past) => past.removed === removed && past.added === added);
      let excuse: Attempt['excuse'];
      if (earlier.length > 0 && !earlier.some((past) => past.removed === added)) {
        // A formatter passes once after an edit. A second change of layout alone is a guess.
        if (sameInk([hunk], change) && earlier.at(-1)?.excuse !== 'layout') excuse = 'layout';
        // A date, a counter or an import line is kept up to date along with the real work.
        else if (opensNewGround && length(whole.from) === 1 && length(whole.to) === 1) excuse = 'stamp';
      }
      return { ...hunk.to, attempts: [...earlier, { write, at, removed, added, repeated, excuse }] };
    }),
  );
  return withUntouched(touched, spots, change);
}

/** The spots after git or the user changed the file: they keep their attempts and gain none. */
export function carry(spots: readonly Spot[], change: Change): Spot[] {
  const touched = change.hunks.slice(0, MAX_SPOTS).map((hunk) => ({ ...hunk.to, attempts: inheritedBy(hunk, spots) }));
  return withUntouched(
    touched.filter(({ attempts }) => attempts.length > 0),
    spots,
    change,
  );
}

/**
 * The longest history among the lines that a hunk replaces. Histories are not added up, so one
 * sweep over several finished edits is not mistaken for many tries at one.
 */
function inheritedBy(hunk: Hunk, spots: readonly Spot[]): readonly Attempt[] {
  let longest: readonly Attempt[] = [];
  for (const spot of spots) {
    if (spot.attempts.length > longest.length && replaces(hunk, spot)) longest = spot.attempts;
  }
  return longest;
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
  return (
    sum(
      older.ink,
      hunks.map(({ from }) => from),
    ) ===
    sum(
      newer.ink,
      hunks.map(({ to }) => to),
    )
  );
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
