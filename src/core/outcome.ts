import type { ListedAlarm } from './alarms/alarm';
import type { BurstEvent, SignalEvent } from './events';
import type { FileRef } from './files/fileRef';

/** Likely loops never share a warning with weaker signals, nor with the loops of another working tree. */
export interface Warning {
  readonly kind: 'likely' | 'weak' | 'stop';
  readonly alarms: readonly ListedAlarm[];
  /** The files that the agent goes back and forth with, and that are not likely loops yet. */
  readonly inTurnWith?: readonly FileRef[];
  readonly burst?: BurstEvent;
}

export interface Outcome {
  /** Whether the input trips under `warnOn`, before any throttle. */
  readonly tripped: boolean;
  readonly events: readonly SignalEvent[];
  /** The warnings that are now due. */
  readonly warnings?: readonly Warning[];
  /** The input repeated a write that is already counted. */
  readonly duplicate?: boolean;
}
