import type { Count } from '../basics/count';
import type { FileRef } from '../basics/fileRef';
import type { LineRange } from '../basics/lineRange';
import { followAssessment, type Assessment } from '../evidence/judge';
import { fightIn, type Undone } from '../files/fight';
import type { FileHistory } from '../files/fileHistory';
import { followSteps, type Step } from '../files/step';
import type { Written } from '../files/written';
import type { Change } from '../lines/change';
import { followLines } from '../lines/follow';
import { areNear } from '../lines/lineHistory';
import type { Copies } from '../work/copies';
import { hasLostWrites, tally, tallyAt, type Tally } from './tally';

// An alarm keeps its file's steps, which are the entries of its timeline: one for each version, whoever wrote it. No
// running totals are kept. Each number is counted from the steps again when it is needed, so a write that turns out to
// be a formatter's drops out of it.

/** An alarm keeps this many steps. The numbers of a longer loop are marked "at least". */
const MAX_STEPS_KEPT = 200;

/**
 * "Line 40 changed twice" says little of a loop of twelve writes. Lines are named only if they changed at least this
 * often, or in half of the writes.
 */
const TELLING_CHANGES = 3;

/** "Line 40 changed once" is never said of a loop. */
const MIN_CHANGES = 2;

/** What an alarm has seen of its file. */
export interface Counts {
  readonly file: FileRef;
  readonly steps: readonly Step[];
  /** When the first and the latest attempt were made. */
  readonly firstAt: number;
  readonly lastAt: number;
  /** The numbers of the file's writes that made those attempts. */
  readonly firstWrite: number;
  readonly lastWrite: number;
  /**
   * Where the loop is, by the numbers that the lines have now. For a loop of the whole file, this is only where to open
   * it.
   */
  readonly lines?: LineRange;
  /**
   * The agent's writes that changed `lines`. This is missing for a loop of the whole file, such as identical rewrites.
   */
  readonly changes?: Tally;
  /**
   * All the agent's writes to the file, from the first attempt to the latest. This is missing for a busy file, which is
   * one that is written often with no sign of a loop.
   */
  readonly writes?: Tally;
  /**
   * Say "the file was written 8 times" instead of "line 40 changed twice", because few of the writes touched those
   * lines.
   */
  readonly reportsWholeFile: boolean;
  /** How many of the writes that are reported went back to an earlier version of the whole file. */
  readonly reverts: Count;
  /** How many of `writes` had nothing new in them. */
  readonly idleWrites: Count;
  /** How often the file had churn. It counts once in five minutes, or whatever `churnWindowMinutes` is. */
  readonly churnAlerts: Count;
  /** The very same edit has been made more than once. */
  readonly hasRepeats: boolean;
  /** Set if a formatter or a hook keeps undoing the agent's edits. */
  readonly undone?: Undone;
  /** Set if each try went to a new file. `file` is then the latest of them. */
  readonly copies?: Copies;
  readonly worst: Assessment;
}

export type CountedLines = Pick<Counts, 'lines' | 'changes'>;

/**
 * The counts after one more attempt. `place` holds the lines that the alarm has been about so far, if any. When lines
 * are first named, the writes to them are counted back to the time `since`.
 */
export function counted(
  before: Counts | undefined,
  history: FileHistory,
  written: Written,
  { place = before, since }: { place?: CountedLines; since: number },
): Counts {
  const { assessment, attempts, total, copies } = written;
  // Each copy is a file of its own, so the steps of the one before do not belong with it.
  const steps = copies ? history.steps : joined(before?.steps ?? [], history.steps);
  const latest = steps.at(-1)!;
  const [first = latest, last = latest] = [attempts[0], attempts.at(-1)];
  const firstAt = copies?.startedAt ?? before?.firstAt ?? Math.min(first.at, total?.since ?? Infinity);
  const firstWrite = before?.firstWrite ?? first.write;
  const tried = total && assessment.lines;
  const from = firstWriteSince(steps, Math.min(since, firstAt));
  const { lines = assessment.lines, changes } = movedTo(tried, place ?? {}, steps, from);

  const writes = tally(steps, firstWrite);
  const idleWrites = tally(steps, firstWrite, ({ isIdle }) => isIdle);
  // Once a likely loop reports the whole file's writes, it keeps doing so. Otherwise its number would suddenly go down.
  const reportsWholeFile =
    (!!before?.reportsWholeFile && before.worst.likelyLoop) || !areLinesWorthNaming(changes, writes, idleWrites);
  return {
    ...{ file: history.file, steps, firstAt, lastAt: last.at, firstWrite, lastWrite: last.write },
    ...{ lines, changes, writes, idleWrites, reportsWholeFile },
    reverts: revertsAmong(steps, reportsWholeFile ? writes : changes!),
    churnAlerts: churnWindowsIn(steps, firstWrite, written.writes.windowMs),
    hasRepeats: !!before?.hasRepeats || !!total?.repeats,
    worst: before && before.worst.confidence > assessment.confidence ? before.worst : assessment,
    undone: fightIn(steps),
    copies: copies ?? before?.copies,
  };
}

