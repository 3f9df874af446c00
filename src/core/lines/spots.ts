import type { Change, Part } from './change';
import { distance, length, type Span } from './compare';

// A spot is a place in a file that the agent has edited, together with the edits that it has made there. It is a run of
// words that the agent wrote, or the gap where it removed some.
//
// When a write changes a spot, the new text takes over the spot's attempts and adds one. All other spots keep their
// attempts, and move with the text around them. So five guesses at line 40 are five attempts at one spot, even if lines
// are added above it in between. An edit to line 41 starts a new spot with one attempt.

/** One of the agent's writes to a file: its number, counted from 1, and its time. */
export interface Moment {
  readonly write: number;
  readonly at: number;
}

/** One change to a spot. */
export interface Attempt extends Moment, Pick<Part, 'removed' | 'added' | 'layoutOnly' | 'isToggle'> {
  /** The spot has been through this very edit before. */
  readonly repeated: boolean;
  /** This is the spot's first edit, or it throws away what an earlier one put there. `tries.ts` has the rule. */
  readonly isTry: boolean;
  /** This edit puts back what the write just before it took out. */
  readonly takesBack: boolean;
  /**
   * The spot's totals up to and including this attempt, and when it began. They still count attempts that have been
   * forgotten.
   */
  readonly total: { readonly tries: number; readonly repeats: number; readonly since: number };
}

export interface Past {
  readonly attempts: readonly Attempt[];
  /**
   * Git has since taken the agent's words out, as when the agent runs `git restore`. Its next edit here is then another
   * try. That does not hold if the user took them out, as the user is then giving directions.
   */
  readonly isUndone?: boolean;
}

export type Spot = Span<'words'> & Past;

/** An attempt is forgotten this many writes later, because by then it belongs to another piece of work. */
export const MEMORY_WRITES = 20;

/** A file keeps no more spots than this, which bounds its memory and the cost of each write. */
export const MAX_SPOTS = 48;

/**
 * This many places are kept for the newest spots, however few tries they have, because every loop starts as a new spot.
 */
const ROOM_FOR_NEW_SPOTS = 16;

/** Drops the spots that were last edited before the time `since`, and the attempts that are too many writes old. */
export function fade(spots: readonly Spot[], write: number, since: number): Spot[] {
  const isRemembered = (attempt: Attempt): boolean => write - attempt.write < MEMORY_WRITES;
  const stays = ({ attempts }: Spot): boolean => attempts.at(-1)!.at >= since && isRemembered(attempts.at(-1)!);
  const trimmed = (spot: Spot): Spot =>
    isRemembered(spot.attempts[0]!) ? spot : { ...spot, attempts: spot.attempts.filter(isRemembered) };
  return spots.filter(stays).map(trimmed);
}

/**
 * The same spots with their tries forgotten. They stay, so that a later edit there is still known to be at an old
 * place.
 */
export const pardoned = (spots: readonly Spot[]): Spot[] =>
  spots.map(({ start, end, attempts }) => {
    const latest = attempts.at(-1)!;
    const total = { tries: 0, repeats: 0, since: latest.at };
    return { start, end, attempts: [{ ...latest, isTry: false, repeated: false, total }] };
  });

/**
 * The attempts that a changed place takes over. If it replaces several spots, it takes the longest history and not
 * their sum. Otherwise one rewrite of ten finished lines would look like ten tries.
 */
export function pastOf(part: Part, spots: readonly Spot[]): Past {
  const isPutBack = (spot: Spot): boolean =>
    length(part.to) > 0 &&
    distance(part.from, spot) === 0 &&
    spot.attempts.some(({ removed }) => removed === part.added);
  const [longest] = spots.filter((spot) => replaces(part, spot) || isPutBack(spot)).sort(mostTriedFirst);
  return { attempts: longest?.attempts ?? [], isUndone: longest?.isUndone };
}

/**
 * Whether a change replaces some of a spot. A gap is replaced by lines that fill it, or by a cut that widens it.
 * Removing a whole line or block next to a gap is separate tidying, as when unused imports go one by one.
 */
export function replaces({ from, to, removesUnit }: Part, spot: Span<'words'>): boolean {
  if (length(spot) > 0) return length(from) > 0 && distance(from, spot) < 0;
  return (
    distance(from, spot) < 0 || (distance(from, spot) === 0 && !removesUnit && (length(from) === 0 || length(to) === 0))
  );
}

/**
 * The spots after a write: those that it touched, and what is left of the others. If there are too many, the most tried
 * and the newest are kept.
 */
export function withUntouched(touched: readonly Spot[], spots: readonly Spot[], { parts }: Change): Spot[] {
  const all = [...touched, ...spots.flatMap((spot) => remainsOf(spot, parts))].sort(mostTriedFirst);
  if (all.length <= MAX_SPOTS) return all;
  const rest = all.splice(MAX_SPOTS - ROOM_FOR_NEW_SPOTS).sort((a, b) => latestWrite(b) - latestWrite(a));
  return [...all, ...rest.slice(0, ROOM_FOR_NEW_SPOTS)];
}

export const latestWrite = ({ attempts }: Past): number => attempts.at(-1)!.write;

const mostTriedFirst = (a: Spot, b: Spot): number =>
  b.attempts.at(-1)!.total.tries - a.attempts.at(-1)!.total.tries || b.attempts.length - a.attempts.length;

/** The pieces of a spot that the write did not replace, at their new positions. */
function remainsOf(spot: Spot, parts: readonly Part[]): Spot[] {
  const remains: Spot[] = [];
  let start = spot.start;
  let shift = 0;
  for (const part of parts) {
    if (length(spot) === 0 && replaces(part, spot)) return [];
    if (part.from.start >= spot.end) break;
    if (part.from.start > start) remains.push({ ...spot, start: start + shift, end: part.from.start + shift });
    start = Math.max(start, part.from.end);
    shift = part.to.end - part.from.end;
  }
  if (start < spot.end || length(spot) === 0) remains.push({ ...spot, start: start + shift, end: spot.end + shift });
  return remains;
}
