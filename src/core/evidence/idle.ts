import type { Rule } from './rule';
import { isIdle } from './write';

/** Writes with nothing new in them, since the file last grew. The latest of them decides which kind they are. */
const idle = <Kind extends string>(kind: Kind, isSwelling: boolean): Rule<Kind> => ({
  kind,
  // Three are no accident.
  points: 20,
  find({ writes, idleRun }) {
    if (!idleRun) return undefined;
    const since = writes.filter(({ write }) => write >= idleRun.firstWrite);
    const run = since.filter(isIdle);
    const latest = run.at(-1);
    if (!latest || (latest.edit?.swells ?? false) !== isSwelling) return undefined;
    // With real edits in between, it takes one more.
    const times = run.length - Number(since.some(({ edit }) => edit?.addsNew));
    // One is what a formatter does after any edit.
    const attempts = run.length > 1 ? writes.slice(Math.max(0, writes.indexOf(run[0]!) - 1)) : [];
    return { count: idleRun.count, times, attempts, shape: 'stalled' };
  },
});

/** They changed no line. */
export const stalled = idle('stalled', false);

/** They added what the file held already. */
export const swelling = idle('swelling', true);
