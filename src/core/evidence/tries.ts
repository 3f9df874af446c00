import type { Rule } from './rule';

/**
 * Writing a line, fixing it, polishing it and satisfying the linter are four tries. It takes more to be called
 * thrashing.
 */
const ORDINARY_TRIES = 4;

/**
 * The same lines are tried again and again: `timeout = 100`, then `200`, then `500`. `lines/tries.ts` says what counts
 * as a try.
 */
export const tries: Rule<'tries'> = {
  kind: 'tries',
  // The points are for each try. With no other evidence, it takes seven tries to make a likely loop.
  points: 9,
  find({ atSpot }) {
    const attempts = atSpot.filter(({ isTry }) => isTry);
    const count = atSpot.at(-1)?.total.tries ?? 0;
    return { count, times: attempts.length, attempts, shape: count > ORDINARY_TRIES ? 'thrashing' : undefined };
  },
};
