import type { Copies } from '../files/copies';
import type { Arrival } from '../files/versionHistory';
import type { Edit } from '../lines/lineHistory';
import type { Attempt, Moment } from '../lines/spots';

export type Verdict = 'noSign' | 'thrashing' | 'oscillating' | 'stalled';

/** One external write, as far as it bears on the verdict. */
export interface Write extends Arrival {
  /** Its place among the file's writes, counted from 1. */
  readonly write: number;
  readonly at: number;
  /** The time since the file's write before. */
  readonly gapMs: number;
  /** Missing if its lines could not be compared with those before. */
  readonly edit?: Edit;
  /** It had nothing new in it, and nothing explains why it was made. */
  readonly isIdle: boolean;
  /** The idle writes since the file last grew, this one included. */
  readonly idleRun: number;
}

/** What the rules are shown. */
export interface Facts {
  /** The latest writes within the oscillation window, oldest first. */
  readonly writes: readonly Write[];
  /** The attempts at the lines with the most evidence, oldest first, if any lines have been tried twice. */
  readonly atSpot: readonly Attempt[];
  /** Set on the first write of a file that is one more copy. */
  readonly copies?: Copies;
}

export interface Count {
  readonly count: number;
  /** The true number may be higher. */
  readonly isLowerBound?: boolean;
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
