import type { FileRef } from '../basics/fileRef';
import type { Assessment } from '../evidence/judge';
import type { Excuse } from '../evidence/write';
import type { BurstEvent } from '../signals/burst';
import type { RecentWrites } from '../signals/churn';
import type { Signal } from '../signals/signal';

/**
 * One write that tripped at least one signal. It holds all that is said of the write, so no later setting changes that.
 */
export interface FileEvent {
  readonly kind: 'file';
  readonly at: number;
  readonly file: FileRef;
  readonly signals: readonly Signal[];
  readonly writes: RecentWrites;
  readonly assessment: Assessment;
  readonly muted: boolean;
  /** Set if the write looks like a tool's, and so is no evidence of a loop. */
  readonly excuse?: Excuse;
  /** Its signals point to a loop, or the setting `warnOn` takes any signal for one. */
  readonly mayBeLoop: boolean;
}

export type SignalEvent = FileEvent | BurstEvent;
