import type { Change, Part } from './change';
import { distance, length, type Span } from './compare';

// A spot is a run of words that the agent wrote, or the gap where it removed some, together with the attempts that
// led there. Each part of a write becomes a spot that inherits the attempts of what it replaced, and gains one more.
// All other spots keep their attempts, and move with the words around them. So a count follows the same lines through
// a file that grows and shifts, and an edit beside them starts from nothing.

/** One of a file's writes, counted from 1. */
export interface Moment {
  readonly write: number;
  readonly at: number;
}

/** One change to a spot. */
export interface Attempt extends Moment, Pick<Part, 'removed' | 'added' | 'layoutOnly' | 'isToggle'> {
  /** The spot has been through this very edit before. */
  readonly repeated: boolean;
  /** It is the spot's first, or it throws away what came before. `tries.ts` has the rule. */
  readonly isTry: boolean;
  /** It puts back what the very write before took out. */
  readonly takesBack: boolean;
  /** The spot's totals up to and including this attempt. They outlast the attempts that they count. */
  readonly total: { readonly tries: number; readonly repeats: number; readonly since: number };
}

export interface Past {
  readonly attempts: readonly Attempt[];
  /** Git has since taken out its words, as when an agent restores the file. A user who does so is steering. */
  readonly isUndone?: boolean;
}

export type Spot = Span<'words'> & Past;

/** An attempt is forgotten this many writes later: by then it belongs to another piece of work. */
export const MEMORY_WRITES = 20;

/** These bound the memory of a file, and the cost of following its spots through a write. */
export const MAX_SPOTS = 48;

/** This many of them are the latest, however few their tries: every loop starts as a new spot. */
const ROOM_FOR_NEW_SPOTS = 16;

/** The spots that stay, less their attempts that are too many writes old. */
export function fade(spots: readonly Spot[], write: number, since: number): Spot[] {
  const isRemembered = (attempt: Attempt): boolean => write - attempt.write < MEMORY_WRITES;
  const stays = ({ attempts }: Spot): boolean => attempts.at(-1)!.at >= since && isRemembered(attempts.at(-1)!);
  const trimmed = (spot: Spot): Spot =>
    isRemembered(spot.attempts[0]!) ? spot : { ...spot, attempts: spot.attempts.filter(isRemembered) };
  return spots.filter(stays).map(trimmed);
}

/** The spots with nothing held against them. Their lines still count as edited. */
export const pardoned = (spots: readonly Spot[]): Spot[] =>
  spots.map(({ start, end, attempts }) => {
    const latest = attempts.at(-1)!;
    const total = { tries: 0, repeats: 0, since: latest.at };
    return { start, end, attempts: [{ ...latest, isTry: false, repeated: false, total }] };
  });

/** A part inherits the longest run of attempts, so one sweep over several finished edits is not many tries at one. */
export function pastOf(part: Part, spots: readonly Spot[]): Past {
  const isPutBack = (spot: Spot): boolean =>
    length(part.to) > 0 &&
    distance(part.from, spot) === 0 &&
    spot.attempts.some(({ removed }) => removed === part.added);
  const [longest] = spots.filter((spot) => replaces(part, spot) || isPutBack(spot)).sort(mostTriedFirst);
  return { attempts: longest?.attempts ?? [], isUndone: longest?.isUndone };
}

/** A gap is replaced by what fills it or widens it. Removing a whole unit next to it is another piece of tidying up. */
export function replaces({ from, to, removesUnit }: Part, spot: Span<'words'>): boolean {
  if (length(spot) > 0) return length(from) > 0 && distance(from, spot) < 0;
  return (
    distance(from, spot) < 0 || (distance(from, spot) === 0 && !removesUnit && (length(from) === 0 || length(to) === 0))
  );
}

/** Adds what is left of the old spots. If there are too many, it keeps the most tried and the latest. */
export function withUntouched(touched: readonly Spot[], spots: readonly Spot[], { parts }: Change): Spot[] {
  const all = [...touched, ...spots.flatMap((spot) => remainsOf(spot, parts))].sort(mostTriedFirst);
  if (all.length <= MAX_SPOTS) return all;
  const rest = all.splice(MAX_SPOTS - ROOM_FOR_NEW_SPOTS).sort((a, b) => latestWrite(b) - latestWrite(a));
  return [...all, ...rest.slice(0, ROOM_FOR_NEW_SPOTS)];
}

export const latestWrite = ({ attempts }: Past): number => attempts.at(-1)!.write;

const mostTriedFirst = (a: Spot, b: Spot): number =>
  b.attempts.at(-1)!.total.tries - a.attempts.at(-1)!.total.tries || b.attempts.length - a.attempts.length;

/** What no part replaced of a spot, at its new place. */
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
