import type { Settings } from '../settings';
import type { Version } from './version';

/** Where one agent works: a workspace folder, or a git worktree or clone inside one. */
export interface WorkingTree {
  readonly key: string;
  readonly name: string;
  /** Absolute, as the platform spells it. */
  readonly root: string;
  /** The workspace is known to hold another working tree, written in or not. */
  readonly isOneOfSeveral: boolean;
}

export interface FileRef {
  /** The file's identity: the same for every spelling of its path. */
  readonly key: string;
  /** Absolute, as the platform spells it. */
  readonly path: string;
  /** From its workspace folder, with `/` between the parts. */
  readonly relative: string;
  /** What the log says: `relative`, after the folder's name in a multi-root workspace. */
  readonly label: string;
  readonly tree: WorkingTree;
  /** From the root of its working tree, with `/` between the parts. */
  readonly inTree: string;
}

/** A file as it was found on disk at the time `at`. */
export interface Snapshot {
  readonly file: FileRef;
  readonly version: Version;
  readonly mtimeMs: number;
  readonly at: number;
}

export interface AgentWrite extends Snapshot {
  /** It is weighed for a likely loop, and does not count toward oscillation, churn or a burst. */
  readonly isWeighedOnly?: boolean;
}

/** Who made a version that is not an external write. `open` is a file as the editor first found it. */
export type Author = 'open' | 'user' | 'git';

export type Input =
  | ({ kind: 'write' } & AgentWrite)
  | ({ kind: 'baseline'; author: Author } & Snapshot)
  /** Writes that a flood left unread. They count toward a burst only. */
  | { kind: 'unread'; count: number }
  | { kind: 'delete' | 'forget' | 'mute' | 'unmute'; file: FileRef }
  /** The user has been shown these loops. */
  | { kind: 'seen'; loopIds: readonly number[] }
  /** A hook has passed a note on to its agent. */
  | { kind: 'told'; loopId: number; telling: Telling }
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

export interface Count {
  readonly count: number;
  /** The true number may be higher. */
  readonly isLowerBound?: boolean;
}

