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
  /** Which of the file's versions this is, counted from 0 in order of appearance. */
  readonly version: number;
  /** How many writes the agent had made to the file by then. */
  readonly write: number;
  readonly signals: readonly Signal[];
  /** The agent went back to an earlier version of the whole file. */
  readonly isReturn?: boolean;
  /** A formatter or a hook made it. `fight.ts` has the rule. */
  readonly byTool?: 'surely' | 'maybe';
  /** Set if it took back the write before it. */
  readonly undoing?: Undoing;
  /** It brought back a version, or tried the same lines again. */
  readonly isRetry?: boolean;
  /** The file had only been following other work, so its next loop begins after this write. */
  readonly isPardoned?: boolean;
  /** The agent wrote, and there was nothing new in it. */
  readonly isIdle?: boolean;
  /** Where it landed, in today's line numbers; `undefined` if it could not be compared with the version before. */
  readonly landed?: readonly LineRange[];
  /** It changed more places than `landed` has room for. */
  readonly landedElsewhere?: boolean;
  readonly lineCount?: number;
}

export interface Undoing {
  /** Two undoings with the same key put the same text back. */
  readonly key: string;
  /** The time since the write that it took back. */
  readonly afterMs: number;
  /** It came too soon for the agent to have thought again. */
  readonly isQuick: boolean;
  /** It is known to be a tool's. */
  readonly isOfFight?: boolean;
}

/** A step keeps this many of the places that its write changed. */
const MAX_LANDINGS = 16;

/** The places that a change leaves in the newer version. */
export const landings = ({ hunks, newer }: Change): Pick<Step, 'landed' | 'landedElsewhere'> =>
  capped(hunks.map(({ to }) => toLineRange(to, newer)));

export function followSteps(steps: readonly Step[], change: Change): readonly Step[] {
  if (change.hunks.every(({ from, to }) => from.start === to.start && from.end === to.end)) return steps;
  const follow = (lines: LineRange): LineRange[] => followInPieces(lines, change);
  return steps.map((step) => (step.landed ? { ...step, ...capped(step.landed.flatMap(follow)) } : step));
}

const capped = (landed: LineRange[]): Pick<Step, 'landed' | 'landedElsewhere'> =>
  landed.length > MAX_LANDINGS ? { landed: landed.slice(0, MAX_LANDINGS), landedElsewhere: true } : { landed };
