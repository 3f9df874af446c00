import type { Settings } from '../settings';
import type { SignalEvent } from './events';
import type { Written } from './files/fileHistory';
import type { Standing } from './views';

/** A repeat that other work excuses, or churn alone that a tool made or that has nothing in it that points to a loop. */
export const isOrdinary = ({ signals, noise, assessment }: Written): boolean =>
  noise === 'follower' ||
  (signals.every((signal) => signal === 'churn') && (noise !== undefined || assessment.verdict === 'productive'));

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
