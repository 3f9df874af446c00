import { COMMANDS } from '../commandIds';
import { MAX_LOOPS, type Loop } from '../core/loops/loopList';
import type { Alert, View } from '../core/views';
import { inert, markdown } from './escape';
import { fileName, fullName, shortened, treeSuffix } from './names';
import { happened, mainFact, NOISES, ORDINARY, STATES, toldStory } from './story';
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
  const { settings, alerts, burst, stopped, unseen } = view;
  if (!settings.enabled)
    return shown('agent: off', ['ThrashWatch is off. Run **ThrashWatch: Toggle Enabled** to turn it on.']);
  if (stopped.length > 0) {
    const told = firstFew(
      stopped,
      (loop) => `**${markdown(fullName(loop.file, view))}**: ${mainFact(loop).headline}. ${toldStory(loop)}.`,
    );
    return shown(`$(debug-stop) agent stopped: ${named(stopped, view)}`, [...told, 'Click to see the loop.'], true);
  }
  if (alerts.length === 0 && !burst) {
    if (unseen.length === 0)
      return shown('$(pulse) agent: calm', ['ThrashWatch sees no loop. Click for recent events.']);
    const past = pastLoops(unseen);
    const told = firstFew(unseen, (loop) => ofPastLoop(loop, view));
    return shown(`$(pulse) agent: calm · ${past}`, [`Nothing is looping now. Click to see ${past}.`, ...told]);
  }

  const looping = alerts.filter(({ standing }) => standing !== 'busy');
  const busy = alerts.filter(({ standing }) => standing === 'busy');
  const isLooping = looping.length > 0 || burst === 'suspectedLoop';
  const subject = looping.length > 0 ? named(looping, view) : burst ? 'many files' : named(busy, view);
  const paragraphs = [
    ...firstFew([...looping, ...busy], (alert) => ofAlert(alert, view)),
    burst && 'Many files changed at once. On its own, that is not a loop.',
    unseen.length > 0 && `Click to see ${pastLoops(unseen)} too.`,
    (burst || looping.some(({ event }) => event)) &&
      `[${BUTTONS.warnLess}](command:${COMMANDS.warnOnLikelyLoops}): only on likely loops.`,
  ];
  const text = `${isLooping ? '$(warning) agent looping' : '$(pulse) agent busy'}: ${subject}`;
  return shown(
    text,
    paragraphs,
    looping.some(({ loop }) => loop),
  );
}

const shown = (text: string, paragraphs: readonly (string | false | undefined)[], isAlarming = false): Status => ({
  text,
  tooltip: paragraphs.filter(Boolean).join('\n\n'),
  isAlarming,
});

/** The first file's name, and how many more there are. */
function named([first, ...others]: readonly (Alert | Loop)[], view: View): string {
  const name = inert(shortened(fileName(first!.file), MAX_NAME_LENGTH) + treeSuffix(first!.file, view));
  return others.length > 0 ? `${name} +${others.length}` : name;
}

const pastLoops = (unseen: readonly Loop[]): string =>
  (unseen.length >= MAX_LOOPS ? 'at least ' : '') + count(unseen.length, 'past loop');

function ofAlert({ file, loop, event, standing }: Alert, view: View): string {
  if (event && standing === 'busy')
    return `**${markdown(fullName(file, view))}** ${happened(event)}. ${event.noise ? NOISES[event.noise] : ORDINARY}`;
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
