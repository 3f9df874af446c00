import { judge, NO_EVIDENCE, pieceOf, type Assessment } from '../evidence/judge';
import { changesNothing, isIdle, isRepeat, type Excuse, type Facts, type Write } from '../evidence/rule';
import type { Change } from '../lines/change';
import { followAssessment, landings } from '../lines/follow';
import { LineHistory, type Edit } from '../lines/lineHistory';
import { onlyPrints } from '../lines/probes';
import type { Moment } from '../lines/spots';
import type { AgentWrite, Version } from '../version';
import type { Following } from '../work/following';
import { isNamedAsGenerated, isScratch, isThrowAway, kindOf, type FileKind } from '../work/kinds';
import { isToolsAnswer, signsOfTool } from './fight';
import type { FileRef } from './fileRef';
import { Heartbeat } from './heartbeat';
import type { Arrival } from './versionHistory';
import { isSuspectByItself, levelOf, type Written } from './written';

/** The writes that are weighed: about the span of one piece of work. */
const RECENT_WRITES = 12;

/** No agent runs a test and writes again within this time. */
const NO_RUN_MS = 1000;

/** A file that goes back to one version from this many places is being checked, as in mutation testing. */
const PLACES_OF_A_CHECK = 3;

/** What is known of a write before it is weighed. */
type Counted = Pick<Written, 'signals' | 'writes' | 'copies'>;

/** Gathers the evidence on one file, write by write. */
export class Weighing {
  readonly lines = new LineHistory();
  /** As of the latest write: time alone is no evidence either way. */
  assessment: Assessment = NO_EVIDENCE;
  private recent: readonly Write[] = [];
  private idleRun: Facts['idleRun'];
  readonly heartbeat = new Heartbeat();
  /** The latest write was nothing but new work. */
  private hasJustWorked = false;

  constructor(readonly following: Following) {}

  /** What happened before `since` no longer counts. */
  write(
    { file, version, isWeighedOnly }: AgentWrite,
    arrival: Arrival & Moment,
    since: number,
    counted: Counted,
  ): Written {
    if (this.heartbeat.take(version.times, arrival.at, arrival.is)) return this.tick(version, arrival.at, counted);
    const { copies } = counted;
    const [compared, change] = this.compare(file, version, arrival, since);
    const isGenerated = isNamedAsGenerated(file) || !!version.lines?.isGenerated;
    const { excuse, isPardoned } = this.excuse(compared, kindOf(file), isGenerated);
    const write = { ...compared, excuse, returns: isPardoned ? 0 : compared.returns };
    if (isPardoned) this.lines.pardon();
    // A check is known by its earlier writes, so those are kept.
    this.remember(write, isPardoned && excuse !== 'check' ? Infinity : since);

    const found = judge({ writes: this.recent, idleRun: this.idleRun, copies }, this.lines);
    const lines = found.assessment.lines ?? (change && landings(change).landed![0]) ?? this.assessment.lines;
    const assessment = { ...(isPardoned || this.following.isFollower ? NO_EVIDENCE : found.assessment), lines };
    // A write that leaves a loop behind is no part of it, though the confidence is still high.
    const leavesLoop = this.assessment.likelyLoop && pieceOf('movedOn', assessment.evidence);
    this.assessment = assessment;

    const isAttempt = assessment.verdict !== 'noSign' && !excuse && found.attempts.at(-1)?.write === write.write;
    const signals = [...counted.signals];
    if (assessment.likelyLoop && !excuse && !leavesLoop) signals.push('likelyLoop');
    else if (isAttempt && !isWeighedOnly && isSuspectByItself(signals, write.write, assessment))
      signals.push('suspectedLoop');
    const isWork = this.addToActivity(file, write, copies !== undefined, isGenerated);
    return {
      ...counted,
      ...found,
      assessment,
      signals,
      level: levelOf(signals, write, assessment),
      change,
      excuse,
      isAttempt,
      isNewVersion: write.is === 'new' && !write.edit?.isProbe,
      isWork,
      marks: {
        isIdle: isIdle(write),
        isRetry: isRepeat(write) && write.is !== 'same',
        isPardoned,
        ...signsOfTool(this.recent),
      },
    };
  }

  /** Takes a version that is not the agent's. */
  baseline(version: Version, at: number, isGits: boolean): Change | undefined {
    this.heartbeat.take(version.times, at, 'new');
    return this.pass(version, isGits);
  }

  private tick(version: Version, at: number, counted: Counted): Written {
    this.following.activity.add('runs', at);
    const level = counted.signals.includes('churn') ? 'busy' : undefined;
    return { ...counted, level, assessment: NO_EVIDENCE, attempts: [], change: this.pass(version), excuse: 'clock' };
  }

  /** Takes a version that is no evidence either way. The lines still move. */
  private pass({ lines }: Version, isGits = false): Change | undefined {
    const change = this.lines.baseline(lines, isGits);
    if (change) this.assessment = followAssessment(this.assessment, change);
    return change;
  }

