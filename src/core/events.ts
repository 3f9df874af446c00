import type { Assessment } from './evidence/judge';
import type { Excuse, TimedCount } from './evidence/rule';
import type { FileRef } from './files/fileRef';

/**
 * `firstRevert` is a first return to a baseline: it is listed, and never trips. `suspectedLoop` is for attempts that
 * come too slowly to be churn.
 */
export type Signal = 'oscillation' | 'churn' | 'likelyLoop' | 'suspectedLoop' | 'firstRevert';

/** What signals amount to, the gravest first. The first two are called looping. */
export const LEVELS = ['likely', 'suspected', 'busy'] as const;
export type Level = (typeof LEVELS)[number];

/** One write that gave at least one signal. It holds all that is said of it, so no later setting can change that. */
export interface FileEvent {
  readonly kind: 'file';
  readonly at: number;
  readonly file: FileRef;
  readonly signals: readonly Signal[];
  /** The file's writes in the churn window. */
  readonly writes: TimedCount & { readonly windowMs: number };
  readonly assessment: Assessment;
  readonly muted: boolean;
  /** Set if the write was a tool's. */
  readonly excuse?: Excuse;
  /** Its signals point to a loop, or `warnOn` takes any signal for one. */
  readonly mayBeLoop: boolean;
}

export interface BurstEvent {
  readonly kind: 'burst';
  readonly at: number;
  /** The writes of the minute up to `at`. More may have followed. */
  readonly writes: number;
  /** The few files that made nearly all of them. It is empty for a burst of many files. */
  readonly files: readonly FileRef[];
}

export type SignalEvent = FileEvent | BurstEvent;
