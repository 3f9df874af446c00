import { sum } from './compare';
import { MEMORY_WRITES, type Change } from './spots';

/** One hunk of one write. It is known by its content and its neighbours, so it is found again wherever it has moved. */
export interface Trial {
  readonly write: number;
  readonly at: number;
  /** A hash of the lines before and after it. */
  readonly place: number;
  readonly removed: number;
  readonly added: number;
}

/** A write that lands in more places is a sweep, and no trial of one fix. */
const MAX_HUNKS = 4;

/** A fix stands until its test has run. A mutant or a debug print is out again sooner. */
const MIN_STANDING_MS = 30_000;

/** The trials after a write. They last while the file is written at least once a window, however slow that is. */
export function withTrials(
  trials: readonly Trial[],
  change: Change,
  write: number,
  at: number,
  since: number,
): Trial[] {
  const { older, newer, hunks } = change;
  const kept = (trials.at(-1)?.at ?? at) < since ? [] : trials.filter((each) => write - each.write < MEMORY_WRITES);
  const added = (hunks.length > MAX_HUNKS ? [] : hunks).map(({ from, to }) => ({
    write,
    at,
    place: (newer.text[to.start - 1] ?? 0) ^ ((newer.text[to.end] ?? 0) >>> 1),
    removed: sum(older.text, [from]),
    added: sum(newer.text, [to]),
  }));
  return [...kept, ...added];
}

/** The fixes that were put in and taken out again within two writes, each with the trial that put it in once more. */
export function takenBack(trials: readonly Trial[]): { made: Trial; undone: Trial; redone?: Trial }[] {
  const found: ReturnType<typeof takenBack> = [];
  for (const made of trials) {
    const isKnown = found.some((other) => other.undone.write === made.write && other.undone.place === made.place);
    if (isKnown || found.some((other) => other.made.write === made.write)) continue;
    const later = trials.filter(({ write, place }) => write > made.write && place === made.place);
    const undone = later.find(({ removed, added }) => removed === made.added && added === made.removed);
    if (!undone || undone.write - made.write > 2 || undone.at - made.at < MIN_STANDING_MS) continue;
    const redone = later.findLast(({ removed, added }) => removed === made.removed && added === made.added);
    found.push({ made, undone, redone });
  }
  return found;
}
