import type { Settings } from '../settings';
import type { Telling } from './alarms/alarm';
import type { FileRef } from './files/fileRef';
import type { AgentWrite, Author, Snapshot } from './version';

export type Input =
  | ({ kind: 'write' } & AgentWrite)
  | ({ kind: 'baseline'; author: Author } & Snapshot)
  /** Writes that a flood left unread. They count toward a burst only. */
  | { kind: 'unread'; count: number }
  /** `forget` is for a file that is now ignored, and `unwatch` for one that has left the workspace. */
  | { kind: 'delete' | 'forget' | 'unwatch' | 'mute' | 'unmute'; file: FileRef }
  /** The user has been shown these loops. */
  | { kind: 'seen'; ids: readonly number[] }
  /** The user has said that this is not a loop. */
  | { kind: 'dismiss'; id: number; isFromOtherWindow?: boolean }
  /** A hook has passed a note on to its agent. */
  | { kind: 'told'; id: number; telling: Telling }
  /** The agent that was stopped in this loop has edited again. `key` is the loop's file, if the edit was there. */
  | { kind: 'wentOn'; id: number; key?: string }
  | { kind: 'settings'; settings: Settings }
  /** `tick` says that the time in `View.changesAt` has come. */
  | { kind: 'reset' | 'tick' };
