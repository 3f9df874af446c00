import type { Settings } from '../settings';
import type { Assessment, Noise, Signal, SignalEvent, Standing } from './types';

/** Churn alone, made by a tool or with nothing in it that points to a loop. */
export const isOrdinary = (signals: readonly Signal[], { verdict }: Assessment, noise?: Noise): boolean =>
  signals.every((signal) => signal === 'churn') && (verdict === 'productive' || noise !== undefined);

/** What the status bar makes of oscillation, churn or a burst. Under `likelyLoop` they are only listed. */
export function standingOf(event: SignalEvent, { warnOn }: Settings): Standing | undefined {
  if (warnOn === 'likelyLoop') return undefined;
  return warnOn === 'suspectedLoop' && (event.kind === 'burst' || event.isOrdinary) ? 'busy' : 'suspectedLoop';
}

/** A busy file gives no warning. A burst does, and says only what happened. */
export function callsForWarning(event: SignalEvent, settings: Settings): boolean {
  const standing = standingOf(event, settings);
  return event.kind === 'burst' ? standing !== undefined : standing === 'suspectedLoop';
}
