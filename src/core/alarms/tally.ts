import type { TimedCount } from '../basics/count';
import type { LineRange } from '../basics/lineRange';
import type { Step } from '../files/step';
import { overlap } from '../lines/places';

// Every number that people and agents read is counted here, from the steps that the timeline draws.

/** A count of some of the agent's writes to a file. */
export interface Tally extends TimedCount {
  /** Counting began at the file's write with this number. */
  readonly from: number;
  /** The numbers of the writes that are counted. */
  readonly counted: readonly number[];
}

/** Says whether a write belongs to a count. A `maybe` is left out, and makes the count say "at least". */
type StepTest = (step: Step) => boolean | 'maybe' | undefined;

const writesFrom = (steps: readonly Step[], from: number): Step[] =>
  steps.filter(({ author, write }) => author === 'agent' && write >= from);

/** Whether any write from the one with this number on is no longer among the steps. A count then says "at least". */
export const hasLostWrites = (steps: readonly Step[], from: number): boolean =>
  writesFrom(steps, from).length < steps.at(-1)!.write - from + 1;

/** Counts the agent's writes that pass the test. A tool's writes are never counted. */
export function tally(steps: readonly Step[], from: number, test: StepTest = () => true): Tally {
  const possible = writesFrom(steps, from).filter((step) => step.byTool !== 'surely' && test(step));
  const sure = possible.filter((step) => !step.byTool && test(step) === true);
  return {
    from,
    count: sure.length,
    isLowerBound: hasLostWrites(steps, from) || sure.length < possible.length,
    counted: sure.map(({ write }) => write),
    firstAt: sure[0]?.at ?? 0,
    lastAt: sure.at(-1)?.at ?? 0,
  };
}

/** Counts the agent's writes that changed these lines. */
export function tallyAt(steps: readonly Step[], from: number, lines: LineRange): Tally {
  // If a version could not be compared with the one before it, it is not known which of today's lines it and all
  // earlier writes changed.
  const unplaced = new Set(steps.slice(0, steps.findLastIndex(({ landed }) => !landed) + 1));
  // Where a tool is at work, a write that changed nothing may be an edit that was undone before it could be read.
  const hasTool = steps.some(({ byTool, write }) => byTool === 'surely' && write >= from);
  return tally(steps, from, (step) => {
    const { landed = [], landedElsewhere } = step;
    if (unplaced.has(step)) return 'maybe';
    if (landed.some((place) => overlap(place, lines))) return true;
    return (landedElsewhere || (hasTool && landed.length === 0)) && 'maybe';
  });
}
