import type { Settings } from '../settings';
import type { Version } from './version';

export interface FileRef {
  /** The file's identity: the same for every spelling of its path. */
  readonly key: string;
  /** Absolute, as the platform spells it. */
  readonly path: string;
  /** From its workspace folder, with `/` between the parts. */
  readonly relative: string;
  /** What the user reads: `relative`, after the folder's name in a multi-root workspace. */
  readonly label: string;
}

/** A file as it was found on disk at the time `at`. */
export interface Snapshot {
  readonly file: FileRef;
  readonly version: Version;
  readonly mtimeMs: number;
  readonly at: number;
}

/** Who made a version that is not an external write. `open` is a file as the editor first found it. */
export type Author = 'open' | 'user' | 'git';

export type Input =
  | ({ kind: 'write' } & Snapshot)
  | ({ kind: 'baseline'; author: Author } & Snapshot)
  /** Writes that a flood left unread. They count toward a burst only. */
  | { kind: 'unread'; count: number }
  /** A save with no typing before it, which `includeEditorSaves` would have counted. */
  | { kind: 'untypedSave'; file: FileRef }
  | { kind: 'delete' | 'forget' | 'mute' | 'unmute'; file: FileRef }
  | { kind: 'settings'; settings: Settings }
  /** `tick` says that the time in `View.changesAt` has come. */
  | { kind: 'reset' | 'tick' };

/** `firstRevert` is a first return to a baseline: it is listed, and never trips. */
export type Signal = 'oscillation' | 'churn' | 'likelyLoop' | 'firstRevert';

export type Verdict = 'productive' | 'thrashing' | 'oscillating' | 'stalled';

/** Lines as the user counts them: from 1, both ends included. */
export interface LineRange {
  readonly first: number;
  readonly last: number;
}

export type Evidence = { readonly weight: number; readonly count: number } & (
  | { readonly kind: 'rewritten' | 'repeatedEdit'; readonly lines: LineRange }
  | { readonly kind: 'circling' | 'undoing'; readonly of: number }
  | { readonly kind: 'cycle' | 'stalled' | 'movedOn' | 'workElsewhere' | 'tooEarly' }
);

export interface Assessment {
  readonly verdict: Verdict;
  /** The sum of the evidence's weights, clamped to 0–100. */
  readonly confidence: number;
  readonly likelyLoop: boolean;
  readonly evidence: readonly Evidence[];
  /** Where in the file the evidence points, if anywhere. */
  readonly lines?: LineRange;
}

/** One write that gave at least one signal. */
export interface FileEvent {
  readonly kind: 'file';
  readonly at: number;
  readonly file: FileRef;
  readonly signals: readonly Signal[];
  /** The file's writes in the churn window. */
  readonly writes: number;
  readonly assessment: Assessment;
  readonly muted: boolean;
}

export interface BurstEvent {
  readonly kind: 'burst';
  readonly at: number;
  readonly writes: number;
}

export type LoopEvent = FileEvent | BurstEvent;

export interface Outcome {
  /** Whether the input trips under `warnOn`, before any throttle. */
  readonly tripped: boolean;
  readonly events: readonly LoopEvent[];
  /** The events that share the one warning which is now due. */
  readonly warning?: readonly LoopEvent[];
  /** Set once: the file whose saves suggest an agent that edits through the editor. */
  readonly editorAgentIn?: FileRef;
  /** The input repeated a write that is already counted. */
  readonly duplicate?: boolean;
}

export interface View {
  readonly settings: Settings;
  /** The files that the status bar names, the latest first, each with its current assessment. */
  readonly looping: readonly (FileEvent & { readonly isOnDisk: boolean })[];
  readonly burst: boolean;
  /** When this view next changes with no input. */
  readonly changesAt?: number;
}

/** One entry in a file's timeline. */
export interface Step {
  readonly at: number;
  readonly author: Author | 'agent';
  /** Which of the file's versions this is, counted from 0 in order of appearance. */
  readonly version: number;
  /** Where it landed; `undefined` if it could not be compared with the version before. */
  readonly landed?: readonly LineRange[];
  readonly lineCount?: number;
}

export interface Timeline {
  readonly file: FileRef;
  readonly steps: readonly Step[];
  readonly assessment: Assessment;
  readonly inStep: readonly FileRef[];
}

/** What the recent events of one file add up to. */
export interface FileSummary {
  readonly file: FileRef;
  readonly reverts: number;
  readonly churnAlerts: number;
  /** Bursts that it was written in. */
  readonly bursts: number;
  readonly lastAt?: number;
  readonly assessment?: Assessment;
  readonly muted: boolean;
}

export interface Summary {
  readonly files: readonly FileSummary[];
  readonly bursts: readonly BurstEvent[];
}
