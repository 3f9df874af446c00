import { churnWindowMs, oscillationWindowMs, type Settings } from '../../settings';
import { followAssessment, followEpisode, followSteps } from '../lines/follow';
import { landings, LineHistory, type Edit } from '../lines/lineHistory';
import type { Change } from '../lines/spots';
import { extended } from '../loops/episode';
import type {
  AgentWrite,
  Assessment,
  Author,
  Copies,
  Episode,
  FileEvent,
  FileRef,
  Noise,
  Signal,
  Snapshot,
  Step,
} from '../types';
import { RECENT_WRITES, type Judgement, type Write } from '../verdict/facts';
import { judge, NO_EVIDENCE } from '../verdict/judge';
import { countOf } from '../verdict/points';
import { isRewrite, type Version } from '../version';
import { VersionHistory, type Arrival } from './versionHistory';

/** As many writes as a timeline can draw and still letter. */
export const MAX_STEPS = 40;

/** Churn is counted up to here, or up to its threshold if that is higher. Past that it is "at least". */
const MAX_COUNTED_WRITES = 100;

/** This many writes in a row must look like a tool's before the user is told so. */
const MIN_NOISE_RUN = 3;

const LOG_NAME = /\.(log|out|err|jsonl|ndjson)$|\blog\.txt$/i;

/** What came of one external write. */
export interface Written {
  readonly signals: readonly Signal[];
  readonly writes: FileEvent['writes'];
  readonly judgement: Judgement;
  readonly change?: Change;
  /** It is one of the writes that make the file suspect. */
  readonly isAttempt: boolean;
  readonly isNewVersion: boolean;
  /** It is healthy work on new ground. */
  readonly isNewEdit: boolean;
  /** Nothing changed but, perhaps, the time. */
  readonly isUnchanged: boolean;
  readonly noise?: Noise;
}

interface Weighed extends Pick<Written, 'judgement' | 'change'> {
  readonly edit?: Edit;
  readonly isIdle: boolean;
}

/** What one file has been through. */
export class FileHistory {
  readonly versions = new VersionHistory();
  readonly lines = new LineHistory();
  steps: readonly Step[] = [];
  /** As of the latest write: time alone is no evidence either way. */
  assessment: Assessment = NO_EVIDENCE;
  writeCount = 0;
  deleted = false;
  /** The latest oscillation or churn. */
  alert?: FileEvent;
  /** The latest attempts that were suspect without being a likely loop. */
  suspicion?: Episode;
  /** The file's latest loop. */
  loopId?: number;
  /** Its working tree's count of new edits when this file was last written. */
  newEditsMark = 0;
  /** Its latest write was part of a generator's run. */
  isGenerated = false;

  private recent: readonly Write[] = [];
  private writeTimes: readonly number[] = [];
  private mtimeMs = -Infinity;
  private timeless?: string;
  private hasTicked = false;
  private noiseRun = 0;

  constructor(public file: FileRef) {}

  /** Whether the snapshot shows nothing beyond what is already recorded. */
  knows({ version, mtimeMs }: Snapshot): boolean {
    return this.versions.isCurrent(version.sha1) && !isRewrite(this.mtimeMs, mtimeMs);
  }

  /** Takes an external write. `copies` is given if the file is new, and one more copy of another. */
  write({ version, mtimeMs, at, isWeighedOnly }: AgentWrite, settings: Settings, copies?: Copies): Written {
    const since = at - oscillationWindowMs(settings);
    this.writeCount++;
    const arrival = this.versions.write(version.sha1, at, since, !isWeighedOnly);
    this.versions.trim(settings.historyLength);
    const hasNewTime = arrival.is === 'new' && version.timeless !== undefined && version.timeless === this.timeless;
    // A clock that shows minutes may be written more often than it changes.
    const isTick = (this.hasTicked = hasNewTime || (this.hasTicked && arrival.is === 'same'));
    const isUnchanged = isTick || arrival.is === 'same';
    const isGenerated = this.isGenerated && (isUnchanged || arrival.is === 'new');
    this.mtimeMs = mtimeMs;
    this.timeless = version.timeless;

    const wasLikely = this.assessment.likelyLoop;
    // A tool's write moves the lines, and is no evidence either way.
    const { edit, change, judgement, isIdle } =
      isGenerated || isTick ? this.pass(version) : this.weigh(version, { ...arrival, at }, since, copies);
    const { verdict, likelyLoop, evidence } = judgement.assessment;
    const isLeavingLoop = wasLikely && countOf('movedOn', evidence) > 0;
    const noise = isGenerated ? 'generator' : isTick ? 'clock' : edit?.isLogged ? 'log' : undefined;
    this.noiseRun = noise ? this.noiseRun + 1 : 0;

    const writes = this.countTowardChurn(at, settings, !isWeighedOnly);
    const isReturn = arrival.is === 'baseline' || arrival.is === 'earlier';
    const signals: Signal[] = [];
    if (!isWeighedOnly && isReturn) signals.push(arrival.isOscillation ? 'oscillation' : 'firstRevert');
    if (!isWeighedOnly && writes.count >= settings.churnThreshold) signals.push('churn');
    if (likelyLoop && !isLeavingLoop) signals.push('likelyLoop');
    this.record({
      at,
      author: 'agent',
      version: arrival.version,
      signals,
      isReturn,
      isIdle,
      landed: change && landings(change),
    });

    const isAttempt = verdict !== 'productive' && judgement.attempts.at(-1)?.write === this.writeCount;
    if (isAttempt) this.suspicion = extended(undefined, this.file, judgement, this.steps);
    else if (this.suspicion && this.suspicion.endedAt < since) this.suspicion = undefined;
    return {
      ...{ signals, writes, judgement, change, isAttempt, isUnchanged },
      noise: this.noiseRun >= MIN_NOISE_RUN ? noise : undefined,
      isNewVersion: arrival.is === 'new' && !isGenerated && !isTick,
      isNewEdit: edit !== undefined && edit.addsNew && !edit.onOldGround && verdict === 'productive',
    };
  }

