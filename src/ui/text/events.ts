import type { FileEvent, FileRef, FileSummary, LoopEvent, Signal } from '../../core/types';
import type { Settings } from '../../settings';
import { inert, oneLine } from './escape';
import { burst, count, duration, happened, judgement, reasons, verdict } from './words';

export const BUTTONS = {
  details: 'Show details',
  mute: 'Mute for this file',
  likelyOnly: 'Only warn on likely loops',
  editorAgents: 'Watch editor agents',
};

export interface Warning {
  readonly message: string;
  readonly buttons: readonly string[];
  /** Set when the warning is about one file alone. */
  readonly file?: FileRef;
}

const MAX_FILES_IN_WARNING = 3;

const SIGNALS: Record<Signal, string> = {
  oscillation: 'oscillation',
  churn: 'churn',
  likelyLoop: 'likely loop',
  firstRevert: 'first revert',
};

export function warning(events: readonly LoopEvent[], settings: Settings): Warning {
  const files = events.filter((event) => event.kind === 'file');
  const [only] = files;
  if (only && events.length === 1) {
    const buttons = [BUTTONS.details, BUTTONS.mute, ...(only.assessment.likelyLoop ? [] : [BUTTONS.likelyOnly])];
    return { message: inert(story(only, settings)), buttons, file: only.file };
  }
  const named = files
    .sort((a, b) => b.assessment.confidence - a.assessment.confidence)
    .slice(0, MAX_FILES_IN_WARNING)
    .map(
      (event) =>
        `${event.file.label} ${happened(event, settings)} (${verdict(event.assessment)}: ${reasons(event.assessment)[0]}).`,
    );
  const sentences = [
    ...(files.length > 1 ? [`An agent may be looping in ${files.length} files.`] : []),
    ...named,
    ...(files.length > named.length ? [`And ${files.length - named.length} more.`] : []),
    ...events.filter((event) => event.kind === 'burst').map(burst),
  ];
  return { message: inert(sentences.join(' ')), buttons: [BUTTONS.details] };
}

export function editorAgentOffer(file: FileRef): string {
  return inert(
    `${file.label} keeps being saved with no one typing. ThrashWatch takes saves for your own, so it cannot see an agent that edits through the editor.`,
  );
}

export function logLine(event: LoopEvent, settings: Settings): string {
  if (event.kind === 'burst') return `burst: ${burst(event)}`;
  return oneLine(
    `${event.signals.map((signal) => SIGNALS[signal]).join(', ')}${event.muted ? ' (muted)' : ''}: ${story(event, settings)}`,
  );
}

/** Agents read this, so it says what to do instead of what to fix. */
export function problem({ assessment }: FileEvent): string {
  return `${judgement(assessment)} This is not a fault in the code, and another edit will not clear it: stop, name the blocker, then try something different or ask the user.`;
}

export function row(summary: FileSummary, now: number): { label: string; description: string; detail?: string } {
  const { file, reverts, churnAlerts, bursts, lastAt, assessment, muted } = summary;
  const counts =
    lastAt === undefined
      ? []
      : [count(reverts, 'revert'), count(churnAlerts, 'churn alert'), count(bursts, 'burst'), ago(lastAt, now)];
  const icon = muted ? 'bell-slash' : assessment?.likelyLoop ? 'warning' : 'history';
  return {
    label: `$(${icon}) ${inert(file.label)}`,
    description: [...(muted ? ['muted'] : []), ...counts].join(' · '),
    detail: assessment && judgement(assessment),
  };
}

export const ago = (at: number, now: number): string => `${duration(now - at)} ago`;

const story = (event: FileEvent, settings: Settings): string =>
  `${event.file.label} ${happened(event, settings)}. ${judgement(event.assessment)}`;
