import type { Count } from '../basics/count';
import type { Attempt, Moment } from '../lines/spots';
import type { Copies } from '../work/copies';
import type { Write } from './write';

export type Verdict = 'noSign' | 'thrashing' | 'oscillating' | 'stalled';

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
