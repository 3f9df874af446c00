import type { Rule } from './rule';

/** One change of layout alone follows another at the same lines. A formatter passes only once. */
export const layout: Rule<'layout'> = {
  kind: 'layout',
  points: 10,
  find({ writes }) {
    const run = writes.slice(writes.findLastIndex(({ edit }) => !edit?.layoutOnly && !edit?.changesNothing) + 1);
    return {
      count: run.filter(({ edit }) => edit?.layoutOnly).length,
      isLowerBound: run.length === writes.length && writes[0]!.write > 2,
      times: run.slice(1).filter(({ edit }) => edit?.layoutOnly && edit.retouches).length,
      attempts: run,
      shape: 'thrashing',
    };
  },
};