/** `count` says what happened. `weight` is for the recent part of it only. */
export type Evidence = Count & { readonly weight: number } & (
    | { readonly kind: 'circling' | 'undoing'; readonly of: number }
    | {
        readonly kind:
          'rewritten' | 'repeatedEdit' | 'cycle' | 'stalled' | 'swelling' | 'layout' | 'takenBack' | 'copies';
      }
    | { readonly kind: 'movedOn' | 'workElsewhere' | 'tooEarly' }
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

/** What a tool writes: only times change, several files are rewritten at once, or lines pile up at the end. */
export type Noise = 'clock' | 'generator' | 'log';

/** One write that gave at least one signal. It holds all that is said of it, so no later setting can change that. */
export interface FileEvent {
  readonly kind: 'file';
  readonly at: number;
  readonly file: FileRef;
  readonly signals: readonly Signal[];
  /** The file's writes in the churn window. */
  readonly writes: Count & { readonly windowMs: number };
  readonly assessment: Assessment;
  readonly muted: boolean;
  /** Set if the latest writes were all a tool's. */
  readonly noise?: Noise;
  /** It is churn, and no reason to suspect a loop. */
  readonly isOrdinary: boolean;
}

export interface BurstEvent {
  readonly kind: 'burst';
  readonly at: number;
  /** The writes of the minute up to `at`. More may have followed. */
  readonly writes: number;
}

export type SignalEvent = FileEvent | BurstEvent;

/** One entry in a file's timeline. */
export interface Step {
  readonly at: number;
  readonly author: Author | 'agent';
  /** Which of the file's versions this is, counted from 0 in order of appearance. */
  readonly version: number;
  /** How many writes the agent had made to the file by then. */
  readonly write: number;
  readonly signals: readonly Signal[];
  /** The agent went back to an earlier version of the whole file. */
  readonly isReturn?: boolean;
  /** The agent wrote, and there was nothing new in it. */
  readonly isIdle?: boolean;
  /** Where it landed, in today's line numbers; `undefined` if it could not be compared with the version before. */
  readonly landed?: readonly LineRange[];
  readonly lineCount?: number;
}

/** Edits in a row that were each put back at once, as by a formatter. */
export interface Undone {
  readonly count: number;
  readonly withinMs: number;
}

/** New files that are nearly the same. */
export interface Copies {
  /** The first and the latest few. */
  readonly files: readonly FileRef[];
  readonly count: number;
  readonly startedAt: number;
}

/** An agent's attempts at one thing: a suspected loop. Every count in it is a true total. */
export interface Episode {
  readonly file: FileRef;
  /** In today's line numbers. */
  readonly lines?: LineRange;
  /** When the first and the latest attempt were made. */
  readonly startedAt: number;
  readonly endedAt: number;
  readonly attempts: number;
  /** The file's write that made the latest attempt. */
  readonly lastWrite: number;
  /** How often `lines` were rewritten, and how often that was an edit made before. */
  readonly rewrites: number;
  readonly repeats: number;
  /** How often the agent went back to an earlier version of the whole file. */
  readonly reverts: number;
  readonly idleWrites: number;
  readonly churnAlerts: number;
  readonly undone?: Undone;
  /** Set if each try went to a new file. `file` is then the latest of them. */
  readonly copies?: Copies;
  readonly worst: Assessment;
  readonly steps: readonly Step[];
}

/** `unwatched` is for a loop that was going on when ThrashWatch was turned off. */
export type LoopState = 'looping' | 'movedOn' | 'wentQuiet' | 'deleted' | 'unwatched';

/** What a connected agent can hear of its loop, from the mildest to the firmest. */
export type Rung = 'told' | 'toldToStop' | 'stopped';

export interface Telling {
  readonly agent: string;
  readonly rung: Rung;
  readonly timeOfDay: number;
  /** The loop's `likelyWrites` at that time. */
  readonly likelyWrites: number;
}

/** An episode that became a likely loop. */
export interface Loop extends Episode {
  readonly id: number;
  readonly state: LoopState;
  /** The user has been shown it since it ended. */
  readonly isSeen: boolean;
  /** The agent's latest attempt has not been replaced by the user or by git. */
  readonly isOnDisk: boolean;
  /** How many of its writes gave the signal of a likely loop. */
  readonly likelyWrites: number;
  /** The latest few, the oldest first. */
  readonly tellings: readonly Telling[];
}

/** Likely loops never share a warning with weaker signals, nor with the loops of another working tree. */
export type Warning =
  /** `inTurnWith` are the files that the agent goes back and forth with, and that are not likely loops yet. */
  | { readonly kind: 'loops'; readonly loops: readonly Loop[]; readonly inTurnWith: readonly FileRef[] }
  | { readonly kind: 'signals'; readonly events: readonly SignalEvent[] };

export interface Outcome {
  /** Whether the input trips under `warnOn`, before any throttle. */
  readonly tripped: boolean;
  readonly events: readonly SignalEvent[];
  /** The warnings that are now due. */
  readonly warnings?: readonly Warning[];
  /** The input repeated a write that is already counted. */
  readonly duplicate?: boolean;
}

/** What the status bar calls a file or a burst. The first two are "looping". */
export type Standing = 'likelyLoop' | 'suspectedLoop' | 'busy';

/** A file that the status bar names: for its loop if it is looping now, and otherwise for its latest signal. */
export type Alert = { readonly file: FileRef; readonly at: number; readonly standing: Standing } & (
  { readonly loop: Loop; readonly event?: undefined } | { readonly event: FileEvent; readonly loop?: undefined }
);

export interface View {
  readonly settings: Settings;
  /** The latest first. */
  readonly alerts: readonly Alert[];
  /** Set while there is a burst. */
  readonly burst?: Standing;
  /** The loops that have ended and that the user has not been shown, the latest first. */
  readonly unseen: readonly Loop[];
  /** There is more than one working tree, so a file's name alone does not say where it is. */
  readonly hasSeveralTrees: boolean;
  /** When this view next changes with no input. */
  readonly changesAt?: number;
}

/** What a file's signals add up to, apart from those that belong to a loop. */
export interface Tally {
  readonly latest: FileEvent;
  readonly reverts: number;
  readonly churnAlerts: number;
  /** Bursts that it gave a signal in. */
  readonly bursts: number;
}

/** One row of the list. A file that is only muted has nothing but `file`. */
export interface Entry {
  readonly file: FileRef;
  readonly lines?: LineRange;
  readonly loop?: Loop;
  readonly tally?: Tally;
  /** What a brief would be about. Work that looks productive has none. */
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