/** The counts of a busy file. They name lines only if all its writes since the time `since` changed those lines. */
export function countedAsBusy(
  before: Counts | undefined,
  history: FileHistory,
  written: Written,
  since: number,
): Counts {
  const counts = counted(before, history, { ...written, attempts: [], total: undefined }, { place: {}, since });
  const { steps } = counts;
  const [from, lines] = [firstWriteSince(steps, since), steps.at(-1)!.landed?.[0]];
  const there = lines && tallyAt(steps, from, lines);
  const changes = there?.count === tally(steps, from, ({ landed }) => !!landed).count ? there : undefined;
  const reportsWholeFile = (changes?.count ?? 0) < MIN_CHANGES;
  return { ...counts, lines, changes, reportsWholeFile, writes: undefined, undone: undefined, copies: undefined };
}

/** Takes a new version of an open alarm's file. It may change the alarm's lines without being an attempt. */
export function recounted(counts: Counts, history: FileHistory): Counts {
  const steps = joined(counts.steps, history.steps);
  if (!counts.lines || !counts.changes) return { ...counts, steps };
  const changes = tallyAt(steps, counts.changes.from, counts.lines);
  const reportsWholeFile = counts.reportsWholeFile || changes.count < MIN_CHANGES;
  const reverts = counts.writes ? revertsAmong(steps, reportsWholeFile ? counts.writes : changes) : counts.reverts;
  return { ...counts, steps, changes, reportsWholeFile, reverts };
}

export function followCounts(counts: Counts, change: Change): Counts {
  const { lines, worst, steps } = counts;
  return {
    ...counts,
    lines: lines && followLines(lines, change),
    worst: followAssessment(worst, change),
    steps: followSteps(steps, change),
  };
}

/** The history's steps, after the older ones that only the alarm still has. */
function joined(kept: readonly Step[], latest: readonly Step[]): Step[] {
  // A version that is not the agent's carries the number of the write before it.
  const order = ({ write, author }: Step): number => 2 * write + Number(author !== 'agent');
  return [...kept.filter((step) => order(step) < order(latest[0]!)), ...latest].slice(-MAX_STEPS_KEPT);
}

/**
 * The number of the agent's first write since this time. Writes before the file's tries were last forgotten are left
 * out.
 */
function firstWriteSince(steps: readonly Step[], since: number): number {
  const isEarlier = ({ at, isPardoned }: Step): boolean => at < since || !!isPardoned;
  // If no step is too early, counting starts at write 1. Should the first steps have been dropped, the count then says
  // "at least".
  return Math.min(steps.at(-1)!.write, (steps.findLast(isEarlier)?.write ?? 0) + 1);
}

/**
 * Where a loop is after the lines `tried` were tried again. It moves to them if they have as many writes as its old
 * lines. Otherwise it takes them in if they are near, and stays put if not.
 */
function movedTo(
  tried: LineRange | undefined,
  { lines, changes }: CountedLines,
  steps: readonly Step[],
  from: number,
): CountedLines {
  const at = (lines: LineRange): Required<CountedLines> => ({
    lines,
    changes: tallyAt(steps, changes?.from ?? from, lines),
  });
  if (!lines || !changes) return tried ? at(tried) : {};
  const [here, there] = [at(lines), tried && at(tried)];
  if (there && there.changes.count >= here.changes.count) return there;
  if (!tried || !areNear(lines, tried)) return here;
  return at({ first: Math.min(lines.first, tried.first), last: Math.max(lines.last, tried.last) });
}

function areLinesWorthNaming(changes: Count | undefined, writes: Count, idleWrites: Count): boolean {
  // If most of the writes changed nothing, then that is the loop, and the lines of the other writes are beside the
  // point.
  if (!changes || changes.count < Math.max(MIN_CHANGES, idleWrites.count)) return false;
  return changes.count >= TELLING_CHANGES || 2 * changes.count >= writes.count;
}

/** A quick undoing that may have been a tool's is counted too, as the file did go back. */
function revertsAmong(steps: readonly Step[], { from, counted }: Tally): Count {
  const isAmong = ({ write, byTool }: Step): boolean =>
    counted.includes(write) || (write >= from && byTool === 'maybe');
  return {
    count: steps.filter((step) => step.isReturn && isAmong(step)).length,
    isLowerBound: hasLostWrites(steps, from),
  };
}

function churnWindowsIn(steps: readonly Step[], from: number, windowMs: number): Count {
  let [count, endsAt] = [0, -Infinity];
  for (const { at, write, signals } of steps)
    if (write >= from && signals.includes('churn') && at >= endsAt) [count, endsAt] = [count + 1, at + windowMs];
  return { count, isLowerBound: hasLostWrites(steps, from) };
}
