import type { Signal, SignalEvent } from '../core/types';
import { oneLine } from './escape';
import { burst, happened } from './story';
import { reasons, verdict } from './verdict';

const SIGNALS: Record<Signal, string> = {
  oscillation: 'oscillation',
  churn: 'churn',
  likelyLoop: 'likely loop',
  firstRevert: 'first revert',
};

export function logLine(event: SignalEvent): string {
  if (event.kind === 'burst') return `burst: ${burst(event)}`;
  const { signals, muted, file, assessment } = event;
  const names = signals.map((signal) => SIGNALS[signal]).join(', ') + (muted ? ' (muted)' : '');
  return oneLine(
    `${names}: ${file.label} ${happened(event)}. ${verdict(assessment)}: ${reasons(assessment).join('; ')}.`,
  );
}
