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
  /** It came at once after an edit, and laid that out or put it back. One undoing alone may be the agent's. */
  readonly byTool?: 'surely' | 'maybe';
  /** The agent wrote, and there was nothing new in it. */
  readonly isIdle?: boolean;
  /** Where it landed, in today's line numbers; `undefined` if it could not be compared with the version before. */
  readonly landed?: readonly LineRange[];
  readonly lineCount?: number;
}
