import type { Edit } from '../lines/lineHistory';
import type { Moment } from '../lines/spots';
import type { Arrival } from '../signals/oscillation';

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
