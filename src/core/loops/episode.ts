import type { Episode, FileRef, Step } from '../types';
import type { Judgement } from '../verdict/facts';
import { countOf } from '../verdict/points';

/**
 * The episode once it has taken in the attempts that `judgement` rests on; with none `before`, a new one.
 * Counts are added up as they come, so they stay true when the writes behind them are long forgotten.
 */
export function extended(
  before: Episode | undefined,
  file: FileRef,
  { assessment, attempts, forgotten, undone, copies }: Judgement,
  steps: readonly Step[],
): Episode {
  const added = attempts.filter(({ write }) => write > (before?.lastWrite ?? 0));
  const [first, last] = [added[0], added.at(-1)];
  const lastWrite = last?.write ?? before?.lastWrite ?? 0;
  const since = first ? steps.filter(({ write }) => write >= first.write && write <= lastWrite) : [];
  const rewrites = countOf('rewritten', assessment.evidence);
  const { at } = steps.at(-1)!;
  const episode = {
    file,
    startedAt: before?.startedAt ?? Math.min(first?.at ?? at, forgotten?.since ?? at),
    endedAt: last?.at ?? before?.endedAt ?? at,
    attempts: (before?.attempts ?? forgotten?.count ?? 0) + added.length,
    lastWrite,
    // The lines and their counts belong together, so a write that says nothing of lines leaves all three.
    ...(rewrites === 0 && before?.rewrites
      ? { lines: before.lines, rewrites: before.rewrites, repeats: before.repeats }
      : { lines: assessment.lines, rewrites, repeats: countOf('repeatedEdit', assessment.evidence) }),
    reverts: (before?.reverts ?? 0) + since.filter(({ isReturn }) => isReturn).length,
    idleWrites: (before?.idleWrites ?? 0) + since.filter(({ isIdle }) => isIdle).length,
    churnAlerts: (before?.churnAlerts ?? 0) + since.filter(({ signals }) => signals.includes('churn')).length,
    worst: before && before.worst.confidence > assessment.confidence ? before.worst : assessment,
    steps,
    undone,
    copies: before?.copies,
  };
  if (!copies) return episode;
  return { ...episode, copies, attempts: copies.count, startedAt: copies.startedAt, endedAt: at, lastWrite: 1 };
}