  private compare(file: FileRef, { lines }: Version, arrival: Arrival & Moment, since: number): [Write, Change?] {
    const { write, at } = arrival;
    const gapMs = at - (this.recent.at(-1)?.at ?? -Infinity);
    const mayBeLog = kindOf(file) === 'log' || gapMs < NO_RUN_MS;
    const [edit, change] = this.lines.write(lines, { write, at }, since, { mayBeLog, isThrowAway: isThrowAway(file) });
    return [{ ...arrival, gapMs, edit }, change];
  }

  /** Why a write is no evidence, if there is a reason. */
  private excuse(write: Write, kind: FileKind, isGenerated: boolean): { excuse?: Excuse; isPardoned?: boolean } {
    const { following } = this;
    const isGeneratedAnew = isGenerated && following.isJustAfterChange(write.at);
    following.take(isRepeat(write), isGeneratedAnew || this.followsWork(write, kind));
    if (isGeneratedAnew) return { excuse: 'follower', isPardoned: isRepeat(write) && following.isPardoned(kind) };
    if (isChecked([...this.recent, write])) return { excuse: 'check', isPardoned: true };
    if (!isRepeat(write)) return write.edit?.isLogged ? { excuse: 'log' } : {};
    const isPardoned = following.isPardoned(kind);
    const isSavedAgain = changesNothing(write) && !write.edit?.swells && following.isSavedAgain(write.at, write.gapMs);
    return isPardoned || isSavedAgain || following.isFollower ? { excuse: 'follower', isPardoned } : {};
  }

  private followsWork({ is, edit }: Write, kind: FileKind): boolean {
    const { work, saves } = this.following.since;
    // Under auto-save some save is always near, so saves count only for a file that follows them one for one.
    if (saves === 1 || is !== 'new') return saves === 1 || work > 0;
    // A line of source that keeps up with the work grows, and a guess is as often shorter.
    if (kind === 'source' && edit?.shrinks) return false;
    // As in a notebook, the work may lie in the file itself. Going over that very work again does not follow it.
    return work > 0 || (this.hasJustWorked && (edit?.retriesAfter ?? 0) > 1);
  }

  /** Lets the other files of the working tree know of the write, and says whether it is new work. */
  private addToActivity(file: FileRef, write: Write, isCopy: boolean, isGenerated: boolean): boolean {
    const { activity } = this.following;
    const { at, edit, excuse } = write;
    const [kind, isFirst] = [kindOf(file), write.write === 1];
    const isProbe = edit?.isProbe ?? (this.lines.current && onlyPrints(this.lines.current));
    const changesProject = kind !== 'log' && !isScratch(file, isFirst) && !isProbe && write.is !== 'same';
    // A file's second write may be the first half of a flip. Files that one patch flips must not excuse each other.
    const mayBeFlip = write.write === 2 && !edit?.grows && at - activity.latestAt.changes < NO_RUN_MS;
    const isDoingWell = (!excuse || excuse === 'log') && !isCopy && !mayBeFlip && this.assessment.verdict === 'noSign';
    const isWork = changesProject && isDoingWell && (edit ? opensGround(kind, edit) : isFirst);
    if (isWork || (changesProject && (!excuse || isGenerated))) activity.addChange(at, isWork);
    // Generated files must not excuse each other for ever.
    if (!(isGenerated && excuse)) activity.touch(file, at, isFirst);
    this.hasJustWorked = isWork && !isRepeat(write);
    return isWork;
  }

  private remember(write: Write, since: number): void {
    const earlier = this.recent.filter(({ at }) => at >= since);
    const before = earlier.at(-1);
    // A formatter may answer each edit with the same bytes.
    const wasAnswered = before && isIdle(before) && isToolsAnswer(before.gapMs, earlier.at(-2));
    const isProgress = write.edit ? write.edit.addsNew && (write.edit.grows || wasAnswered) : write.is === 'new';
    if (isProgress || !before) this.idleRun = undefined;
    const { count = 0, firstWrite = write.write } = this.idleRun ?? {};
    if (isIdle(write)) this.idleRun = { count: count + 1, firstWrite };
    this.recent = [...earlier, write].slice(-RECENT_WRITES);
  }
}

/** New lines on new ground. A test that follows the last one is that too, but a line of a note is not. */
const opensGround = (kind: FileKind, { addsNew, onOldGround, grows, retriesAfter }: Edit): boolean =>
  addsNew && (!onOldGround || (kind === 'source' && grows && retriesAfter === 0));

/** Whether the latest write leaves or restores a version that came back from several places, and is no flip. */
function isChecked(writes: readonly Write[]): boolean {
  const [d, c, b, a] = writes.map(({ version }) => version).reverse();
  const placesOf = (home?: number): Set<number | undefined> =>
    new Set(
      writes
        .filter(({ version, is }) => version === home && is !== 'new' && is !== 'same')
        .map(({ edit }) => edit?.place),
    );
  return c !== d && !(a === c && b === d) && [c, d].some((home) => placesOf(home).size >= PLACES_OF_A_CHECK);
}
