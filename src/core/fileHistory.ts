import { churnWindowMs, oscillationWindowMs, type Settings } from '../settings';
import { assess, countOf, NO_EVIDENCE, RECENT_WRITES, type Write } from './evidence';
import { LineHistory } from './lineHistory';
import type { Assessment, Author, FileEvent, FileRef, Signal, Snapshot, Step } from './types';
import { isRewrite } from './version';
import { VersionHistory } from './versionHistory';

/** As many writes as a timeline can draw and still letter. */
export const MAX_STEPS = 40;

/** What one file has been through. */
export class FileHistory {
  readonly versions = new VersionHistory();
  readonly lines = new LineHistory();
  steps: readonly Step[] = [];
  /** As of the latest write: time alone is no evidence either way. */
  assessment: Assessment = NO_EVIDENCE;
  writeCount = 0;
  deleted = false;
  /** The latest event with any signal that trips, and the latest with `likelyLoop`. */
  readonly alerts: Partial<Record<Settings['warnOn'], FileEvent>> = {};
  /** The workspace's count of new edits when this file was last written. */
  newEditsMark = 0;

  private recent: readonly Write[] = [];
  private writeTimes: readonly number[] = [];
  private mtimeMs = -Infinity;

  constructor(public file: FileRef) {}

  /** Whether the agent's latest version is still there: not deleted, nor replaced by git or the user. */
  get isOnDisk(): boolean {
    return !this.deleted && this.steps.at(-1)?.author === 'agent';
  }

  /** Whether the snapshot shows nothing beyond what is already recorded. */
  knows({ version, mtimeMs }: Snapshot): boolean {
    return this.versions.isCurrent(version.sha1) && !isRewrite(this.mtimeMs, mtimeMs);
  }

  write(
    { version, mtimeMs, at }: Snapshot,
    settings: Settings,
  ): { signals: Signal[]; writes: number; isNewEdit: boolean } {
    const since = at - oscillationWindowMs(settings);
    const number = ++this.writeCount;
    const arrival = this.versions.write(version.sha1, at, since);
    this.versions.trim(settings.historyLength);
    const edit = this.lines.write(version.lines, number, at, since);
    this.recent = [...this.recent.filter((write) => write.at >= since), { ...arrival, number, at, edit }].slice(
      -RECENT_WRITES,
    );
    this.mtimeMs = mtimeMs;
    this.record({ at, author: 'agent', version: arrival.version, landed: edit?.landed });

    // Counting stops a little past the threshold, or past what a user would want to read.
    const counted = Math.max(settings.churnThreshold, 100);
    this.writeTimes = [...this.writeTimes.filter((time) => at - time <= churnWindowMs(settings)), at].slice(-counted);

    const wasLikely = this.assessment.likelyLoop;
    const { spots, lineCount = 0 } = this.lines;
    this.assessment = assess({ writes: this.recent, spots, lineCount, churnThreshold: settings.churnThreshold });
    const isLeavingLoop = wasLikely && countOf('movedOn', this.assessment.evidence) > 0;

    const signals: Signal[] = [];
    if (arrival.is === 'baseline') signals.push('firstRevert');
    if (arrival.is === 'earlier') signals.push('oscillation');
    if (this.writeTimes.length >= settings.churnThreshold) signals.push('churn');
    if (this.assessment.likelyLoop && !isLeavingLoop) signals.push('likelyLoop');
    const isNewEdit =
      edit !== undefined && edit.addsNew && !edit.onOldGround && this.assessment.verdict === 'productive';
    return { signals, writes: this.writeTimes.length, isNewEdit };
  }

  baseline({ version, mtimeMs, at }: Snapshot, author: Author, settings: Settings): void {
    this.mtimeMs = mtimeMs;
    if (this.versions.isCurrent(version.sha1)) return;
    const index = this.versions.baseline(version.sha1, at, at - oscillationWindowMs(settings));
    this.versions.trim(settings.historyLength);
    // A person who types under auto-save would otherwise push the agent's writes off the timeline.
    if (this.steps.at(-1)?.author === author) this.steps = this.steps.slice(0, -1);
    this.record({ at, author, version: index, landed: this.lines.baseline(version.lines) });
  }

  private record(step: Step): void {
    this.steps = [...this.steps, { ...step, lineCount: this.lines.lineCount }].slice(-MAX_STEPS);
  }
}
