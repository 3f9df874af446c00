import type { Noise } from '../events';
import { judge, NO_EVIDENCE, type Assessment, type Judgement } from '../evidence/judge';
import type { Write } from '../evidence/rule';
import type { Snapshot } from '../inputs';
import { followAssessment } from '../lines/follow';
import { landings, LineHistory, type Edit } from '../lines/lineHistory';
import type { Change, Moment } from '../lines/spots';
import type { Version } from '../version';
import type { Following } from '../work/following';
import { isScratch, kindOf, type FileKind } from '../work/kinds';
import type { Copies } from './copies';
import { Fight, isToolsAnswer } from './fight';
import type { LineRange } from './fileRef';
import type { Arrival } from './versionHistory';

/** The writes that are weighed: about the span of one piece of work. */
const RECENT_WRITES = 12;

/** No agent runs a test and writes again within this time. */
const NO_RUN_MS = 1000;

/** What one write means. */
export interface Weighed extends Judgement {
  readonly change?: Change;
  readonly isIdle?: boolean;
  readonly isUndo?: boolean;
  /** It is new work, which excuses repeats in other files and ends their loops. */
  readonly isWork?: boolean;
  /** Nothing that the file did before is held against it any more. */
  readonly isPardoned?: boolean;
  /** Why it is no evidence, if it is a tool's. */
  readonly noise?: Noise;
}

/** Gathers the evidence on one file, write by write. */
export class Weighing {
  readonly lines = new LineHistory();
  fight = new Fight();
  /** As of the latest write: time alone is no evidence either way. */
  assessment: Assessment = NO_EVIDENCE;
  private recent: readonly Write[] = [];
  private size = 0;
  /** Set if the latest write was nothing but new work. */
  private sizeBeforeWork?: number;

  constructor(readonly following: Following) {}

  /** What happened before `since` no longer counts. */
  write({ file, version }: Snapshot, arrival: Arrival & Moment, since: number, copies?: Copies): Weighed {
    const { lines, following } = this;
    const kind = kindOf(file);
    const gapMs = arrival.at - (this.recent.at(-1)?.at ?? -Infinity);
    const [edit, change] = lines.write(version.lines, arrival, since, kind === 'log' || gapMs < NO_RUN_MS);
    const changesNothing = arrival.is === 'same' || (edit?.idle ?? false);
    const isRepeat = changesNothing || arrival.is !== 'new' || (edit?.retriesAfter ?? 0) > 0;

    following.take(isRepeat, this.followsWork(arrival, edit, isRepeat && kind === 'source' ? version.size : Infinity));
    // A run saves its lock file again after any change, be that new work or a guess.
    const isSavedAgain =
      changesNothing && !edit?.swells && (following.since.changes > 0 || following.since.saves === 1);
    const isPardoned = isRepeat && following.isPardoned(kind);
    const isFollower = isPardoned || following.isFollower;
    const isExcused = isSavedAgain || (isRepeat && isFollower);
    if (isPardoned) lines.pardon();

    const isIdle = changesNothing && !isExcused;
    const write = { ...arrival, gapMs, edit, isIdle };
    this.remember(isPardoned ? { ...write, returns: 0 } : write, isPardoned ? Infinity : since);
    const found = judge(this.recent, lines, copies);
    const where = found.assessment.lines ?? (change && landings(change)[0]) ?? this.assessment.lines;
    const assessment = (this.assessment = { ...(isFollower ? NO_EVIDENCE : found.assessment), lines: where });

    // A file's second write may be the first half of a flip. Files that one patch flips must not excuse each other.
    const mayBeFlip = arrival.write === 2 && !edit?.grows && arrival.at - following.activity.changedAt < NO_RUN_MS;
    const isDoingWell = !isExcused && !copies && !mayBeFlip && assessment.verdict === 'productive';
    const isOfProject = kind !== 'log' && !isScratch(file, arrival.write === 1);
    const isWork = isDoingWell && isOfProject && isNewGround(kind, arrival, edit);
    [this.sizeBeforeWork, this.size] = [isWork && !isRepeat ? this.size : undefined, version.size];
    const isUndo = this.fight.take(this.recent, isRepeat);
    const noise = isExcused ? 'follower' : edit?.isLogged ? 'log' : undefined;
    if (isWork || (isOfProject && !noise && arrival.is !== 'same')) following.activity.addChange(arrival.at, isWork);
    return { ...found, assessment, change, isIdle, isUndo, isWork, isPardoned, noise };
  }

  /** Takes a version that is no evidence either way. The lines still move. */
  pass({ lines, size }: Version): Change | undefined {
    const change = this.lines.baseline(lines);
    if (change) this.assessment = followAssessment(this.assessment, change);
    this.size = size;
    return change;
  }

  restart(inDoubt: readonly LineRange[]): void {
    this.lines.forgetSpots(inDoubt);
    [this.recent, this.assessment, this.fight] = [[], NO_EVIDENCE, new Fight()];
  }

  /** `size` is given for source. A line that keeps up with the work grows, and a guess is as often shorter. */
  private followsWork({ is }: Arrival, edit: Edit | undefined, size: number): boolean {
    const { work, saves } = this.following.since;
    // Under auto-save some save is always near, so saves count only for a file that follows them one for one.
    if (saves === 1) return true;
    if (is !== 'new') return work > 0;
    // As in a notebook, the work may lie in the file itself. Going over that very work again does not follow it.
    const followsOwnWork = this.sizeBeforeWork !== undefined && (edit?.retriesAfter ?? 0) > 1;
    return followsOwnWork ? size >= this.sizeBeforeWork! : work > 0 && size >= this.size;
  }

  private remember(write: Omit<Write, 'idleRun'>, since: number): void {
    const earlier = this.recent.filter(({ at }) => at >= since);
    const before = earlier.at(-1);
    // A formatter may answer each edit with the same bytes.
    const wasAnswered = before?.isIdle && isToolsAnswer(before.gapMs, earlier.at(-2));
    const isProgress = write.edit ? write.edit.addsNew && (write.edit.grows || wasAnswered) : write.is === 'new';
    const idleRun = isProgress ? 0 : (before?.idleRun ?? 0) + Number(write.isIdle);
    this.recent = [...earlier, { ...write, idleRun }].slice(-RECENT_WRITES);
  }
}

/** A new file, or new lines on new ground. A test that follows the last one is that too, but a line of a note is not. */
function isNewGround(kind: FileKind, { write }: Moment, edit: Edit | undefined): boolean {
  if (!edit) return write === 1;
  return edit.addsNew && (!edit.onOldGround || (kind === 'source' && edit.grows && edit.retriesAfter === 0));
}
