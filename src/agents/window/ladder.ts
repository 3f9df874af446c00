import type { Loop, Rung } from '../../core/types';

/**
 * What an agent hears at which of a loop's writes as a likely loop. On the measured runs, one false alarm in 19 got
 * to the fourth write and none to the seventh.
 */
const LADDER: readonly { rung: Rung; write: number }[] = [
  { rung: 'told', write: 1 },
  { rung: 'toldToStop', write: 4 },
  { rung: 'stopped', write: 7 },
];

/** The rung that is due, if any. None is skipped, each takes a write of its own, and a stop starts the count again. */
export function dueRung({ steps, likelyWrites, tellings }: Loop, mayStop: boolean): Rung | undefined {
  const isStillAtIt = steps.findLast(({ author }) => author === 'agent')?.signals.includes('likelyLoop');
  const last = tellings.at(-1);
  if (!isStillAtIt || last?.likelyWrites === likelyWrites) return undefined;
  const next = LADDER[(LADDER.findIndex(({ rung }) => rung === last?.rung) + 1) % LADDER.length]!;
  const sinceStop = likelyWrites - (tellings.findLast(({ rung }) => rung === 'stopped')?.likelyWrites ?? 0);
  return sinceStop >= next.write && (mayStop || next.rung !== 'stopped') ? next.rung : undefined;
}
