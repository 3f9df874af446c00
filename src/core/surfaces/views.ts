import type { Settings } from '../../settings';
import type { Alarm, ListedAlarm } from '../alarms/alarm';
import type { FileRef, WorkingTree } from '../basics/fileRef';
import type { LineRange } from '../basics/lineRange';
import type { Assessment } from '../evidence/judge';
import type { Step } from '../files/step';
import type { WritesSeen } from '../memory/pulse';
import type { BurstEvent } from '../signals/burst';
import type { Level } from '../signals/signal';

export interface View {
  readonly settings: Settings;
  /** What the status bar tells of: stops that the user has not seen, then what is going, the gravest and latest first. */
  readonly alarms: readonly ListedAlarm[];
  /** Set while there is a burst, and no file is looping. */
  readonly burst?: { readonly event: BurstEvent; readonly level: Level };
  /** The likely loops that have ended and that the user has not been shown, the latest first. */
  readonly unseen: readonly ListedAlarm[];
  /** Those that have been heard from. With a second, a file's name alone does not say where it is. */
  readonly trees: readonly WorkingTree[];
  readonly writesSeen?: WritesSeen;
  /** When this view next changes with no input. */
  readonly changesAt?: number;
}

/** One row of the list. In a muted row, `file` is the one that was muted, which may have no alarm. */
export interface Entry {
  readonly file: FileRef;
  readonly alarm?: ListedAlarm;
}

/** The sections of Show Loop Events. */
export type Listing = Readonly<Record<'looping' | 'busy' | 'earlier' | 'signals' | 'muted', readonly Entry[]>> & {
  readonly bursts?: { readonly count: number; readonly latest: BurstEvent };
};

/** An alarm or, with no `id`, the latest news of the file. */
export interface Subject {
  readonly file: FileRef;
  readonly id?: number;
  /** A loop of the file that is raised after this time takes the place of an alarm that is over. */
  readonly pickedAt?: number;
}

export interface Timeline extends Entry {
  readonly steps: readonly Step[];
  readonly lines?: LineRange;
  /** A loop's at its worst, and any other file's as it is now. */
  readonly assessment: Assessment;
  /** What the agent took turns with, in the same working tree. */
  readonly inStep: readonly Alarm[];
}

/** Likely loops never share a warning with weaker signals, nor with the loops of another working tree. */
export interface Warning {
  readonly kind: 'likely' | 'weak' | 'stop';
  readonly alarms: readonly ListedAlarm[];
  /** The files that the agent goes back and forth with, and that are not likely loops yet. */
  readonly inTurnWith?: readonly FileRef[];
  readonly burst?: BurstEvent;
}
