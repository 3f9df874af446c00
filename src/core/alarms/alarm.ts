import type { Settings } from '../../settings';
import type { FileEvent, Level } from '../events';
import type { Copies } from '../files/copies';
import type { FileRef } from '../files/fileRef';
import type { Counts } from './counts';

/** `unwatched` is for ThrashWatch turned off or the folder closed, and `dismissed` for "Not a loop". */
export type State = 'going' | 'stopped' | 'movedOn' | 'wentQuiet' | 'deleted' | 'unwatched' | 'dismissed';

/** What a connected agent can hear of its loop, from the mildest to the firmest. */
export type Rung = 'told' | 'toldToStop' | 'stopped';

export interface Telling {
  readonly agent: string;
  readonly rung: Rung;
  readonly timeOfDay: number;
  /** The alarm's `likelyWrites` at that time. */
  readonly likelyWrites: number;
}

/** The one record of trouble in a file. Every surface reads it. */
export interface Alarm extends Counts {
  readonly id: number;
  readonly level: Level;
  readonly state: State;
  /** Its latest signal. With none, it is not listed: attempts are suspect a write or two before they trip. */
  readonly event?: FileEvent;
  /** It has had a signal that the status bar may show, which a first revert is not. */
  readonly isRaised: boolean;
  /** When it last began to be raised, when a write last kept it going, and when it ended. */
  readonly raisedAt: number;
  readonly activeAt: number;
  readonly endedAt?: number;
  /** The new edits in its working tree since `activeAt`. */
  readonly newEdits: number;
  /** Those edits have brought the file's confidence below that of a likely loop. */
  readonly isFading?: boolean;
  /** Its agent was stopped, and has not gone on since. */
  readonly isHalted?: boolean;
  /** The writes to its file since then. */
  readonly writesSinceStop?: number;
  /** The user has been shown it since it ended. */
  readonly isSeen?: boolean;
  /** The agent's latest attempt has not been replaced by the user or by git. */
  readonly isOnDisk: boolean;
  /** How many of the agent's writes gave the signal of a likely loop. */
  readonly likelyWrites: number;
  /** The latest few, the oldest first. */
  readonly tellings: readonly Telling[];
  /** How many bursts wrote its file, and when the last was. */
  readonly bursts?: { readonly count: number; readonly at: number };
  /** The keys of its copies that have been deleted since `activeAt`. */
  readonly gone: readonly string[];
  /** The history that its writes are numbered by and, for a series of copies, its first file. */
  readonly owners: readonly object[];
}

/** The level that the status bar goes by. Under `likelyLoop`, all but a likely loop is only listed. */
export function shownLevel(level: Level, { warnOn }: Settings): Level | undefined {
  if (level === 'likely' || warnOn === 'suspectedLoop') return level;
  return warnOn === 'anySignal' ? 'suspected' : undefined;
}

/** Whether it is called looping while it goes on. */
export const isLoop = ({ level, isRaised }: Pick<Alarm, 'level' | 'isRaised'>, settings: Settings): boolean =>
  isRaised && (shownLevel(level, settings) ?? 'busy') !== 'busy';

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
