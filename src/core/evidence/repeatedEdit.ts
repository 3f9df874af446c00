import type { Rule } from './rule';

/** A few repeats among many different tries are still guessing. From this share on, it is going back and forth. */
const BACK_AND_FORTH = 0.25;

/**
 * Once is a fix that is put back after its test was seen to fail, and says little. It is just enough to make
 * A → B → A → B suspect, so that files which flip in turn are named in the first one's warning.
 */
const FIRST_REPEAT = 0.25;

/** The very same edit is made again. */
export const repeatedEdit: Rule<'repeatedEdit'> = {
  kind: 'repeatedEdit',
  points: 20,
  find({ atSpot }) {
    const recent = atSpot.filter(({ repeated }) => repeated).length;
    if (recent === 0) return undefined;
    const times = recent === 1 ? FIRST_REPEAT : recent;
    const { repeats, tries } = atSpot.at(-1)!.total;
    return { count: repeats, times, shape: repeats >= BACK_AND_FORTH * tries ? 'oscillating' : 'thrashing' };
  },
};
