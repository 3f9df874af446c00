import { LINE_END } from '../version';
import type { Change, Part } from './change';
import { length } from './compare';
import { SAMPLE } from './places';

/** Remembers the words that the agent has just added, to tell a line that gains one more `../` from a list that grows. */
export class Gains {
  private latest = { write: 0, words: new Set<number>() };

  /** If the write only gives lines more of what an earlier one has just added, this returns the number of that one. */
  take(change: Change, write: number): number | undefined {
    const parts = change.parts.filter(({ layoutOnly, isProbe }) => !layoutOnly && !isProbe);
    if (parts.length === 0) return undefined;
    const earlier = this.latest;
    const added = sampleAdded(parts, change);
    this.latest = { write, words: new Set(added.filter((word) => word !== LINE_END)) };
    const onlyAdds = parts.every(({ words }) => words.every(({ from }) => length(from) === 0));
    const isMore = onlyAdds && added.length < SAMPLE && added.every((word) => earlier.words.has(word));
    return isMore ? earlier.write : undefined;
  }
}

function sampleAdded(parts: readonly Part[], { newer }: Change): number[] {
  const added: number[] = [];
  for (const { to } of parts.flatMap(({ words }) => words))
    for (let i = to.start; i < to.end && added.length < SAMPLE; i++) added.push(newer.words[i]!);
  return added;
}
