import type { SignalEvent } from './files/event';
import type { Warning } from './surfaces/views';

export interface Outcome {
  /** Whether the input deserves a warning under the setting `warnOn`, even if its file has only just had one. */
  readonly tripped: boolean;
  readonly events: readonly SignalEvent[];
  /** The warnings that are now due. */
  readonly warnings?: readonly Warning[];
  /** The input repeated a write that is already counted. */
  readonly duplicate?: boolean;
}
