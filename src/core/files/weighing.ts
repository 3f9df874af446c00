import type { FileRef } from '../basics/fileRef';
import type { AgentWrite, Version } from '../basics/version';
import { followAssessment, judge, NO_EVIDENCE, pieceOf, type Assessment } from '../evidence/judge';
import type { Facts } from '../evidence/rule';
import { isIdle, isRepeat, type Write } from '../evidence/write';
import { Heartbeat } from '../excuses/clock';
import { excuseFor } from '../excuses/excuses';
import { Following } from '../excuses/follower';
import { isGenerated } from '../excuses/generated';
import { mayBeLog } from '../excuses/log';
import type { Change } from '../lines/change';
import { LineHistory } from '../lines/lineHistory';
import type { Moment } from '../lines/spots';
import type { Arrival } from '../signals/oscillation';
import { Bookmark } from '../work/activity';
import { isThrowAway, kindOf } from '../work/kinds';
import { isQuickAnswer, signsOfTool } from './fight';
import { addToActivity } from './newWork';
import { landings } from './step';
import { isSuspectByItself, levelOf, type Written } from './written';

// Weighing takes each write of one file through four steps. It compares the lines with those before. It looks for an
// excuse, which is a reason why the write is no evidence of a loop. It adds up the evidence. Last, it notes whether the
// write was new work in `bookmark.activity`, which all files of one agent share.

/** Only the latest writes are weighed. This many are about one piece of work. */
const RECENT_WRITES = 12;

/**
 * What is known of a write before it is weighed: whether it tripped oscillation or churn, and whether it made a copy of
 * another file.
 */
type FirstLook = Pick<Written, 'signals' | 'writes' | 'copies'>;

export class Weighing {
  readonly lines = new LineHistory();
  readonly heartbeat = new Heartbeat();
  /** The judgement of the latest write. Time alone does not change it. */
  assessment: Assessment = NO_EVIDENCE;
  private readonly following = new Following();
  private recent: readonly Write[] = [];
  private idleRun: Facts['idleRun'];
  /** The file's latest write was new work and nothing else. */
  private hasJustWorked = false;

  constructor(readonly bookmark: Bookmark) {}

  /** Takes a write of the agent's. What happened before the time `since` no longer counts. */
  write(snapshot: AgentWrite, arrival: Arrival & Moment, since: number, firstLook: FirstLook): Written {
    const { file, version, isWeighedOnly } = snapshot;
    if (this.heartbeat.take(version.times, arrival.at, arrival.is)) return this.tick(version, arrival.at, firstLook);
    const { bookmark, following, hasJustWorked } = this;
    const { copies } = firstLook;
    const [compared, change] = this.compare(file, version, arrival, since);

    const generated = isGenerated(snapshot);
    const circumstances = {
      kind: kindOf(file),
      isGenerated: generated,
      earlier: this.recent,
      bookmark,
      following,
      hasJustWorked,
    };
    const { excuse, isPardoned } = excuseFor(compared, circumstances);
    const write = { ...compared, excuse, returns: isPardoned ? 0 : compared.returns };
    if (isPardoned) this.lines.pardon();
    // A pardon is an excuse so sure that the file's earlier tries and writes are forgotten. The excuse `check`, which
    // is for mutation testing, needs the earlier writes to see its pattern, so it keeps them.
    this.remember(write, isPardoned && excuse !== 'check' ? Infinity : since);

    const found = judge({ writes: this.recent, idleRun: this.idleRun, copies }, this.lines);
    const lines = found.assessment.lines ?? (change && landings(change).landed![0]) ?? this.assessment.lines;
    const assessment = { ...(isPardoned || following.isFollower ? NO_EVIDENCE : found.assessment), lines };
    // A new edit elsewhere in a looping file is no part of the loop, even while the confidence is still high.
    const leavesLoop = this.assessment.likelyLoop && pieceOf('movedOn', assessment.evidence);
    this.assessment = assessment;

    const isAttempt = assessment.verdict !== 'noSign' && !excuse && found.attempts.at(-1)?.write === write.write;
    // A write that `isWeighedOnly`, such as an agent's save in the editor, may trip a likely loop and no weaker signal.
    const signals = [...firstLook.signals];
    if (assessment.likelyLoop && !excuse && !leavesLoop) signals.push('likelyLoop');
    else if (isAttempt && !isWeighedOnly && isSuspectByItself(signals, write.write, assessment))
      signals.push('suspectedLoop');

    const judged = { file, write, lines: this.lines.current, assessment, isCopy: !!copies, isGenerated: generated };
    const isWork = addToActivity(bookmark.activity, judged);
    this.hasJustWorked = isWork && !isRepeat(write);
    const isRetry = isRepeat(write) && write.is !== 'same';
    return {
      ...firstLook,
      ...found,
      assessment,
      signals,
      level: levelOf(signals, write, assessment),
      change,
      excuse,
      isAttempt,
      isNewVersion: write.is === 'new' && !write.edit?.isProbe,
      isWork,
      marks: { isIdle: isIdle(write), isRetry, isPardoned, ...signsOfTool(this.recent) },
    };
  }

  /** Takes a version that the agent did not write. */
  baseline(version: Version, at: number, isByGit: boolean): Change | undefined {
    this.heartbeat.take(version.times, at, 'new');
    return this.followOnly(version, isByGit);
  }

  /**
   * Takes a write in which only a timestamp has moved on. That shows that a tool has run, which explains its unchanged
   * writes to other files.
   */
  private tick(version: Version, at: number, firstLook: FirstLook): Written {
    this.bookmark.activity.add('runs', at);
    const level = firstLook.signals.includes('churn') ? 'busy' : undefined;
    const change = this.followOnly(version);
    return { ...firstLook, level, assessment: NO_EVIDENCE, attempts: [], change, excuse: 'clock' };
  }

  /** Takes a version that is no evidence, and only keeps track of where the lines have moved. */
  private followOnly({ lines }: Version, isByGit = false): Change | undefined {
    const change = this.lines.baseline(lines, isByGit);
    if (change) this.assessment = followAssessment(this.assessment, change);
    return change;
  }

  private compare(file: FileRef, { lines }: Version, arrival: Arrival & Moment, since: number): [Write, Change?] {
    const { write, at } = arrival;
    const gapMs = at - (this.recent.at(-1)?.at ?? -Infinity);
    const ofFile = { mayBeLog: mayBeLog(file, gapMs), isThrowAway: isThrowAway(file) };
    const [edit, change] = this.lines.write(lines, { write, at }, since, ofFile);
    return [{ ...arrival, gapMs, edit }, change];
  }

  private remember(write: Write, since: number): void {
    const earlier = this.recent.filter(({ at }) => at >= since);
    const before = earlier.at(-1);
    // A run of writes with nothing new in them ends when the file grows by a new line. A formatter that saves the same
    // bytes after each edit makes such writes too, so after one of those, any new line ends the run.
    const wasAnswered = before && isIdle(before) && isQuickAnswer(before.gapMs, earlier.at(-2));
    const isProgress = write.edit ? write.edit.addsNew && (write.edit.grows || wasAnswered) : write.is === 'new';
    if (isProgress || !before) this.idleRun = undefined;
    const { count = 0, firstWrite = write.write } = this.idleRun ?? {};
    if (isIdle(write)) this.idleRun = { count: count + 1, firstWrite };
    this.recent = [...earlier, write].slice(-RECENT_WRITES);
  }
}
