import type { Edit } from '../lines/lineHistory';
import type { Rule } from './rule';

/** These are also how a job is finished, until a spot that is tried again has had this many edits in one sitting. */
const EDITS_BEFORE_CONTEXT = 4;

/** A pause this long between two edits ends a sitting. Most often a person has read the result and asked for more. */
const SITTING_ENDS_AFTER_MS = 5 * 60_000;

/** How the file's recent writes behaved as a whole. A formatter's passes and probes are counted, but weigh nothing. */
const context = <Kind extends string>(kind: Kind, holds: (edit: Edit) => boolean): Rule<Kind> => ({
  kind,
  // For each such write.
  points: 3,
  find({ writes, atSpot }) {
    const sitting = atSpot.slice(-EDITS_BEFORE_CONTEXT);
    if (
      sitting.length < EDITS_BEFORE_CONTEXT ||
      sitting.some(({ at }, i) => at - (sitting[i - 1]?.at ?? at) > SITTING_ENDS_AFTER_MS)
    )
      return undefined;
    const found = writes.filter(({ edit }) => edit && holds(edit));
    const times = found.filter(({ edit }) => !edit!.layoutOnly && !edit!.isProbe).length;
    const isLowerBound = writes.some(({ edit, write }) => !edit && write > 1);
    return { count: found.length, times, of: writes.length, isLowerBound };
  },
});

/** Progress opens new ground, or adds to a list. */
export const circling = context('circling', (edit) => edit.onOldGround && !edit.extendsLine);

/** Progress adds something. */
export const undoing = context('undoing', (edit) => edit.bringsBack || !edit.addsNew);
