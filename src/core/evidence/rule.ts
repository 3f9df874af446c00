import type { Copies } from '../files/copies';
import type { Arrival } from '../files/versionHistory';
import type { Edit } from '../lines/lineHistory';
import type { Attempt, Moment } from '../lines/spots';

export type Verdict = 'noSign' | 'thrashing' | 'oscillating' | 'stalled';

/** Why a write is no evidence: the time moves on, lines pile up, the file follows other work, or a check breaks and mends it. */
export type Excuse = 'clock' | 'log' | 'follower' | 'check';

/** One external write, as far as it bears on the verdict. */
export interface Write extends Arrival, Moment {
  /** The time since the file's write before. */
  readonly gapMs: number;
  /** Missing if its lines could not be compared with those before. */
  readonly edit?: Edit;
  /** Why it is no evidence, if there is a reason. */
  readonly excuse?: Excuse;
}

/** The write left the lines as they were, or only added what the file held already. Trimming a line's end is a change. */
export const changesNothing = ({ is, edit }: Write): boolean =>
  is === 'same' || !!edit?.swells || (is !== 'new' && !!edit?.changesNoLine);

/** It had nothing new in it, and nothing explains why it was made. */
export const isIdle = (write: Write): boolean => changesNothing(write) && !write.excuse;

/** It changed nothing, brought back a version, or tried the same lines again. */
export const isRepeat = (write: Write): boolean =>
  changesNothing(write) || write.is !== 'new' || !!write.edit?.retriesAfter;

/** What the rules are shown. */
export interface Facts {
  /** The latest writes within the oscillation window, oldest first. */
  readonly writes: readonly Write[];
  /** The attempts at the lines with the most evidence, oldest first, if any lines have been tried twice. */
  readonly atSpot: readonly Attempt[];
  /** The idle writes since the file last grew: how many, and the number of the first. */
  readonly idleRun?: { readonly count: number; readonly firstWrite: number };
  /** Set on the first write of a file that is one more copy. */
  readonly copies?: Copies;
}

export interface Count {
  readonly count: number;
  /** The true number may be higher. */
  readonly isLowerBound?: boolean;
}

/** A count of writes, with the times of the first and the last. */
export interface TimedCount extends Count {
  readonly firstAt: number;
  readonly lastAt: number;
}

export interface Finding extends Count {
  /** How often the rule's points are given. `count` says what happened, and this is for the recent part of it. */
  readonly times: number;
  /** What `count` is out of. */
  readonly of?: number;
  /** The writes that it rests on. */
  readonly attempts?: readonly Moment[];
  /** The verdict that it points to. With none, it only adds weight to other findings. */
  readonly shape?: Exclude<Verdict, 'noSign'>;
}

/** One kind of evidence. Each has a file in this folder, and its words in `text/evidence.ts`. */
export interface Rule<Kind extends string> {
  readonly kind: Kind;
  readonly points: number;
  find(facts: Facts): Finding | undefined;
}
