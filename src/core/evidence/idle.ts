import type { Rule } from './rule';

/** Writes with nothing new in them, since the file last grew. The latest of them decides which kind they are. */
const idle = <Kind extends string>(kind: Kind, isSwelling: boolean): Rule<Kind> => ({
  kind,
  // Three are no accident.
  points: 20,
  find({ writes }) {
    const since = writes.slice(writes.findLastIndex(({ idleRun }) => idleRun === 0) + 1);
    const run = since.filter(({ isIdle }) => isIdle);
    const latest = run.at(-1);
    if (!latest || (latest.edit?.swells ?? false) !== isSwelling) return undefined;
    // With real edits in between, it takes one more.
    const times = run.length - Number(since.some(({ edit }) => edit?.addsNew));
    // One is what a formatter does after any edit.
    const attempts = run.length > 1 ? writes.slice(Math.max(0, writes.indexOf(run[0]!) - 1)) : [];
    return { count: latest.idleRun, times, attempts, shape: 'stalled' };
  },
});

/** They changed no line. */
export const stalled = idle('stalled', false);

/** They added what the file held already. */
export const swelling = idle('swelling', true);
