import type { Assessment } from '../evidence/judge';
import type { Copies } from '../files/copies';
import type { Undone } from '../files/fight';
import type { FileHistory, Written } from '../files/fileHistory';
import type { FileRef, LineRange } from '../files/fileRef';
import type { Step } from '../files/step';
import type { Moment } from '../lines/spots';
import type { LoopState } from './loopList';

/** An agent's attempts at one thing: a suspected loop. Every count in it is a true total. */
export interface Episode {
  readonly file: FileRef;
  /** In today's line numbers. */
  readonly lines?: LineRange;
  /** When the first and the latest attempt were made. */
  readonly startedAt: number;
  readonly endedAt: number;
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
  /** A suspected loop has none until it has gone quiet. */
  readonly state?: LoopState;
}

/** A file, or the series of copies that it is the latest of. */
export type FileOrSeries = Pick<Episode, 'file' | 'copies'>;

export const filesOf = ({ file, copies }: FileOrSeries): readonly FileRef[] => copies?.files ?? [file];

export const hasFile = (episode: Episode, key: string): boolean => filesOf(episode).some((file) => file.key === key);

/**
 * The episode once it has taken in the attempts that a write's judgement rests on; with none `before`, a new one.
 * Counts are added up as they come, so they stay true when the writes behind them are long forgotten.
 * `others` are the writes that belong to the file's other loops.
 */
export function extended(
  before: Episode | undefined,
  { file, steps }: FileHistory,
  written: Written,
  others: readonly number[] = [],
): Episode {
  const { assessment, total, copies, undone, rewrites = [] } = written;
  const added = written.attempts.filter(({ write }) => write > (before?.lastWrite ?? 0) && !others.includes(write));
  const [first, last] = [added[0], added.at(-1)];
  const lastWrite = last?.write ?? before?.lastWrite ?? 0;
  const since = steps.filter(({ write }) => added.some((each) => each.write === write));
  const among = (holds: (step: Step) => boolean | undefined): number => since.filter(holds).length;
  const { at } = steps.at(-1)!;

  const writes = before ? before.writes + added.length : Math.max(added.length, total?.tries ?? 0);
  const undos = (before?.undos ?? 0) + among(({ isUndo }) => isUndo);
  const attempts = writes - (undone || before?.undone ? undos : 0);
  const episode = {
    ...{ file, attempts, writes, undos, lastWrite, steps, copies: before?.copies },
    startedAt: before?.startedAt ?? Math.min(first?.at ?? at, total?.since ?? at),
    endedAt: last?.at ?? before?.endedAt ?? at,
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
  if (!copies) return episode;
  const { count, startedAt } = copies;
  return { ...episode, copies, attempts: count, writes: count, startedAt, endedAt: at, lastWrite: 1 };
}

/** Two files that each come round twice have taken turns; once is only one after the other. */
const MIN_TURNS = 3;

/** Whether one agent went back and forth between two files. In two working trees, it is two agents. */
export function areInStep(one: Episode, other: Pick<Episode, 'file' | 'steps' | 'startedAt' | 'endedAt'>): boolean {
  if (one.file.key === other.file.key || one.file.tree.key !== other.file.tree.key) return false;
  const writes = [one, other]
    .flatMap(({ steps, startedAt, endedAt }, side) =>
      steps
        .filter(({ author, at }) => author === 'agent' && at >= startedAt && at <= endedAt)
        .map(({ at }) => ({ at, side })),
    )
    .sort((a, b) => a.at - b.at);
  return writes.filter(({ side }, i) => i > 0 && side !== writes[i - 1]?.side).length >= MIN_TURNS;
}
