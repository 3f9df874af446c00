import type { Settings } from '../settings';
import type { BurstEvent, FileEvent } from './events';
import type { Assessment } from './evidence/judge';
import type { FileRef, LineRange, WorkingTree } from './files/fileRef';
import type { Step } from './files/step';
import type { Episode } from './loops/episode';
import type { Loop } from './loops/loopList';
import type { WritesSeen } from './pulse';

/** What the status bar calls a file or a burst, the gravest first. The first two are "looping". */
export const STANDINGS = ['likelyLoop', 'suspectedLoop', 'busy'] as const;
export type Standing = (typeof STANDINGS)[number];

/** A file that the status bar names: for its loop if it is looping now, and otherwise for its latest signal. */
export type Alert = { readonly file: FileRef; readonly at: number; readonly standing: Standing } & (
  { readonly loop: Loop; readonly event?: undefined } | { readonly event: FileEvent; readonly loop?: undefined }
);

export interface View {
  readonly settings: Settings;
  /** The loops whose agent stands stopped, and that the user has not been shown. */
  readonly stopped: readonly Loop[];
  /** What matters most comes first, and of equals the latest. */
  readonly alerts: readonly Alert[];
  /** Set while there is a burst, and no file is looping. */
  readonly burst?: { readonly event: BurstEvent; readonly standing: Standing };
  /** The loops that have ended and that the user has not been shown, the latest first. */
  readonly unseen: readonly Loop[];
  /** Those that have been heard from. With a second, a file's name alone does not say where it is. */
  readonly trees: readonly WorkingTree[];
  readonly writesSeen?: WritesSeen;
  /** When this view next changes with no input. */
  readonly changesAt?: number;
}

/** What a file's signals add up to, apart from those that belong to a loop. */
export interface Tally {
  readonly latest: FileEvent;
  /** The latest oscillation or churn, while the status bar may show it. */
  readonly alert?: FileEvent;
  readonly reverts: number;
  readonly churnAlerts: number;
  /** The bursts that wrote it. */
  readonly bursts: number;
}

/** One row of the list. A file that is only muted has nothing but `file`. */
export interface Entry {
  readonly file: FileRef;
  readonly lines?: LineRange;
  readonly loop?: Loop;
  readonly tally?: Tally;
  /** What a brief would be about. Work that looks productive has none, and nor has what the user called no loop. */
  readonly episode?: Episode;
}

/** The sections of Show Loop Events, each with the latest first. */
export interface Listing {
  readonly looping: readonly Entry[];
  readonly earlier: readonly Entry[];
  readonly signals: readonly Entry[];
  readonly muted: readonly Entry[];
  readonly bursts?: { readonly count: number; readonly latest: BurstEvent };
}

/** A loop, or with no `loopId` whatever is the latest news of the file. */
export interface Subject {
  readonly file: FileRef;
  readonly loopId?: number;
}

export interface Timeline extends Entry {
  readonly steps: readonly Step[];
  /** A loop's at its worst, and any other file's as it is now. */
  readonly assessment: Assessment;
  /** What the agent took turns with, in the same working tree. */
  readonly inStep: readonly (Episode | Loop)[];
}