  /** Takes a version that is not the agent's. Returns nothing if it is the one that the file had already. */
  baseline({ version, mtimeMs, at }: Snapshot, author: Author, settings: Settings): { change?: Change } | undefined {
    this.mtimeMs = mtimeMs;
    this.timeless = version.timeless;
    if (this.versions.isCurrent(version.sha1)) return undefined;
    const index = this.versions.baseline(version.sha1, at, at - oscillationWindowMs(settings));
    this.versions.trim(settings.historyLength);
    const change = this.lines.baseline(version.lines);
    this.follow(change);
    // A person who types under auto-save would otherwise push the agent's writes off the timeline.
    if (this.steps.at(-1)?.author === author) this.steps = this.steps.slice(0, -1);
    this.record({ at, author, version: index, signals: [], landed: change && landings(change) });
    return { change };
  }

  private weigh(version: Version, arrival: Arrival & { at: number }, since: number, copies?: Copies): Weighed {
    const number = this.writeCount;
    const { edit, change } = this.lines.write(
      version.lines,
      number,
      arrival.at,
      since,
      LOG_NAME.test(this.file.inTree),
    );
    this.follow(change);
    const earlier = this.recent.filter((write) => write.at >= since);
    const isIdle = arrival.is === 'same' || (edit?.idle ?? false);
    const isProgress = edit ? edit.addsNew : arrival.is === 'new';
    const idleRun = isProgress ? 0 : (earlier.at(-1)?.idleRun ?? 0) + Number(isIdle);
    this.recent = [...earlier, { ...arrival, number, edit, isIdle, isProgress, idleRun }].slice(-RECENT_WRITES);

    const { spots, trials, lineCount = 0 } = this.lines;
    const lastLanded = (change && landings(change)[0]) ?? this.assessment.lines;
    const judgement = judge({ writes: this.recent, spots, trials, lineCount, lastLanded, copies });
    this.assessment = judgement.assessment;
    return { edit, change, judgement, isIdle };
  }

  private pass(version: Version): Weighed {
    const change = this.lines.baseline(version.lines);
    this.follow(change);
    return { change, judgement: { assessment: NO_EVIDENCE, attempts: [] }, isIdle: false };
  }

  private countTowardChurn(at: number, settings: Settings, isCounted: boolean): FileEvent['writes'] {
    const windowMs = churnWindowMs(settings);
    const most = Math.max(settings.churnThreshold, MAX_COUNTED_WRITES);
    this.writeTimes = [...this.writeTimes.filter((time) => at - time <= windowMs), ...(isCounted ? [at] : [])].slice(
      -most,
    );
    const count = this.writeTimes.length;
    return { count, isLowerBound: count === most, windowMs };
  }

  private follow(change: Change | undefined): void {
    if (!change) return;
    this.steps = followSteps(this.steps, change);
    this.assessment = followAssessment(this.assessment, change);
    this.suspicion &&= followEpisode(this.suspicion, change);
    this.alert &&= { ...this.alert, assessment: followAssessment(this.alert.assessment, change) };
  }

  private record(step: Omit<Step, 'write'>): void {
    const whole = { ...step, write: this.writeCount, lineCount: this.lines.lineCount };
    this.steps = [...this.steps, whole].slice(-MAX_STEPS);
  }
}
