import type { Assessment } from '../evidence/judge';
import type { Copies } from '../files/copies';
import type { Undone } from '../files/fight';
import type { FileHistory } from '../files/fileHistory';
import type { Written } from '../files/written';
import type { FileRef, LineRange } from '../files/fileRef';
import type { Step } from '../files/step';
import type { Change } from '../lines/change';
import { followAssessment, followLines, followSteps } from '../lines/follow';
import type { Moment } from '../lines/spots';

/** What an alarm has seen of its file. Every count is a true total. */
export interface Counts {
  readonly file: FileRef;
  /** In today's line numbers. */
  readonly lines?: LineRange;
  /** When the first and the latest attempt were made. */
  readonly firstAt: number;
  readonly lastAt: number;
  /** The agent's own. In a fight, `writes` also has the tool's. */
  readonly attempts: number;
  readonly writes: number;
  readonly undos: number;
  /** The file's write that made the latest attempt. */
  readonly lastWrite: number;
  /** The tries at `lines`, and how many of them were an edit made before. */
  readonly tries: number;
  readonly repeats: number;
  /** The writes that took out the agent's words at `lines`. */
  readonly rewrites: readonly Moment[];
  /** How often the agent went back to an earlier version of the whole file. */
  readonly reverts: number;
  readonly idleWrites: number;
  readonly churnAlerts: number;
  /** Set for a fight with a tool. `isEach` says that no edit escaped it, but for the one that may be standing. */
  readonly undone?: Undone & { readonly isEach: boolean };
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
  { file, steps }: FileHistory,
  written: Written,
  others: readonly number[] = [],
): Counts {
  const { assessment, total, copies, undone, rewrites = [] } = written;
  const added = written.attempts.filter(({ write }) => write > (before?.lastWrite ?? 0) && !others.includes(write));
  const [first, last] = [added[0], added.at(-1)];
  const lastWrite = last?.write ?? before?.lastWrite ?? 0;
  const since = steps.filter(({ write, author }) => author === 'agent' && added.some((each) => each.write === write));
  const among = (holds: (step: Step) => boolean | undefined): number => since.filter(holds).length;
  const { at } = steps.at(-1)!;

  const writes = before ? before.writes + added.length : Math.max(added.length, total?.tries ?? 0);
  const undos = (before?.undos ?? 0) + among(({ isUndo }) => isUndo);
  const attempts = writes - (undone || before?.undone ? undos : 0);
  const counts = {
    ...{ file, attempts, writes, undos, lastWrite, steps, copies: before?.copies },
    firstAt: before?.firstAt ?? Math.min(first?.at ?? at, total?.since ?? at),
    lastAt: last?.at ?? before?.lastAt ?? at,
    // The lines and their counts belong together, so a write that says nothing of lines leaves them all.
    ...(!total && before?.tries
      ? { lines: before.lines, tries: before.tries, repeats: before.repeats, rewrites: before.rewrites }
      : { lines: assessment.lines, tries: total?.tries ?? 0, repeats: total?.repeats ?? 0, rewrites }),
    reverts: (before?.reverts ?? 0) + among(({ isReturn, isUndo }) => isReturn && !(isUndo && undone)),
    idleWrites: (before?.idleWrites ?? 0) + among(({ isIdle }) => isIdle),
    churnAlerts: (before?.churnAlerts ?? 0) + among(({ signals }) => signals.includes('churn')),
    worst: before && before.worst.confidence > assessment.confidence ? before.worst : assessment,
    // Besides the edits that were undone, there may be the version that it began with.
    undone: undone && { ...undone, isEach: attempts <= undone.count + 2 },
  };
  if (!copies) return counts;
  const { count, startedAt } = copies;
  return { ...counts, copies, attempts: count, writes: count, firstAt: startedAt, lastAt: at, lastWrite: 1 };
}

export function followCounts({ lines, worst, steps }: Counts, change: Change): Partial<Counts> {
  return {
    lines: lines && followLines(lines, change),
    worst: followAssessment(worst, change),
    steps: followSteps(steps, change),
  };
}
