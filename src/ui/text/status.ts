import type { View } from '../../core/types';
import { COMMANDS } from '../commandIds';
import { inert, markdown } from './escape';
import { capitalised, fileName, happened, reasons, verdict } from './words';

export interface Status {
  readonly text: string;
  /** Markdown. */
  readonly tooltip: string;
  readonly isAlarming: boolean;
}

const MAX_NAME_LENGTH = 60;
const MAX_FILES_IN_TOOLTIP = 5;

export function status({ settings, looping, burst }: View): Status {
  const quiet = (text: string, tooltip: string): Status => ({ text, tooltip, isAlarming: false });
  if (!settings.enabled)
    return quiet('agent: off', 'ThrashWatch is off. Run **ThrashWatch: Toggle Enabled** to turn it on.');
  const [latest, ...others] = looping;
  if (!latest && !burst) return quiet('$(pulse) agent: calm', 'ThrashWatch sees no loop. Click for recent events.');

  const subject = latest
    ? inert(shortened(fileName(latest.file))) + (others.length > 0 ? ` +${others.length}` : '')
    : 'many files';
  const unlisted = looping.length - MAX_FILES_IN_TOOLTIP;
  const paragraphs = [
    ...looping.slice(0, MAX_FILES_IN_TOOLTIP).flatMap((event) => [
      `**${markdown(event.file.label)}** ${happened(event, settings)}.  \n${capitalised(verdict(event.assessment))}:`,
      reasons(event.assessment)
        .map((reason) => `- ${reason}`)
        .join('\n'),
    ]),
    unlisted > 0 && `And ${unlisted} more.`,
    burst &&
      `Many files changed at once: ${settings.burstThreshold} or more writes within a minute. On its own, that is not yet a likely loop.`,
    settings.warnOn === 'anySignal' &&
      (burst || looping.some(({ assessment }) => !assessment.likelyLoop)) &&
      `[Only warn on likely loops](command:${COMMANDS.warnOnLikelyLoops})`,
  ];
  return {
    text: `$(warning) agent looping: ${subject}`,
    tooltip: paragraphs.filter(Boolean).join('\n\n'),
    isAlarming: looping.some(({ assessment }) => assessment.likelyLoop),
  };
}

/** The status bar drops an item that does not fit. */
function shortened(name: string): string {
  const characters = [...name];
  return characters.length > MAX_NAME_LENGTH
    ? `${characters.slice(0, MAX_NAME_LENGTH - 13).join('')}…${characters.slice(-12).join('')}`
    : name;
}
