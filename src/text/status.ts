import { COMMANDS } from '../commandIds';
import { MAX_LOOPS } from '../core/loops/loopList';
import type { Alert, Loop, View } from '../core/types';
import { inert, markdown } from './escape';
import { fileName, fullName, shortened, treeSuffix } from './names';
import { happened, mainFact, STATES } from './story';
import { reasons, verdict } from './verdict';
import { BUTTONS } from './warnings';
import { count } from './words';

export interface Status {
  readonly text: string;
  /** Markdown. */
  readonly tooltip: string;
  readonly isAlarming: boolean;
}

/** The status bar drops an item that does not fit. */
const MAX_NAME_LENGTH = 60;

const MAX_FILES_IN_TOOLTIP = 5;

export function status(view: View): Status {
  const { settings, alerts, burst, unseen } = view;
  const quiet = (text: string, ...tooltip: string[]): Status => ({
    text,
    tooltip: tooltip.join('\n\n'),
    isAlarming: false,
  });
  if (!settings.enabled)
    return quiet('agent: off', 'ThrashWatch is off. Run **ThrashWatch: Toggle Enabled** to turn it on.');
  const [latest, ...others] = alerts;
  if (!latest && !burst) {
    if (unseen.length === 0) return quiet('$(pulse) agent: calm', 'ThrashWatch sees no loop. Click for recent events.');
    const past = pastLoops(unseen);
    const told = firstFew(unseen, (loop) => ofPastLoop(loop, view));
    return quiet(`$(pulse) agent: calm · ${past}`, `Nothing is looping now. Click to see ${past}.`, ...told);
  }

  const subject = latest
    ? inert(shortened(fileName(latest.file), MAX_NAME_LENGTH) + treeSuffix(latest.file, view)) +
      (others.length > 0 ? ` +${others.length}` : '')
    : 'many files';
  const paragraphs = [
    ...firstFew(alerts, (alert) => ofAlert(alert, view)),
    burst && 'Many files changed at once. On its own, that is not yet a likely loop.',
    unseen.length > 0 && `Click to see ${pastLoops(unseen)} too.`,
    (burst || alerts.some(({ event }) => event)) &&
      `[${BUTTONS.warnLess}](command:${COMMANDS.warnOnLikelyLoops}): only on likely loops.`,
  ];
  return {
    text: `$(warning) agent looping: ${subject}`,
    tooltip: paragraphs.filter(Boolean).join('\n\n'),
    isAlarming: alerts.some(({ loop }) => loop),
  };
}

const pastLoops = (unseen: readonly Loop[]): string =>
  (unseen.length >= MAX_LOOPS ? 'at least ' : '') + count(unseen.length, 'past loop');

function ofAlert({ file, loop, event }: Alert, view: View): string {
  const [told, assessment] = loop
    ? [`: ${mainFact(loop).headline}`, loop.worst]
    : [` ${happened(event)}`, event.assessment];
  const list = reasons(assessment).map((reason) => `- ${reason}`);
  return `**${markdown(fullName(file, view))}**${told}.  \n${verdict(assessment)}:\n\n${list.join('\n')}`;
}

const ofPastLoop = (loop: Loop, view: View): string =>
  `**${markdown(fullName(loop.file, view))}**: ${mainFact(loop).headline}, then ${STATES[loop.state]}.`;

function firstFew<T>(items: readonly T[], tell: (item: T) => string): string[] {
  const unlisted = items.length - MAX_FILES_IN_TOOLTIP;
  return [...items.slice(0, MAX_FILES_IN_TOOLTIP).map(tell), ...(unlisted > 0 ? [`And ${unlisted} more.`] : [])];
}
