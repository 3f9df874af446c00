import type { Rule } from './rule';
import { isIdle } from './write';

/**
 * Makes a rule that counts the writes with nothing new in them since the file last grew. There are two such rules, and
 * the latest of those writes decides which one applies.
 */
const idle = <Kind extends string>(kind: Kind, isSwelling: boolean): Rule<Kind> => ({
  kind,
  // The points are for each such write. Three of them are no accident, and make a likely loop.
  points: 20,
  find({ writes, idleRun }) {
    if (!idleRun) return undefined;
    const since = writes.filter(({ write }) => write >= idleRun.firstWrite);
    const run = since.filter(isIdle);
    const latest = run.at(-1);
    if (!latest || (latest.edit?.swells ?? false) !== isSwelling) return undefined;
    // If real edits came in between, it takes one more such write.
    const times = run.length - Number(since.some(({ edit }) => edit?.addsNew));
    // A formatter may save the same bytes once after any edit, so a single such write is not yet an attempt.
    const attempts = run.length > 1 ? writes.slice(Math.max(0, writes.indexOf(run[0]!) - 1)) : [];
    return { count: idleRun.count, times, attempts, shape: 'stalled' };
  },
});

/** The same content is written again and again: A → A → A → A. */
export const stalled = idle('stalled', false);

/** Each write adds what the file already holds, such as one more copy of the same function. */
export const swelling = idle('swelling', true);
