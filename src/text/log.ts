import type { Signal, SignalEvent } from '../core/events';
import type { Telling } from '../core/loops/loopList';
import { oneLine } from './escape';
import { burst, happened, RUNGS } from './story';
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

export const toldLine = ({ agent, rung }: Telling): string => `hook: ${agent} was ${RUNGS[rung]}.`;
