import type { Rule } from './rule';

/** Write, fix, polish and lint are four tries at one spot. Being stuck is more. */
const ORDINARY_TRIES = 4;

/** The same lines are tried again and again. */
export const tries: Rule<'tries'> = {
  kind: 'tries',
  // For each try. With no other evidence it takes seven.
  points: 9,
  find({ atSpot }) {
    const attempts = atSpot.filter(({ isTry }) => isTry);
    const count = atSpot.at(-1)?.total.tries ?? 0;
    return { count, times: attempts.length, attempts, shape: count > ORDINARY_TRIES ? 'thrashing' : undefined };
  },
};
