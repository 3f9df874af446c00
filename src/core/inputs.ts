import type { Settings } from '../settings';
import type { Telling } from './alarms/alarm';
import type { FileRef } from './basics/fileRef';
import type { AgentWrite, Author, Snapshot } from './basics/version';

export type Input =
  | ({ kind: 'write' } & AgentWrite)
  /** A version that the agent did not write. */
  | ({ kind: 'baseline'; author: Author } & Snapshot)
  /**
   * Writes that came too fast to be read, as when thousands of files change at once. They count toward a burst only.
   */
  | { kind: 'unread'; count: number }
  /** `forget` is for a file that is now ignored, and `unwatch` is for one that has left the workspace. */
  | { kind: 'delete' | 'forget' | 'unwatch' | 'mute' | 'unmute'; file: FileRef }
  /** The file is gone, and so is the whole worktree or workspace folder that it lay in. */
  | { kind: 'treeRemoved'; file: FileRef }
  /** The user has undone Copilot's edits to the file. */
  | { kind: 'takenBack'; file: FileRef }
  /** The user has been shown these loops. */
  | { kind: 'seen'; ids: readonly number[] }
  /** The user has said that this is not a loop. */
  | { kind: 'dismiss'; id: number; isFromOtherWindow?: boolean }
  /**
   * A hook has passed a message on to its agent. For a stop, `editing` has the keys of the files that the agent has
   * been editing.
   */
  | { kind: 'told'; id: number; telling: Telling; editing?: readonly string[] }
  /** An agent has made another edit after it was told of this loop, or stopped for it. */
  | { kind: 'wentOn'; id: number }
  | { kind: 'settings'; settings: Settings }
  /** `tick` says that the time in `View.changesAt` has come. */
  | { kind: 'reset' | 'tick' };
