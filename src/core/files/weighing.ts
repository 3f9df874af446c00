import type { Noise } from '../events';
import { judge, NO_EVIDENCE, type Assessment, type Judgement } from '../evidence/judge';
import type { Write } from '../evidence/rule';
import type { Change } from '../lines/change';
import { followAssessment } from '../lines/follow';
import { landings, LineHistory, type Edit } from '../lines/lineHistory';
import type { Moment } from '../lines/spots';
import type { Snapshot, Version } from '../version';
import type { Following } from '../work/following';
import { isScratch, isThrowAway, kindOf, type FileKind } from '../work/kinds';
import type { Copies } from './copies';
import { Fight, isToolsAnswer } from './fight';
import type { FileRef, LineRange } from './fileRef';
import { Heartbeat } from './heartbeat';
import type { Arrival } from './versionHistory';

/** The writes that are weighed: about the span of one piece of work. */
const RECENT_WRITES = 12;

/** No agent runs a test and writes again within this time. */
const NO_RUN_MS = 1000;

/** A file that goes back to one version from this many places is being checked, as in mutation testing. */
const PLACES_OF_A_CHECK = 3;

/** What one write means. */
export interface Weighed extends Judgement {
  readonly change?: Change;
  readonly edit?: Edit;
  readonly isIdle?: boolean;
  readonly isUndo?: boolean;
  /** It is new work, which excuses repeats in other files and ends their loops. */
  readonly isWork?: boolean;
  /** Nothing that the file did before is held against it any more. */
  readonly isPardoned?: boolean;
  readonly isExcused?: boolean;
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
  private readonly heartbeat = new Heartbeat();
  /** The latest write was nothing but new work. */
  private hasJustWorked = false;

  constructor(readonly following: Following) {}

  /** What happened before `since` no longer counts. */
  write({ file, version }: Snapshot, arrival: Arrival & Moment, since: number, copies?: Copies): Weighed {
    if (this.heartbeat.take(version.times, arrival.at, arrival.is)) return this.tick(version, arrival.at);
    const [write, change] = this.compare(file, version, arrival, since);
    const { excuse, isPardoned } = this.excuse(write, kindOf(file));
    const isIdle = changesNothing(write) && !excuse;
    if (isPardoned) this.lines.pardon();
    this.remember(
      { ...write, isIdle, returns: isPardoned ? 0 : write.returns },
      isPardoned && excuse !== 'check' ? Infinity : since,
    );

    const found = judge(this.recent, this.lines, copies);
    const lines = found.assessment.lines ?? (change && landings(change)[0]) ?? this.assessment.lines;
    this.assessment = { ...(isPardoned || this.following.isFollower ? NO_EVIDENCE : found.assessment), lines };

    const noise = excuse ?? (write.edit?.isLogged ? 'log' : undefined);
    const isWork = this.addToActivity(file, write, noise, copies !== undefined);
    const isUndo = this.fight.take(this.recent, isRepeat(write));
    return {
      ...found,
      assessment: this.assessment,
      change,
      edit: write.edit,
      isIdle,
      isUndo,
      isWork,
      isPardoned,
      noise,
      isExcused: !!excuse,
    };
  }

  /** Takes a version that is not the agent's. */
  baseline(version: Version, at: number, isGits: boolean): Change | undefined {
    this.heartbeat.take(version.times, at, 'new');
    return this.pass(version, isGits);
  }

  restart(stillGoing: readonly LineRange[]): void {
    this.lines.forgetSpots(stillGoing);
    [this.recent, this.assessment, this.fight] = [[], NO_EVIDENCE, new Fight()];
  }

  private tick(version: Version, at: number): Weighed {
    this.following.activity.add('runs', at);
    return { assessment: NO_EVIDENCE, attempts: [], change: this.pass(version), noise: 'clock' };
  }

  /** Takes a version that is no evidence either way. The lines still move. */
  private pass({ lines }: Version, isGits = false): Change | undefined {
    const change = this.lines.baseline(lines, isGits);
    if (change) this.assessment = followAssessment(this.assessment, change);
    return change;
  }

