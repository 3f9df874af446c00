import type { Rule } from './rule';

/** Each try goes to a new file. `files/copies.ts` finds the series. */
export const copies: Rule<'copies'> = {
  kind: 'copies',
  // For each file after the first.
  points: 20,
  find: ({ copies }) => copies && { count: copies.count, times: copies.count - 1, shape: 'thrashing' },
};
