import type { Rule } from './rule';

/**
 * A few repeats among many different tries are still guessing. If a quarter of the tries are repeats, it is going back
 * and forth.
 */
const BACK_AND_FORTH = 0.25;

/**
 * The very same edit is made again, such as `a + b` to `a - b`, while the rest of the file may move on. One repeat
 * gives no points, as it is often a fix that is put back after its test was seen to fail.
 */
export const repeatedEdit: Rule<'repeatedEdit'> = {
  kind: 'repeatedEdit',
  points: 20,
  find({ atSpot }) {
    const times = atSpot.filter(({ repeated }) => repeated).length;
    if (times < 2) return undefined;
    const { repeats, tries } = atSpot.at(-1)!.total;
    return { count: repeats, times, shape: repeats >= BACK_AND_FORTH * tries ? 'oscillating' : 'thrashing' };
  },
};
