import type { Rule } from './rule';

/**
 * Each try goes to a new file: `parser.py`, `parser_fixed.py`, `parser_v2.py`. `work/copies.ts` finds such a series.
 */
export const copies: Rule<'copies'> = {
  kind: 'copies',
  // The points are for each file after the first.
  points: 20,
  find: ({ copies }) => copies && { count: copies.count, times: copies.count - 1, shape: 'thrashing' },
};
