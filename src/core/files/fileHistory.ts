import { churnWindowMs, oscillationWindowMs, type Settings } from '../../settings';
import { countOf, judge, NO_EVIDENCE, RECENT_WRITES, type Judgement, type Write } from '../evidence';
import { followAssessment, followEpisode, followSteps } from '../lines/follow';
import { landings, LineHistory } from '../lines/lineHistory';
import type { Change } from '../lines/spots';
import { extended } from '../loops/episode';
import type { Assessment, Author, Episode, FileEvent, FileRef, Signal, Snapshot, Step } from '../types';
import { isRewrite } from '../version';
import { VersionHistory } from './versionHistory';

/** As many writes as a timeline can draw and still letter. */
export const MAX_STEPS = 40;

/** Churn is counted up to here, or up to its threshold if that is higher. Past that it is "at least". */
const MAX_COUNTED_WRITES = 100;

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

  private recent: readonly Write[] = [];
  private writeTimes: readonly number[] = [];
  private mtimeMs = -Infinity;

  constructor(public file: FileRef) {}

  /** Whether the snapshot shows nothing beyond what is already recorded. */
  knows({ version, mtimeMs }: Snapshot): boolean {
    return this.versions.isCurrent(version.sha1) && !isRewrite(this.mtimeMs, mtimeMs);
  }

  write({ version, mtimeMs, at }: Snapshot, settings: Settings): Written {
    const since = at - oscillationWindowMs(settings);
    const number = ++this.writeCount;
    const arrival = this.versions.write(version.sha1, at, since);
    this.versions.trim(settings.historyLength);
    const { edit, change } = this.lines.write(version.lines, number, at, since);
    this.follow(change);
    this.mtimeMs = mtimeMs;

    const earlier = this.recent.filter((write) => write.at >= since);
    const isIdle = arrival.is === 'same' || (edit?.idle ?? false);
    const isProgress = edit ? edit.addsNew : arrival.is === 'new';
    const idleRun = isProgress ? 0 : (earlier.at(-1)?.idleRun ?? 0) + Number(isIdle);
    this.recent = [...earlier, { ...arrival, number, at, edit, isIdle, isProgress, idleRun }].slice(-RECENT_WRITES);

    const wasLikely = this.assessment.likelyLoop;
    const { spots, lineCount = 0 } = this.lines;
    const landed = change && landings(change);
    const judgement = judge({
      ...{ writes: this.recent, spots, lineCount, churnThreshold: settings.churnThreshold },
      lastLanded: landed?.[0] ?? this.assessment.lines,
    });
    const { verdict, likelyLoop, evidence } = (this.assessment = judgement.assessment);
    const isLeavingLoop = wasLikely && countOf('movedOn', evidence) > 0;

    const writes = this.countTowardChurn(at, settings);
    const signals: Signal[] = [];
    if (arrival.is === 'baseline') signals.push('firstRevert');
    if (arrival.is === 'earlier') signals.push('oscillation');
    if (writes.count >= settings.churnThreshold) signals.push('churn');
    if (likelyLoop && !isLeavingLoop) signals.push('likelyLoop');
    this.record({ at, author: 'agent', version: arrival.version, signals, isIdle, landed });

    const isAttempt = verdict !== 'productive' && judgement.attempts.at(-1)?.write === number;
    if (isAttempt) this.suspicion = extended(undefined, this.file, judgement, this.steps);
    else if (this.suspicion && this.suspicion.endedAt < since) this.suspicion = undefined;
    const isNewEdit = edit !== undefined && edit.addsNew && !edit.onOldGround && verdict === 'productive';
    return { signals, writes, judgement, change, isAttempt, isNewVersion: arrival.is === 'new', isNewEdit };
  }

  /** Takes a version that is not the agent's. Returns nothing if it is the one that the file had already. */
  baseline({ version, mtimeMs, at }: Snapshot, author: Author, settings: Settings): { change?: Change } | undefined {
    this.mtimeMs = mtimeMs;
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

  private countTowardChurn(at: number, settings: Settings): FileEvent['writes'] {
    const windowMs = churnWindowMs(settings);
    const most = Math.max(settings.churnThreshold, MAX_COUNTED_WRITES);
    this.writeTimes = [...this.writeTimes.filter((time) => at - time <= windowMs), at].slice(-most);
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
