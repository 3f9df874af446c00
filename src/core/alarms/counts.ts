import type { Assessment } from '../evidence/judge';
import type { Copies } from '../files/copies';
import type { Undone } from '../files/fight';
import type { FileHistory } from '../files/fileHistory';
import type { FileRef, LineRange } from '../files/fileRef';
import type { Step } from '../files/step';
import type { Written } from '../files/written';
import type { Change } from '../lines/change';
import { followAssessment, followLines, followSteps } from '../lines/follow';
import { areNear } from '../lines/lineHistory';
import { emptyTally, tallied, type Tally } from './tally';

/** What an alarm has seen of its file. */
export interface Counts extends Place {
  readonly file: FileRef;
  /** When the first and the latest attempt were made. */
  readonly firstAt: number;
  readonly lastAt: number;
  /** The file's write that made the latest attempt. */
  readonly lastWrite: number;
  /** All the agent's writes to the file from the first attempt to the latest. A busy file makes no attempts. */
  readonly writes?: Tally;
  /** How many attempts went back to an earlier version of the whole file, had nothing new in them, or gave churn. */
  readonly reverts: number;
  readonly idleWrites: number;
  readonly churnAlerts: number;
  /** An edit to `lines` has been made again. */
  readonly hasRepeats: boolean;
  /** Set for a fight with a tool. */
  readonly undone?: Undone;
  /** Set if each try went to a new file. `file` is then the latest of them. */
  readonly copies?: Copies;
  readonly worst: Assessment;
  readonly steps: readonly Step[];
}

/** Where a loop is, and how often the agent wrote there. */
export interface Place {
  /** In today's line numbers. For a loop of the whole file, it is only where to open the file. */
  readonly lines?: LineRange;
  /** The agent's writes that changed `lines`. A loop of the whole file has none. */
  readonly changes?: Tally;
}

/**
 * Takes in the attempts that a write's judgement rests on, but for `others`, which belong to the file's other loops.
 * Counts are added up as they come, so they stay true when the writes behind them are long forgotten.
 */
export function counted(
  before: Counts | undefined,
  history: FileHistory,
  written: Written,
  { others = [], place = before, windowMs }: { others?: readonly number[]; place?: Place; windowMs: number },
): Counts {
  const { file, steps } = history;
  const { assessment, total, copies, undone } = written;
  const { at, write } = steps.at(-1)!;
  const added = written.attempts.filter(({ write }) => write > (before?.lastWrite ?? 0) && !others.includes(write));
  const [first, last] = [added[0], added.at(-1)];
  const since = steps.filter(({ write, author }) => author === 'agent' && added.some((each) => each.write === write));
  const among = (holds: (step: Step) => boolean | undefined): number => since.filter(holds).length;
  const firstAt = before?.firstAt ?? Math.min(first?.at ?? at, total?.since ?? at);
  // The verdict leaves out edits that throw nothing away, but whoever counts the bars at these lines does not.
  const start = (): Tally => place?.changes ?? tallySince(history, Math.min(firstAt, at - windowMs), firstAt);

  const counts = {
    file,
    steps,
    firstAt,
    lastAt: last?.at ?? before?.lastAt ?? at,
    lastWrite: last?.write ?? before?.lastWrite ?? 0,
    ...(total && assessment.lines
      ? movedTo(assessment.lines, { lines: place?.changes && place.lines, changes: start() }, steps)
      : { lines: place?.changes ? place.lines : assessment.lines, changes: place?.changes }),
    writes: tallied(before?.writes ?? emptyTally(first?.write ?? write), steps),
    reverts: (before?.reverts ?? 0) + among(({ isReturn, byTool }) => isReturn && byTool !== 'surely'),
    idleWrites: (before?.idleWrites ?? 0) + among(({ isIdle, byTool }) => isIdle && !byTool),
    churnAlerts: (before?.churnAlerts ?? 0) + among(({ signals }) => signals.includes('churn')),
    hasRepeats: !!before?.hasRepeats || !!total?.repeats,
    worst: before && before.worst.confidence > assessment.confidence ? before.worst : assessment,
    undone,
    copies: before?.copies,
  };
  return copies ? { ...counts, copies, firstAt: copies.startedAt, lastAt: at, lastWrite: 1 } : counts;
}

/** The lines that all the agent's writes since `since` changed, if there are such lines. */
export function placeOfAll(history: FileHistory, since: number): Place {
  const lines = history.steps.at(-1)!.landed?.[0];
  const start = tallySince(history, since, since);
  const changes = lines && tallied(start, history.steps, lines);
  const placed = history.steps.filter(({ landed }) => landed);
  return changes?.count === tallied(start, placed).count ? { lines, changes } : { lines };
}

/** Takes any new step of an open alarm's file, as a write may change its lines and be no attempt. */
export function recounted(counts: Counts, steps: readonly Step[]): Counts {
  const { lines, changes } = counts;
  return { ...counts, steps, changes: changes && tallied(changes, steps, lines) };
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

/** A tally that is to begin at `since`. It has gaps if the timeline no longer reaches back to `firstAt`. */
function tallySince({ steps, freshAfter }: FileHistory, since: number, firstAt: number): Tally {
  const first = steps.find(({ author, write, at }) => author === 'agent' && write > freshAfter && at >= since);
  const hasLostSome = steps[0]!.at > firstAt && steps[0]!.write > freshAfter + 1;
  return emptyTally((first ?? steps.at(-1)!).write, hasLostSome);
}

/** The count must not go down, so a loop moves only to lines that have as many writes, and else widens to take them in. */
function movedTo(lines: LineRange, { lines: old, changes }: Place & { changes: Tally }, steps: readonly Step[]): Place {
  if (!old) return { lines, changes: tallied(changes, steps, lines) };
  const stays = tallied(changes, steps, old);
  const isOld = ({ first, last }: LineRange): boolean => first === old.first && last === old.last;
  const there = tallied(emptyTally(changes.from, changes.hasGaps), steps, lines);
  if (!isOld(lines) && there.count >= stays.count) return { lines, changes: there };
  const both = { first: Math.min(old.first, lines.first), last: Math.max(old.last, lines.last) };
  if (isOld(both) || !areNear(old, lines)) return { lines: old, changes: stays };
  return { lines: both, changes: tallied({ ...stays, hasGaps: there.hasGaps }, steps, both) };
}
