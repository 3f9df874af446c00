import type { Settings } from '../../settings';
import type { Alarm, ListedAlarm } from '../alarms/alarm';
import type { FileRef, WorkingTree } from '../basics/fileRef';
import type { LineRange } from '../basics/lineRange';
import type { Assessment } from '../evidence/judge';
import type { Step } from '../files/step';
import type { WritesSeen } from '../memory/pulse';
import type { BurstEvent } from '../signals/burst';
import type { Level } from '../signals/signal';

/** What the status bar shows. */
export interface View {
  readonly settings: Settings;
  /**
   * First come the stops that the user has not seen. Then come the alarms that go on, the most serious and the latest
   * first.
   */
  readonly alarms: readonly ListedAlarm[];
  /** Set while there is a burst and no file is looping. */
  readonly burst?: { readonly event: BurstEvent; readonly level: Level };
  /** The likely loops that have ended and that the user has not been shown, the latest first. */
  readonly unseen: readonly ListedAlarm[];
  /**
   * The working trees in which something was written. If there are several, a file's name is shown with that of its
   * tree.
   */
  readonly trees: readonly WorkingTree[];
  readonly writesSeen?: WritesSeen;
  /** When this view will next change by itself, as an alarm runs out or a warning comes due. */
  readonly changesAt?: number;
}

/** One row of the list. In the section of muted files, a row may have no alarm. */
export interface Entry {
  readonly file: FileRef;
  readonly alarm?: ListedAlarm;
}

/** The sections of Show Loop Events. */
export type Listing = Readonly<Record<'looping' | 'busy' | 'earlier' | 'signals' | 'muted', readonly Entry[]>> & {
  readonly bursts?: { readonly count: number; readonly latest: BurstEvent };
};

/** What a timeline is about: one alarm or, with no `id`, the file's latest one. */
export interface Subject {
  readonly file: FileRef;
  readonly id?: number;
  /**
   * When the user picked this subject. If its alarm is over, a loop that begins in the file after this time is shown
   * instead.
   */
  readonly pickedAt?: number;
}

export interface Timeline extends Entry {
  readonly steps: readonly Step[];
  readonly lines?: LineRange;
  /** For a loop, the assessment with its highest confidence. For any other file, the latest one. */
  readonly assessment: Assessment;
  /** The alarms of the files that the agent wrote in turn with this one. */
  readonly inStep: readonly Alarm[];
}

/** One notification. Likely loops never share one with weaker signals, nor with loops in another working tree. */
export interface Warning {
  readonly kind: 'likely' | 'weak' | 'stop';
  readonly alarms: readonly ListedAlarm[];
  /** Other files that the agent writes in turn with this one, and that are not likely loops yet. */
  readonly inTurnWith?: readonly FileRef[];
  readonly burst?: BurstEvent;
}
