import type { Settings } from '../settings';
import type { SignalEvent } from './events';
import type { Written } from './files/fileHistory';
import type { Standing } from './views';

/** A tool's write, or signals with nothing in them that points to a loop: churn, or going back with no try in it. */
export function isOrdinary({ signals, noise, assessment, edit }: Written): boolean {
  const goesBack = signals.includes('oscillation') || signals.includes('firstRevert');
  if (noise === 'follower' || noise === 'check') return true;
  if (signals.includes('likelyLoop') || (goesBack && edit?.retriesAfter !== 0)) return false;
  return noise !== undefined || assessment.verdict === 'productive';
}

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
