import type { Edit } from '../lines/lineHistory';
import type { Rule } from './rule';

/**
 * Finishing a job also means editing near earlier edits. So the two rules here count only after four edits to the same
 * lines with no long pause between them.
 */
const EDITS_BEFORE_CONTEXT = 4;

/** A pause this long most often means that a person has read the result and asked for more. */
const SITTING_ENDS_AFTER_MS = 5 * 60_000;

/**
 * Makes a rule that counts how many of the file's latest writes are of some kind. A formatter's writes and debug prints
 * are counted for the user, but give no points.
 */
const context = <Kind extends string>(kind: Kind, holds: (edit: Edit) => boolean): Rule<Kind> => ({
  kind,
  // The points are for each such write.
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

/**
 * The writes stay at or beside earlier edits: lines 40, 41, 40, 42. Work that gets somewhere moves on, or makes a line
 * longer.
 */
export const circling = context('circling', (edit) => edit.onOldGround && !edit.extendsLine);

/** The writes put back lines that were removed, or add no line that is new. Work that gets somewhere adds something. */
export const undoing = context('undoing', (edit) => edit.bringsBack || !edit.addsNew);
