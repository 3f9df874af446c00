import type { LineRange } from '../basics/lineRange';
import type { Author } from '../basics/version';
import type { Change } from '../lines/change';
import { followInPieces } from '../lines/follow';
import { toLineRange } from '../lines/places';
import type { Signal } from '../signals/signal';

/** One entry in a file's timeline. */
export interface Step {
  readonly at: number;
  readonly author: Author | 'agent';
  /** Which of the file's versions this is. They are numbered from 0 as they first appear. */
  readonly version: number;
  /** How many writes the agent had made to the file by then. */
  readonly write: number;
  readonly signals: readonly Signal[];
  /** The agent went back to an earlier version of the whole file. */
  readonly isReturn?: boolean;
  /** The write was a formatter's or a hook's, and not the agent's. `fight.ts` has the rule. */
  readonly byTool?: 'surely' | 'maybe';
  /** Set if the write undid the one before it. */
  readonly undoing?: Undoing;
  /** The write brought back an earlier version, or tried the same lines again. */
  readonly isRetry?: boolean;
  /** The file's earlier tries were forgotten at this write, so its next loop is counted from after it. */
  readonly isPardoned?: boolean;
  /** The write had nothing new in it. */
  readonly isIdle?: boolean;
  /**
   * The lines that the write changed, by the numbers that they have now. This is missing if the version could not be
   * compared with the one before.
   */
  readonly landed?: readonly LineRange[];
  /** The write changed more places than `landed` has room for. */
  readonly landedElsewhere?: boolean;
  readonly lineCount?: number;
}

export interface Undoing {
  /** Two undoings with the same key put the same text back. */
  readonly key: string;
  /** The time since the write that it took back. */
  readonly afterMs: number;
  /** The undoing came too soon for the agent to have thought again. */
  readonly isQuick: boolean;
  /** The undoing is known to be a tool's. */
  readonly isOfFight?: boolean;
}

/** A step keeps this many of the places that its write changed. */
const MAX_LANDINGS = 16;

/** The places that a change has touched, in the newer version's line numbers. */
export const landings = ({ hunks, newer }: Change): Pick<Step, 'landed' | 'landedElsewhere'> =>
  capped(hunks.map(({ to }) => toLineRange(to, newer)));

export function followSteps(steps: readonly Step[], change: Change): readonly Step[] {
  if (change.hunks.every(({ from, to }) => from.start === to.start && from.end === to.end)) return steps;
  const follow = (lines: LineRange): LineRange[] => followInPieces(lines, change);
  return steps.map((step) => (step.landed ? { ...step, ...capped(step.landed.flatMap(follow)) } : step));
}

const capped = (landed: LineRange[]): Pick<Step, 'landed' | 'landedElsewhere'> =>
  landed.length > MAX_LANDINGS ? { landed: landed.slice(0, MAX_LANDINGS), landedElsewhere: true } : { landed };
