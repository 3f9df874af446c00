import type { Episode } from './episode';

/** Two files that each come round twice have taken turns; once is only one after the other. */
const MIN_TURNS = 3;

/** Whether one agent went back and forth between two files. In two working trees, it is two agents. */
export function areInStep(one: Episode, other: Episode): boolean {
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
