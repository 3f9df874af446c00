import type { Count } from '../basics/count';
import type { Attempt, Moment } from '../lines/spots';
import type { Copies } from '../work/copies';
import type { Write } from './write';

/**
 * The kind of loop. `thrashing` is ever new guesses, `oscillating` is going back and forth, and `stalled` is writing
 * nothing new.
 */
export type Verdict = 'noSign' | 'thrashing' | 'oscillating' | 'stalled';

/** What each kind of evidence is looked for in. */
export interface Facts {
  /** The latest writes within the oscillation window, oldest first. */
  readonly writes: readonly Write[];
  /**
   * The attempts at the spot with the most evidence, the oldest first. It is empty until some spot has had two tries.
   */
  readonly atSpot: readonly Attempt[];
  /** The writes with nothing new in them since the file last grew: how many there were, and the number of the first. */
  readonly idleRun?: { readonly count: number; readonly firstWrite: number };
  /** Set on a new file's first write, if the file is nearly a copy of another new one. */
  readonly copies?: Copies;
}

export interface Finding extends Count {
  /**
   * How many times the rule's points are given. `count` is what the user is told, and may include older writes that
   * give no points.
   */
  readonly times: number;
  /** The whole that `count` is a part of: the 12 in "5 of the last 12 writes". */
  readonly of?: number;
  /** The writes that the finding rests on. */
  readonly attempts?: readonly Moment[];
  /** The kind of loop that the finding points to. A finding without one only adds weight to others. */
  readonly shape?: Exclude<Verdict, 'noSign'>;
}

/** One kind of evidence. Each has a file in this folder, and its words for the user are in `text/evidence.ts`. */
export interface Rule<Kind extends string> {
  readonly kind: Kind;
  readonly points: number;
  find(facts: Facts): Finding | undefined;
}
