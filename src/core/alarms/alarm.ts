import type { Settings } from '../../settings';
import type { FileRef } from '../basics/fileRef';
import type { FileEvent } from '../files/event';
import type { Level } from '../signals/signal';
import type { Copies } from '../work/copies';
import type { Counts } from './counts';

/** The endings after which a file starts afresh. `dismissed` is "Not a loop", and `takenBack` is the user's Undo. */
export type FreshStart = 'dismissed' | 'stopped' | 'takenBack' | 'conflict';

/** `unwatched` is for ThrashWatch turned off or the folder closed. */
export type Ending = FreshStart | 'movedOn' | 'wentQuiet' | 'deleted' | 'treeRemoved' | 'unwatched';

/** What a connected agent can hear of its loop, from the mildest to the firmest. */
export type Rung = 'told' | 'toldToStop' | 'stopped';

export interface Telling {
  readonly agent: string;
  readonly rung: Rung;
  readonly timeOfDay: number;
}

/** What an alarm holds in every state. */
export interface AlarmBase extends Counts {
  readonly id: number;
  readonly level: Level;
  /** When a write last kept it going, and when it became a likely loop. */
  readonly activeAt: number;
  readonly likelyAt?: number;
  /** The new edits in its working tree since `activeAt`. */
  readonly newEdits: number;
  /** The agent's latest attempt has not been replaced by the user or by git. */
  readonly isOnDisk: boolean;
  /** The latest few, the oldest first. */
  readonly tellings: readonly Telling[];
  /** The edits in this loop that the agent's hook has reported since the latest telling. */
  readonly editsSinceTold: number;
  /** How many bursts wrote its file, and when the last was. */
  readonly bursts?: { readonly count: number; readonly at: number };
  /** The keys of its copies that have been deleted since `activeAt`. */
  readonly gone: readonly string[];
  /** The history that its writes are numbered by and, for a series of copies, its first file. */
  readonly owners: readonly object[];
}

type Open = { readonly ending?: undefined; readonly endedAt?: undefined };
type Ended = { readonly ending: Ending; readonly endedAt: number };

/** `event` is its latest signal, and `raisedAt` is when it last came into the status bar. */
type Silent = { readonly event?: undefined; readonly raisedAt?: undefined };
type Signalled = { readonly event: FileEvent; readonly raisedAt?: number };
type Raised = { readonly event: FileEvent; readonly raisedAt: number };

type In<State extends string> = AlarmBase & { readonly state: State };

/** An alarm that has had a signal. The surfaces tell of no other. */
export type ListedAlarm =
  | (In<'noted'> & Open & Signalled)
  | (In<'going'> & Open & Raised)
  | (In<'halted' | 'unseen' | 'seen'> & Ended & Signalled);

/** The one record of trouble in a file. `alarmList.ts` opens with a table of its states. */
export type Alarm = ListedAlarm | (In<'gathering'> & Open & Silent) | (In<'lapsed'> & Ended & Silent);

export const isListed = (alarm: Alarm): alarm is ListedAlarm => alarm.event !== undefined;

export const isOpen = ({ ending }: Alarm): boolean => ending === undefined;

/** Whether the status bar may show it as going on. */
export const isRaised = (alarm: Alarm): alarm is Alarm & Raised => alarm.state === 'going';

/** The level that the status bar goes by. Under `likelyLoop`, all but a likely loop is only listed. */
export function shownLevel(level: Level, { warnOn }: Settings): Level | undefined {
  if (level === 'likely' || warnOn === 'suspectedLoop') return level;
  return warnOn === 'anySignal' ? 'suspected' : undefined;
}

export const isLoopLevel = (level: Level, settings: Settings): boolean =>
  (shownLevel(level, settings) ?? 'busy') !== 'busy';

/** Whether it is called looping while it goes on. */
export const isLoop = ({ level, raisedAt }: Alarm, settings: Settings): boolean =>
  raisedAt !== undefined && isLoopLevel(level, settings);

/** A file, or the series of copies that it is the latest of. */
export type FileOrSeries = { readonly file: FileRef; readonly copies?: Copies };

export const filesOf = ({ file, copies }: FileOrSeries): readonly FileRef[] => copies?.files ?? [file];

export const hasFile = (alarm: FileOrSeries, key: string): boolean => filesOf(alarm).some((file) => file.key === key);

/** Two files that each come round twice have taken turns; once is only one after the other. */
const MIN_TURNS = 3;

/** Whether one agent went back and forth between two files. In two working trees, it is two agents. */
export function areInStep(one: Alarm, other: Alarm): boolean {
  if (one.file.key === other.file.key || one.file.tree.key !== other.file.tree.key) return false;
  const writes = [one, other]
    .flatMap(({ steps, firstAt, lastAt }, side) =>
      steps
        .filter(({ author, at }) => author === 'agent' && at >= firstAt && at <= lastAt)
        .map(({ at }) => ({ at, side })),
    )
    .sort((a, b) => a.at - b.at);
  return writes.filter(({ side }, i) => i > 0 && side !== writes[i - 1]?.side).length >= MIN_TURNS;
}
