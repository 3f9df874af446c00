import type { Signal } from '../events';
import type { Author } from '../version';
import type { LineRange } from './fileRef';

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
