import type { Assessment } from '../evidence/judge';
import type { Copies } from '../files/copies';
import type { Undone } from '../files/fight';
import type { FileHistory } from '../files/fileHistory';
import type { FileRef } from '../files/fileRef';
import type { Step } from '../files/step';
import type { Written } from '../files/written';
import type { Change } from '../lines/change';
import { followAssessment, followLines, followSteps } from '../lines/follow';
import { movedTo, placeAt, type Place } from './place';
import { emptyTally, tallied, type Tally } from './tally';

/** Fewer changes to its lines say little of a loop, unless they are most of its writes. */
const TELLING_CHANGES = 3;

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
  /** It is told by `writes`, as `changes` would say too little of it. */
  readonly isOfFile: boolean;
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

  function placeNow({ lines, changes }: Place = {}): Place {
    const tried = total && assessment.lines;
    if (lines && changes) return tried ? movedTo(tried, lines, changes, steps) : { lines, changes };
    // The verdict leaves out edits that throw nothing away, but whoever counts the bars at these lines does not.
    return tried ? placeAt(tried, history, at - windowMs, firstAt) : { lines: assessment.lines };
  }

  const counts = {
    file,
    steps,
    firstAt,
    lastAt: last?.at ?? before?.lastAt ?? at,
    lastWrite: last?.write ?? before?.lastWrite ?? 0,
    ...placeNow(place),
    writes: tallied(before?.writes ?? emptyTally(first?.write ?? write), steps),
    reverts: (before?.reverts ?? 0) + among(({ isReturn, byTool }) => isReturn && byTool !== 'surely'),
    idleWrites: (before?.idleWrites ?? 0) + among(({ isIdle, byTool }) => isIdle && !byTool),
    churnAlerts: (before?.churnAlerts ?? 0) + among(({ signals }) => signals.includes('churn')),
    hasRepeats: !!before?.hasRepeats || !!total?.repeats,
    worst: before && before.worst.confidence > assessment.confidence ? before.worst : assessment,
    undone,
    copies: before?.copies,
  };
  const series = copies && { copies, firstAt: copies.startedAt, lastAt: at, lastWrite: 1 };
  return { ...counts, ...series, isOfFile: !isToldByLines(counts) };
}

function isToldByLines({ changes, writes, idleWrites }: Omit<Counts, 'isOfFile'>): boolean {
  if (!changes || changes.count < Math.max(2, idleWrites)) return false;
  return changes.count >= TELLING_CHANGES || 2 * changes.count >= (writes?.count ?? 0);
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
