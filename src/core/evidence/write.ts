import type { Edit } from '../lines/lineHistory';
import type { Moment } from '../lines/spots';
import type { Arrival } from '../signals/oscillation';

/** Why a write is no evidence of a loop. `excuses/` has the rules. */
export type Excuse = 'clock' | 'log' | 'follower' | 'check';

/** One write of the agent's, with all that bears on whether it is part of a loop. */
export interface Write extends Arrival, Moment {
  /** The time since the file's previous write. */
  readonly gapMs: number;
  /** What it did to the lines. This is missing if they could not be compared, as for a file's first write. */
  readonly edit?: Edit;
  readonly excuse?: Excuse;
}

/**
 * The write left the lines as they were, or only added what the file held already. Trimming a line's end is a change.
 */
export const changesNothing = ({ is, edit }: Write): boolean =>
  is === 'same' || !!edit?.swells || (is !== 'new' && !!edit?.changesNoLine);

/** An idle write has nothing new in it, and no excuse for that. */
export const isIdle = (write: Write): boolean => changesNothing(write) && !write.excuse;

/** A repeat is a write that changes nothing, brings back an earlier version, or tries the same lines again. */
export const isRepeat = (write: Write): boolean =>
  changesNothing(write) || write.is !== 'new' || !!write.edit?.retriesAfter;
