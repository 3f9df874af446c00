import type { Count } from '../evidence/rule';
import type { LineRange } from '../files/fileRef';
import type { Step } from '../files/step';

// The one count that people and agents read. It is taken from the steps that the timeline draws, so that a user can
// check it, and it is added up as they come, so that it stays true when they have left the timeline.

/** How often the agent wrote in one loop. */
export interface Tally extends Count {
  /** The file's write that the loop begins with, and the latest one that has been looked at. */
  readonly from: number;
  readonly upTo: number;
  /** The writes that are counted and are still on the timeline. */
  readonly counted: readonly number[];
  /** When the first and the last of all counted writes came. */
  readonly firstAt: number;
  readonly lastAt: number;
  /** A write that is not counted may have been one of them, and it will never be known. */
  readonly hasGaps: boolean;
}

export function emptyTally(from: number, hasGaps = false): Tally {
  return { count: 0, from, upTo: from - 1, counted: [], firstAt: Infinity, lastAt: -Infinity, hasGaps };
}

/** Adds the agent's writes that changed `lines` or, with none given, all its writes. A tool's are never added. */
export function tallied(tally: Tally, steps: readonly Step[], lines?: LineRange): Tally {
  const writes = steps.filter(({ author, write }) => author === 'agent' && write >= tally.from);
  if (!writes[0]) return tally;
  const there = writes.filter(({ landed }) => !lines || landed?.some((place) => overlap(place, lines)));
  const added = there.filter(({ byTool, write }) => !byTool && !tally.counted.includes(write));
  // Where a tool is at work, a write that changed nothing may be an edit that was undone before it could be read.
  const hasTool = writes.some(({ byTool }) => byTool === 'surely');
  const isUnplaced = ({ landed, byTool }: Step): boolean =>
    !!lines && !byTool && (!landed || (hasTool && landed.length === 0));
  const hasGaps = tally.hasGaps || writes[0].write > tally.upTo + 1 || writes.some(isUnplaced);
  return {
    count: tally.count + added.length,
    isLowerBound: hasGaps || there.some(({ byTool }) => byTool === 'maybe'),
    from: tally.from,
    upTo: writes.at(-1)!.write,
    counted: [...tally.counted.filter((write) => write >= writes[0]!.write), ...added.map(({ write }) => write)],
    firstAt: Math.min(tally.firstAt, ...added.map(({ at }) => at)),
    lastAt: Math.max(tally.lastAt, ...added.map(({ at }) => at)),
    hasGaps,
  };
}

export const overlap = (one: LineRange, other: LineRange): boolean =>
  one.first <= other.last && other.first <= one.last;
