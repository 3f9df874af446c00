import type { Step } from './types';

/** Two files that each come round twice have taken turns; once is only one after the other. */
const MIN_TURNS = 3;

/** Whether the agent went back and forth between two files. */
export function takeTurns(one: readonly Step[], other: readonly Step[]): boolean {
  const writes = [one, other]
    .flatMap((steps, side) => steps.filter(({ author }) => author === 'agent').map(({ at }) => ({ at, side })))
    .sort((a, b) => a.at - b.at);
  return writes.filter(({ side }, i) => i > 0 && side !== writes[i - 1]?.side).length >= MIN_TURNS;
}
