import { COMMANDS } from '../commandIds';
import type { BurstEvent } from '../core/events';
import type { FileOrSeries } from '../core/loops/episode';
import { MAX_LOOPS, type Loop } from '../core/loops/loopList';
import type { Alert, View } from '../core/views';
import { inert, markdown } from './escape';
import { fileName, fullName, nameOf, shortened, treeSuffix } from './names';
import { burst, loopNews, signalNews, STATES, stopNews, toldStory } from './story';
import { BUTTONS } from './warnings';
import { atLeast, capitalised, clockTime, count, listed } from './words';

export interface Status {
  readonly text: string;
  /** Markdown. */
  readonly tooltip: string;
  readonly isAlarming: boolean;
}

/** What the calm tooltip needs besides the view. */
export interface Surroundings {
  readonly timeOfDayOffsetMs: number;
  readonly connectedAgents: readonly string[];
}

/** The status bar drops an item that does not fit. */
const MAX_NAME_LENGTH = 60;

const MAX_FILES_IN_TOOLTIP = 5;

export function status(view: View, around: Surroundings = { timeOfDayOffsetMs: 0, connectedAgents: [] }): Status {
  const { settings, alerts, stopped, unseen } = view;
  if (!settings.enabled)
    return shown('agent: off', ['ThrashWatch is off. Run **ThrashWatch: Toggle Enabled** to turn it on.']);
  if (stopped.length > 0) {
    const paragraphs = [
      ...firstFew(stopped, (loop) => ofLoop(loop, view)),
      ...ofAlerts(view),
      'Click to see the loop.',
    ];
    return shown(`$(debug-stop) agent stopped: ${named(stopped, view)}`, paragraphs, true);
  }
  if (alerts.length === 0 && !view.burst) return calm(view, around);

  const looping = alerts.filter(({ standing }) => standing !== 'busy');
  const isLooping = looping.length > 0 || view.burst?.standing === 'suspectedLoop';
  const subjects = view.burst
    ? view.burst.event.files.map((file) => ({ file }))
    : (isLooping ? looping : alerts).map((alert) => alert.loop ?? alert);
  const paragraphs = [
    view.burst && `${ofBurst(view.burst.event, view)} On its own, that is not a loop.`,
    ...ofAlerts(view),
    unseen.length > 0 && `Click to see ${pastLoops(unseen)} too.`,
    (view.burst || looping.some(({ event }) => event)) &&
      `[${BUTTONS.warnLess}](command:${COMMANDS.warnOnLikelyLoops}): only on likely loops.`,
  ];
  const subject = subjects.length > 0 ? named(subjects, view) : 'many files';
  const text = `${isLooping ? '$(warning) agent looping' : '$(pulse) agent busy'}: ${subject}`;
  return shown(text, paragraphs, alerts[0]?.standing === 'likelyLoop');
}

function calm(view: View, { timeOfDayOffsetMs, connectedAgents }: Surroundings): Status {
  const { unseen, writesSeen: seen } = view;
  const life = [
    seen
      ? capitalised(
          `${atLeast(seen)}${count(seen.count, 'write')} seen, the last at ${clockTime(seen.at + timeOfDayOffsetMs)}.`,
        )
      : 'No writes seen yet. Yours and git’s are not counted.',
    connectedAgents.length > 0
      ? `Connected: ${listed(connectedAgents)}.`
      : 'No agent is connected, and none needs to be.',
  ].join('  \n');
  if (unseen.length === 0)
    return shown('$(pulse) agent: calm', ['ThrashWatch sees no loop. Click for recent events.', life]);
  const past = pastLoops(unseen);
  const told = firstFew(unseen, (loop) => `${bold(loop, view)} (${STATES[loop.state]}): ${loopNews(loop)}.`);
  return shown(`$(pulse) agent: calm · ${past}`, [`Nothing is looping now. Click to see ${past}.`, ...told, life]);
}

const shown = (text: string, paragraphs: readonly (string | false | undefined)[], isAlarming = false): Status => ({
  text,
  tooltip: paragraphs.filter(Boolean).join('\n\n'),
  isAlarming,
});

/** The first one's name, and how many more there are. */
function named([first, ...others]: readonly FileOrSeries[], view: View): string {
  const name = nameOf(first!, (file) => shortened(fileName(file), MAX_NAME_LENGTH)) + treeSuffix(first!.file, view);
  return inert(others.length > 0 ? `${name} +${others.length}` : name);
}

const pastLoops = (unseen: readonly Loop[]): string =>
  (unseen.length >= MAX_LOOPS ? 'at least ' : '') + count(unseen.length, 'past loop');

const bold = (subject: FileOrSeries, view: View): string => `**${markdown(fullName(subject, view))}**`;

const ofAlerts = (view: View): string[] =>
  firstFew(view.alerts, ({ loop, event }: Alert) =>
    loop ? ofLoop(loop, view) : `${bold(event, view)} ${signalNews(event)}`,
  );

function ofLoop(loop: Loop, view: View): string {
  const told = toldStory(loop);
  const news = loop.isHalted
    ? stopNews(loop, bold(loop, view))
    : `Likely loop in ${bold(loop, view)}: ${loopNews(loop)}.`;
  return told ? `${news} ${told}.` : news;
}

const ofBurst = (event: BurstEvent, view: View): string =>
  burst(event, listed(event.files.map((file) => bold({ file }, view))));

function firstFew<T>(items: readonly T[], tell: (item: T) => string): string[] {
  const unlisted = items.length - MAX_FILES_IN_TOOLTIP;
  return [...items.slice(0, MAX_FILES_IN_TOOLTIP).map(tell), ...(unlisted > 0 ? [`And ${unlisted} more.`] : [])];
}
