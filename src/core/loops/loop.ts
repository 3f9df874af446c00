import type { Episode } from './episode';

/** `unwatched` is for a loop that was going on when ThrashWatch was turned off. */
export type LoopState = 'looping' | 'movedOn' | 'wentQuiet' | 'deleted' | 'unwatched';

/** What a connected agent can hear of its loop, from the mildest to the firmest. */
export type Rung = 'told' | 'toldToStop' | 'stopped';

export interface Telling {
  readonly agent: string;
  readonly rung: Rung;
  readonly timeOfDay: number;
  /** The loop's `likelyWrites` at that time. */
  readonly likelyWrites: number;
}

/** An episode that became a likely loop. */
export interface Loop extends Episode {
  readonly id: number;
  readonly state: LoopState;
  /** The user has been shown it since it ended. */
  readonly isSeen: boolean;
  /** The agent's latest attempt has not been replaced by the user or by git. */
  readonly isOnDisk: boolean;
  /** How many of the agent's writes gave the signal of a likely loop. */
  readonly likelyWrites: number;
  /** The latest few, the oldest first. */
  readonly tellings: readonly Telling[];
}
