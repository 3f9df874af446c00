import { COMMANDS } from '../../commandIds';
import type { Alarm, FileOrSeries, ListedAlarm } from '../../core/alarms/alarm';
import { MAX_ALARMS } from '../../core/alarms/alarmList';
import { BURST_ID } from '../../core/signals/burst';
import type { Level } from '../../core/signals/signal';
import type { View } from '../../core/surfaces/views';
import { inert, markdown } from '../escape';
import { fileName, fullName, nameOf, shortened, treeSuffix } from '../names';
import { burst, loopNews, news, stateOf, toldStory, weakOutlook } from '../story';
import { capitalised, clockTime, count, howMany, listed } from '../words';
import { inTooltip, type Connected } from './connecting';
import { BUTTONS } from './warnings';

export interface Status {
  readonly text: string;
  /** Markdown. */
  readonly tooltip: string;
  readonly isAlarming: boolean;
}

/** What the calm tooltip needs besides the view. */
export interface Surroundings {
  readonly timeOfDayOffsetMs: number;
  readonly connectedAgents: readonly Connected[];
}

/** The status bar drops an item that does not fit. */
const MAX_NAME_LENGTH = 60;

const ICONS = { stopped: 'debug-stop', looping: 'warning', busy: 'pulse' };

const MAX_FILES_IN_TOOLTIP = 5;

export function status(view: View, around: Surroundings = { timeOfDayOffsetMs: 0, connectedAgents: [] }): Status {
  const { settings, alarms, unseen } = view;
  if (!settings.enabled)
    return shown('agent: off', ['ThrashWatch is off. Run **ThrashWatch: Toggle Enabled** to turn it on.']);
  if (alarms.length === 0 && !view.burst) return calm(view, around);

  const wordOf = ({ level, state }: { level: Level; state?: Alarm['state'] }): keyof typeof ICONS =>
    state === 'halted' ? 'stopped' : level === 'busy' ? 'busy' : 'looping';
  const word = wordOf(view.burst ?? alarms[0]!);
  const subjects =
    view.burst?.event.files.map((file) => ({ file })) ?? alarms.filter((alarm) => wordOf(alarm) === word);
  const past = unseen.filter(({ state }) => state !== 'halted');
  const paragraphs = [
    ofBurst(view),
    ...firstFew(alarms, (alarm) => ofAlarm(alarm, view)),
    ...around.connectedAgents.filter(({ heardAt }) => heardAt === undefined).map(inTooltip),
    past.length > 0
      ? `Click for the list, which also has ${pastLoops(past)}.`
      : word === 'stopped' && 'Click to see the loop.',
    (view.burst || alarms.some(({ level }) => level === 'suspected')) &&
      `[${BUTTONS.warnLess}](command:${COMMANDS.warnOnLikelyLoops}) turns off all warnings except those of likely loops.`,
  ];
  const subject = subjects.length > 0 ? named(subjects, view) : 'many files';
  const looping = word === 'stopped' ? alarms.filter((alarm) => wordOf(alarm) === 'looping') : [];
  const besides =
    looping.length > 0
      ? ` · looping: ${named(looping, view)}`
      : word === 'busy' && past.length > 0
        ? ` · ${pastLoops(past)}`
        : '';
  return shown(`$(${ICONS[word]}) agent ${word}: ${subject}${besides}`, paragraphs, alarms[0]?.level === 'likely');
}

function calm(view: View, { timeOfDayOffsetMs, connectedAgents }: Surroundings): Status {
  const { unseen, writesSeen: seen } = view;
  const life = [
    seen
      ? capitalised(`${howMany(seen, 'write')} seen, the last at ${clockTime(seen.at + timeOfDayOffsetMs)}.`)
      : 'No writes seen yet. Your own saves and git’s writes are not counted.',
    ...connectedAgents.map(inTooltip),
  ].join('  \n');
  if (unseen.length === 0)
    return shown('$(pulse) agent: calm', ['ThrashWatch sees no loop. Click for recent events.', life]);
  const past = pastLoops(unseen);
  const told = firstFew(unseen, (loop) => `${bold(loop, view)} (${stateOf(loop)}): ${loopNews(loop)}.`);
  return shown(`$(pulse) agent: calm · ${past}`, [`Nothing is looping now. Click to see ${past}.`, ...told, life]);
}

const shown = (text: string, paragraphs: readonly (string | false | undefined)[], isAlarming = false): Status => ({
  text,
  tooltip: paragraphs.filter(Boolean).join('\n\n'),
  isAlarming,
});

/** The first one's name, and how many other files there are. */
function named(all: readonly FileOrSeries[], view: View): string {
  const [first, others] = [all[0], new Set(all.map(({ file }) => file.key)).size - 1];
  const name = nameOf(first!, (file) => shortened(fileName(file), MAX_NAME_LENGTH)) + treeSuffix(first!.file, view);
  return inert(others > 0 ? `${name} +${others}` : name);
}

const pastLoops = (unseen: readonly Alarm[]): string =>
  (unseen.length >= MAX_ALARMS ? 'at least ' : '') + count(unseen.length, 'past loop');

const bold = (subject: FileOrSeries, view: View): string => `**${markdown(fullName(subject, view))}**`;

const dismissLink = (id: number): string =>
  `  \n[${BUTTONS.dismiss}](command:${COMMANDS.notALoop}?${encodeURIComponent(`[${id}]`)})`;

function ofAlarm(alarm: ListedAlarm, view: View): string {
  const told = toldStory(alarm);
  return (
    news(alarm, bold(alarm, view)) + (told ? ` ${told}` : '') + (alarm.level === 'busy' ? '' : dismissLink(alarm.id))
  );
}

function ofBurst(view: View): string | undefined {
  if (!view.burst) return undefined;
  const { event, level } = view.burst;
  const said = burst(event, listed(event.files.map((file) => bold({ file }, view))));
  return level === 'busy'
    ? `${said} On its own, that is not a loop.`
    : `${said} ${weakOutlook(true)}${dismissLink(BURST_ID)}`;
}

function firstFew<T>(items: readonly T[], tell: (item: T) => string): string[] {
  const unlisted = items.length - MAX_FILES_IN_TOOLTIP;
  return [...items.slice(0, MAX_FILES_IN_TOOLTIP).map(tell), ...(unlisted > 0 ? [`And ${unlisted} more.`] : [])];
}
