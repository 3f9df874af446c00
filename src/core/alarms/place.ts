import type { FileHistory } from '../files/fileHistory';
import type { LineRange } from '../files/fileRef';
import type { Step } from '../files/step';
import { areNear } from '../lines/lineHistory';
import { emptyTally, tallied, type Tally } from './tally';

/** Where a loop is, and how often the agent wrote there. */
export interface Place {
  /** In today's line numbers. For a loop of the whole file, it is only where to open the file. */
  readonly lines?: LineRange;
  /** The agent's writes that changed `lines`. A loop of the whole file has none. */
  readonly changes?: Tally;
}

/** A loop's first lines. Its writes are counted from `since`, and its first attempt was made at `firstAt`. */
export function placeAt(lines: LineRange, history: FileHistory, since: number, firstAt: number): Place {
  return { lines, changes: tallied(tallySince(history, Math.min(since, firstAt), firstAt), history.steps, lines) };
}

/** The lines that all the agent's writes since `since` changed, if there are such lines. */
export function placeOfAll(history: FileHistory, since: number): Place {
  const lines = history.steps.at(-1)!.landed?.[0];
  if (!lines) return {};
  const place = placeAt(lines, history, since, since);
  const placed = history.steps.filter(({ landed }) => landed);
  return place.changes?.count === tallied(tallySince(history, since, since), placed).count ? place : { lines };
}

/** The count must not go down, so a loop moves only to lines that have as many writes, and else widens to take them in. */
export function movedTo(lines: LineRange, old: LineRange, changes: Tally, steps: readonly Step[]): Place {
  const isOld = ({ first, last }: LineRange): boolean => first === old.first && last === old.last;
  const here = tallied(changes, steps, old);
  const there = tallied(emptyTally(changes.from, changes.hasGaps), steps, lines);
  if (!isOld(lines) && there.count >= here.count) return { lines, changes: there };
  const both = { first: Math.min(old.first, lines.first), last: Math.max(old.last, lines.last) };
  if (isOld(both) || !areNear(old, lines)) return { lines: old, changes: here };
  return { lines: both, changes: tallied({ ...here, hasGaps: there.hasGaps }, steps, both) };
}

/** It has gaps if the timeline no longer reaches back to the loop's first attempt. */
function tallySince({ steps, freshAfter }: FileHistory, since: number, firstAt: number): Tally {
  const first = steps.find(({ author, write, at }) => author === 'agent' && write > freshAfter && at >= since);
  const hasLostSome = steps[0]!.at > firstAt && steps[0]!.write > freshAfter + 1;
  return emptyTally((first ?? steps.at(-1)!).write, hasLostSome);
}
