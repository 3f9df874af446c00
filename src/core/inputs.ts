import type { Settings } from '../settings';
import type { Telling } from './alarms/alarm';
import type { FileRef } from './basics/fileRef';
import type { AgentWrite, Author, Snapshot } from './basics/version';

export type Input =
  | ({ kind: 'write' } & AgentWrite)
  | ({ kind: 'baseline'; author: Author } & Snapshot)
  /** Writes that a flood left unread. They count toward a burst only. */
  | { kind: 'unread'; count: number }
  /** `forget` is for a file that is now ignored, and `unwatch` for one that has left the workspace. */
  | { kind: 'delete' | 'forget' | 'unwatch' | 'mute' | 'unmute'; file: FileRef }
  /** The file is gone, and so is the whole worktree or workspace folder that it lay in. */
  | { kind: 'treeRemoved'; file: FileRef }
  /** The user has taken the agent's edits to the file back. */
  | { kind: 'takenBack'; file: FileRef }
  /** The user has been shown these loops. */
  | { kind: 'seen'; ids: readonly number[] }
  /** The user has said that this is not a loop. */
  | { kind: 'dismiss'; id: number; isFromOtherWindow?: boolean }
  /** A hook has passed a note on to its agent. For a stop, `editing` has the keys of the files that it was at. */
  | { kind: 'told'; id: number; telling: Telling; editing?: readonly string[] }
  /** The hook of an agent that was told of this loop, or stopped for it, has reported another edit. */
  | { kind: 'wentOn'; id: number }
  | { kind: 'settings'; settings: Settings }
  /** `tick` says that the time in `View.changesAt` has come. */
  | { kind: 'reset' | 'tick' };
