import type { Rung, Telling } from '../../core/alarms/alarm';
import type { SignalEvent } from '../../core/files/event';
import type { Signal } from '../../core/signals/signal';
import type { NotCounted } from '../../notCounted';
import { oneLine } from '../escape';
import { burst, happened } from '../story';
import { reasons, verdict } from '../verdict';
import { listed } from '../words';

const SIGNALS: Record<Signal, string> = {
  oscillation: 'oscillation',
  churn: 'churn',
  likelyLoop: 'likely loop',
  suspectedLoop: 'suspected loop',
  firstRevert: 'first revert',
};

export function logLine(event: SignalEvent): string {
  if (event.kind === 'burst') return oneLine(`burst: ${burst(event, listed(event.files.map(({ label }) => label)))}`);
  const { signals, muted, file, assessment } = event;
  const names = signals.map((signal) => SIGNALS[signal]).join(', ') + (muted ? ' (muted)' : '');
  const sum = assessment.evidence.length > 0 ? ` The evidence: ${reasons(assessment).join('; ')}.` : '';
  return oneLine(`${names}: ${file.label} ${happened(event)}. ${verdict(assessment, event.mayBeLoop)}${sum}`);
}

const RUNGS: Record<Rung, string> = { told: 'told about its loop', toldToStop: 'asked to stop', stopped: 'stopped' };

export const toldLine = ({ agent, rung }: Telling): string => `hook: ${agent} was ${RUNGS[rung]}.`;

/** `where` is a file or a surface. The stack stays on the one line, as an error's message may quote a file's name. */
export function bugLine(where: string, error: unknown): string {
  const stack = (error instanceof Error && error.stack) || String(error);
  return oneLine(`A bug in ThrashWatch, with ${where}: ${stack.replace(/\n\s*/g, ' ')}`);
}

const PLAIN_REASONS = {
  binary: 'binary',
  irregular: 'not a regular file',
  attributes: 'only its attributes changed',
  overloaded: 'too many changes at once',
  duplicate: 'the same write again',
  user: 'your own save',
  git: 'written by git',
};

export function whyNotCounted(reason: NotCounted): string {
  switch (reason.kind) {
    case 'builtIn':
      return `ignored by the built-in rule ${reason.rule}`;
    case 'excluded':
      return `ignored by ${reason.rule} in thrashWatch.exclude`;
    case 'gitignored':
      return `ignored by ${reason.rule} in ${reason.file}`;
    case 'tooLarge':
      return `too large (${Math.ceil(reason.bytes / 1024)} KB; see thrashWatch.maxFileSizeKB)`;
    case 'unreadable':
      return `unreadable (${reason.code})`;
    default:
      return PLAIN_REASONS[reason.kind];
  }
}
