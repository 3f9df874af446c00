import type { Settings } from '../../settings';
import type { FileRef } from '../basics/fileRef';
import type { FileEvent } from '../files/event';
import type { Level } from '../signals/signal';
import type { Copies } from '../work/copies';
import type { Counts } from './counts';

// An alarm is the one record of trouble in a file. The status bar, the list, the timeline and the messages to agents
// all read it. Its level says how serious it is, and its state says whether it still goes on. `alarmList.ts` has a
// table of the states.

/** The endings after which a file starts afresh. `dismissed` is "Not a loop", and `takenBack` is the user's Undo. */
export type FreshStart = 'dismissed' | 'stopped' | 'takenBack' | 'conflict';

/** Why an alarm ended. `unwatched` means that ThrashWatch was turned off, or the folder left the workspace. */
export type Ending = FreshStart | 'movedOn' | 'wentQuiet' | 'deleted' | 'treeRemoved' | 'unwatched';

/** The three things that can be done to a connected agent in a loop, from the mildest to the firmest. */
export type Rung = 'told' | 'toldToStop' | 'stopped';

/** One time that an agent was told of the loop, or stopped. */
export interface Telling {
  readonly agent: string;
  readonly rung: Rung;
  readonly timeOfDay: number;
}

/** What an alarm holds in every state. */
export interface AlarmBase extends Counts {
  readonly id: number;
  readonly level: Level;
  /** The time of the latest write that was part of the alarm, and the time when it became a likely loop. */
  readonly activeAt: number;
  readonly likelyAt?: number;
  /** How many new edits have come in its working tree since `activeAt`. */
  readonly newEdits: number;
  /** The agent's latest attempt has not been replaced by the user or by git. */
  readonly isOnDisk: boolean;
  /** The latest few times that an agent was told, the oldest first. */
  readonly tellings: readonly Telling[];
  /** How many more edits in this loop the agent's hook has reported since the agent was last told. */
  readonly editsSinceTold: number;
  /** How many bursts the file took part in, and when the last one was. */
  readonly bursts?: { readonly count: number; readonly at: number };
  /** For a series of copies, the keys of those that have been deleted since `activeAt`. */
  readonly gone: readonly string[];
  /**
   * What a later write must share to continue this alarm: the identity of the file's history or, for a series of
   * copies, its first file.
   */
  readonly owners: readonly object[];
}

type Open = { readonly ending?: undefined; readonly endedAt?: undefined };
type Ended = { readonly ending: Ending; readonly endedAt: number };

/** `event` is the alarm's latest signal, and `raisedAt` is when it last came into the status bar. */
type Silent = { readonly event?: undefined; readonly raisedAt?: undefined };
type Signalled = { readonly event: FileEvent; readonly raisedAt?: number };
type Raised = { readonly event: FileEvent; readonly raisedAt: number };

type In<State extends string> = AlarmBase & { readonly state: State };

/** An alarm that has had a signal. No other alarm is shown to the user. */
export type ListedAlarm =
  | (In<'noted'> & Open & Signalled)
  | (In<'going'> & Open & Raised)
  | (In<'halted' | 'unseen' | 'seen'> & Ended & Signalled);

/** An alarm in any state. */
export type Alarm = ListedAlarm | (In<'gathering'> & Open & Silent) | (In<'lapsed'> & Ended & Silent);

export const isListed = (alarm: Alarm): alarm is ListedAlarm => alarm.event !== undefined;

export const isOpen = ({ ending }: Alarm): boolean => ending === undefined;

/** Whether the alarm goes on and has tripped, so that the status bar may show it. */
export const isRaised = (alarm: Alarm): alarm is Alarm & Raised => alarm.state === 'going';

/**
 * The level to show under the setting `warnOn`. If there is none, the alarm is listed, and the status bar stays calm.
 */
export function shownLevel(level: Level, { warnOn }: Settings): Level | undefined {
  if (level === 'likely' || warnOn === 'suspectedLoop') return level;
  return warnOn === 'anySignal' ? 'suspected' : undefined;
}

export const isLoopLevel = (level: Level, settings: Settings): boolean =>
  (shownLevel(level, settings) ?? 'busy') !== 'busy';

/** Whether the status bar says "looping" of this alarm while it goes on. */
export const isLoop = ({ level, raisedAt }: Alarm, settings: Settings): boolean =>
  raisedAt !== undefined && isLoopLevel(level, settings);

/** A file, or the series of copies that it is the latest of. */
export type FileOrSeries = { readonly file: FileRef; readonly copies?: Copies };

export const filesOf = ({ file, copies }: FileOrSeries): readonly FileRef[] => copies?.files ?? [file];

export const hasFile = (alarm: FileOrSeries, key: string): boolean => filesOf(alarm).some((file) => file.key === key);

/**
 * The writes a, b, a, b change file three times, and that is taking turns. With fewer, one file just came after the
 * other.
 */
const MIN_TURNS = 3;

/** Whether one agent went back and forth between these two files. Files in two working trees belong to two agents. */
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