  private compare(file: FileRef, { lines }: Version, arrival: Arrival & Moment, since: number): [Compared, Change?] {
    const { write, at } = arrival;
    const gapMs = at - (this.recent.at(-1)?.at ?? -Infinity);
    const mayBeLog = kindOf(file) === 'log' || gapMs < NO_RUN_MS;
    const [edit, change] = this.lines.write(lines, { write, at }, since, { mayBeLog, isThrowAway: isThrowAway(file) });
    return [{ ...arrival, gapMs, edit }, change];
  }

  /** Why a repeat is no evidence, if there is a reason. */
  private excuse(write: Compared, kind: FileKind): { excuse?: 'follower' | 'check'; isPardoned?: boolean } {
    const { following } = this;
    following.take(isRepeat(write), this.followsWork(write, kind));
    if (isChecked([...this.recent, write])) return { excuse: 'check', isPardoned: true };
    if (!isRepeat(write)) return {};
    const isPardoned = following.isPardoned(kind);
    const isSavedAgain = changesNothing(write) && !write.edit?.swells && following.isSavedAgain(write.at, write.gapMs);
    return isPardoned || isSavedAgain || following.isFollower ? { excuse: 'follower', isPardoned } : {};
  }

  private followsWork({ is, edit }: Compared, kind: FileKind): boolean {
    const { work, saves } = this.following.since;
    // Under auto-save some save is always near, so saves count only for a file that follows them one for one.
    if (saves === 1 || is !== 'new') return saves === 1 || work > 0;
    // A line of source that keeps up with the work grows, and a guess is as often shorter.
    if (kind === 'source' && edit?.shrinks) return false;
    // As in a notebook, the work may lie in the file itself. Going over that very work again does not follow it.
    return work > 0 || (this.hasJustWorked && (edit?.retriesAfter ?? 0) > 1);
  }

  /** Lets the other files of the working tree know of the write, and says whether it is new work. */
  private addToActivity(file: FileRef, write: Compared, noise: Noise | undefined, isCopy: boolean): boolean {
    const { activity } = this.following;
    const { at, edit } = write;
    const [kind, isFirst] = [kindOf(file), write.write === 1];
    const onlyPrints = edit?.onlyPrints ?? this.lines.current?.prints.every(Boolean);
    const changesProject = kind !== 'log' && !isScratch(file, isFirst) && !onlyPrints && write.is !== 'same';
    // A file's second write may be the first half of a flip. Files that one patch flips must not excuse each other.
    const mayBeFlip = write.write === 2 && !edit?.grows && at - activity.latestAt.changes < NO_RUN_MS;
    const isDoingWell = (!noise || noise === 'log') && !isCopy && !mayBeFlip && this.assessment.verdict === 'noSign';
    const isWork = changesProject && isDoingWell && (edit ? opensGround(kind, edit) : isFirst);
    if (isWork || (changesProject && !noise)) activity.addChange(at, isWork);
    this.hasJustWorked = isWork && !isRepeat(write);
    return isWork;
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

/** A write before it is known whether anything excuses it. */
type Compared = Omit<Write, 'isIdle' | 'idleRun'>;

const changesNothing = ({ is, edit }: Compared): boolean => is === 'same' || !!edit?.idle;

const isRepeat = (write: Compared): boolean =>
  changesNothing(write) || write.is !== 'new' || !!write.edit?.retriesAfter;

/** New lines on new ground. A test that follows the last one is that too, but a line of a note is not. */
const opensGround = (kind: FileKind, { addsNew, onOldGround, grows, retriesAfter }: Edit): boolean =>
  addsNew && (!onOldGround || (kind === 'source' && grows && retriesAfter === 0));

/** Whether the latest write leaves or restores a version that came back from several places, and is no flip. */
function isChecked(writes: readonly Compared[]): boolean {
  const [d, c, b, a] = writes.map(({ version }) => version).reverse();
  const placesOf = (home?: number): Set<number | undefined> =>
    new Set(
      writes
        .filter(({ version, is }) => version === home && is !== 'new' && is !== 'same')
        .map(({ edit }) => edit?.place),
    );
  return c !== d && !(a === c && b === d) && [c, d].some((home) => placesOf(home).size >= PLACES_OF_A_CHECK);
}
