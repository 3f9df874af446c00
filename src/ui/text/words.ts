import type { Assessment, BurstEvent, Evidence, FileEvent, FileRef, LineRange, Step } from '../../core/types';
import { churnWindowMs, type Settings } from '../../settings';

export const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? '' : 's'}`;

export const times = (n: number): string => ['once', 'twice'][n - 1] ?? `${n} times`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const lines = ({ first, last }: LineRange): string =>
  first === last ? `line ${first}` : `lines ${first}–${last}`;

export const fileName = ({ relative }: FileRef): string => relative.slice(relative.lastIndexOf('/') + 1);

export function duration(ms: number): string {
  const seconds = Math.max(1, Math.round(ms / 1000));
  if (seconds < 120) return count(seconds, 'second');
  return seconds < 7200 ? count(Math.round(seconds / 60), 'minute') : count(Math.round(seconds / 3600), 'hour');
}

/** A, B, … Z, AA, AB, … */
export function letter(version: number): string {
  return (version < 26 ? '' : letter(Math.floor(version / 26) - 1)) + String.fromCharCode(65 + (version % 26));
}

export const sequence = (steps: readonly Step[]): string => steps.map(({ version }) => letter(version)).join(' → ');

/** The earlier step whose version this one brings back, if it does. */
export function returnsTo(steps: readonly Step[], index: number): number | undefined {
  const earlier = steps.findLastIndex((step, i) => i < index && step.version === steps[index]?.version);
  return earlier >= 0 && earlier < index - 1 ? earlier : undefined;
}

export function reason(evidence: Evidence): string {
  const n = evidence.count;
  switch (evidence.kind) {
    case 'rewritten':
      return `${lines(evidence.lines)} rewritten ${times(n)}`;
    case 'repeatedEdit':
      return `an earlier edit to ${lines(evidence.lines)} repeated ${times(n)}`;
    case 'cycle':
      return `the same version came back ${times(n)}`;
    case 'stalled':
      return `${count(n, 'write')} added nothing new`;
    case 'circling':
      return `${n} of the last ${evidence.of} writes stayed where it had already been edited`;
    case 'undoing':
      return `${n} of the last ${evidence.of} writes put lines back or added no new one`;
    case 'movedOn':
      return `${count(n, 'new edit')} elsewhere in the file since`;
    case 'workElsewhere':
      return `${count(n, 'new edit')} in other files since`;
    case 'tooEarly':
      return `only ${count(n, 'write')} so far`;
  }
}

export const standing = ({ likelyLoop }: Assessment): string => (likelyLoop ? 'likely loop' : 'not yet a likely loop');

export const verdict = (assessment: Assessment): string =>
  `${assessment.verdict}, confidence ${assessment.confidence}, ${standing(assessment)}`;

export const NO_REASONS = 'no lines were rewritten or came back';

export const reasons = ({ evidence }: Assessment): string[] =>
  evidence.length > 0 ? evidence.map(reason) : [NO_REASONS];

export const judgement = (assessment: Assessment): string =>
  `${capitalised(verdict(assessment))}: ${reasons(assessment).join('; ')}.`;

/** What happened, to follow the file's name. */
export function happened({ signals, writes }: FileEvent, settings: Settings): string {
  const clauses = [
    signals.includes('oscillation') && 'went back to an earlier version',
    signals.includes('firstRevert') && 'went back to its version from before the agent',
    signals.includes('churn') && `was written ${writes} times within ${duration(churnWindowMs(settings))}`,
  ].filter(Boolean);
  return clauses.join(' and ') || 'keeps changing without progress';
}

export const burst = ({ writes }: BurstEvent): string =>
  `Many files changed at once: ${count(writes, 'write')} within a minute.`;
