import { posix } from 'node:path';
import { filesOf, isOpen, type Alarm, type ListedAlarm } from '../../core/alarms/alarm';
import type { Entry, Listing } from '../../core/surfaces/views';
import { kindOf } from '../../core/work/kinds';
import { inert } from '../escape';
import { fileName, fullName, nameOf, pathOf, treeSuffix, type Workspace } from '../names';
import { burst, loopNews, outlook, stateOf, toldStory } from '../story';
import { ago, capitalised, count, howMany, listed } from '../words';

export interface RowText {
  readonly label: string;
  readonly description: string;
  readonly detail?: string;
}

/** The sections of Show Loop Events, in order. */
export const SECTIONS = {
  looping: { label: 'looping now', icon: 'warning' },
  unseen: { label: 'past loops', icon: 'history' },
  busy: { label: 'busy', icon: 'pulse' },
  earlier: { label: 'earlier', icon: 'history' },
  signals: { label: 'other signals', icon: 'pulse' },
  muted: { label: 'muted', icon: 'bell-slash' },
} as const;

export type Section = keyof typeof SECTIONS;

/** The listing in sections. The `unseen` loops, which the status bar counts, have their own, so no others bury them. */
export function inSections(listing: Listing, unseen: readonly Alarm[]): [Section, Entry][] {
  const { looping, busy, earlier, signals, muted } = listing;
  const ids = new Set(unseen.map(({ id }) => id));
  const isUnseen = ({ alarm }: Entry): boolean => !!alarm && ids.has(alarm.id) && !isOpen(alarm);
  const others = (entries: readonly Entry[]): Entry[] => entries.filter((entry) => !isUnseen(entry));
  const sections: Record<Section, readonly Entry[]> = {
    ...{ looping: others(looping), unseen: [...looping, ...earlier].filter(isUnseen) },
    ...{ busy, earlier: others(earlier), signals, muted },
  };
  return (Object.keys(SECTIONS) as Section[]).flatMap((section) =>
    sections[section].map((entry): [Section, Entry] => [section, entry]),
  );
}

export function row({ file: muted, alarm }: Entry, section: Section, workspace: Workspace, now: number): RowText {
  const file = filesOf(alarm ?? { file: muted })[0]!;
  const folder = (posix.parse(pathOf(file, workspace)).dir + treeSuffix(file, workspace)).trimStart();
  const state = section !== 'muted' && alarm && standingOf(alarm);
  // The editor writes a section's name into its first row.
  const parts = [
    folder,
    state !== SECTIONS[section].label && state,
    alarm && age(alarm.endedAt ?? alarm.activeAt, now),
  ];
  return {
    label: `$(${SECTIONS[section].icon}) ${inert(nameOf(alarm ?? { file }))}`,
    description: inert(parts.filter(Boolean).join(' · ')),
    detail: alarm && factsOf(alarm).join(' · '),
  };
}

export function burstRow(
  { count: bursts, latest }: NonNullable<Listing['bursts']>,
  workspace: Workspace,
  now: number,
): RowText {
  return {
    label: `$(files) ${inert(listed(latest.files.map(fileName))) || 'many files'}`,
    description: `${count(bursts, 'burst')} · ${age(latest.at, now)}`,
    detail: inert(burst(latest, listed(latest.files.map((file) => fullName({ file }, workspace))))),
  };
}

/** An open list is drawn anew whenever a row changes, so its ages go by minutes. */
const age = (at: number, now: number): string =>
  now - at < 60_000 ? 'under a minute ago' : now - at < 120_000 ? '1 minute ago' : ago(at, now - ((now - at) % 60_000));

function standingOf(alarm: ListedAlarm): string {
  const { level, ending, event, file } = alarm;
  if (level === 'likely' || ending === 'dismissed' || (level === 'suspected' && ending)) return stateOf(alarm);
  return event.excuse && kindOf(file) !== 'source' ? 'looks like the output of a tool' : outlook(level !== 'busy');
}

function factsOf(alarm: Alarm): string[] {
  const { level, copies, changes, writes, reverts, churnAlerts, bursts } = alarm;
  const hasCount = [copies, changes, writes].some((each) => each && each.count > 1);
  return [
    ...(hasCount || level === 'likely' ? [capitalised(loopNews(alarm))] : []),
    ...[toldStory(alarm)?.replace(/\.$/, '') ?? []].flat(),
    ...Object.entries({ revert: reverts, 'churn alert': churnAlerts, burst: bursts }).flatMap(([noun, number]) =>
      number?.count ? howMany(number, noun) : [],
    ),
  ];
}
