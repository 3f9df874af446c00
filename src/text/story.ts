import type { BurstEvent, Episode, FileEvent, LoopState } from '../core/types';
import { atLeast, capitalised, count, duration, lines, times } from './words';

// What happened, in plain words. Every surface tells it from here.

export const STATES: Readonly<Record<LoopState, string>> = {
  looping: 'looping now',
  movedOn: 'moved on',
  wentQuiet: 'went quiet',
  deleted: 'deleted',
  unwatched: 'no longer watched',
};

/** The main fact about an episode: as a headline, and as a sentence without its full stop. */
export function mainFact(episode: Episode): { headline: string; sentence: string } {
  const { lines: where, rewrites, reverts, idleWrites, attempts } = episode;
  const often = (n: number): string => `${times(n)} in ${duration(episode.endedAt - episode.startedAt)}`;
  const ofFile = (verb: string, headline: string): { headline: string; sentence: string } => ({
    headline,
    sentence: `The file ${verb}${headline}`,
  });
  if (where && rewrites > 0 && rewrites >= Math.max(reverts, idleWrites)) {
    const verb = where.first === where.last ? 'was' : 'were';
    return {
      headline: `${lines(where)} rewritten ${often(rewrites)}`,
      sentence: `${capitalised(lines(where))} ${verb} rewritten ${often(rewrites)}`,
    };
  }
  if (idleWrites > reverts) return ofFile('was ', `rewritten ${often(idleWrites)} with nothing new in it`);
  if (reverts > 0) return ofFile('', `went back to an earlier version ${often(reverts)}`);
  return ofFile('was ', `rewritten ${often(attempts)}`);
}

/** What a write's signals say, to follow the file's name. */
export function happened({ signals, writes }: FileEvent): string {
  const clauses = [
    signals.includes('oscillation') && 'went back to an earlier version',
    signals.includes('firstRevert') && 'went back to its version from before the agent',
    signals.includes('churn') && `was written ${atLeast(writes)}${times(writes.count)} in ${duration(writes.windowMs)}`,
  ];
  return clauses.filter(Boolean).join(' and ') || 'keeps changing without progress';
}

/** Many writes, with nothing in them that points to a loop. */
export const looksOrdinary = ({ signals, assessment }: FileEvent): boolean =>
  assessment.verdict === 'productive' && signals.every((signal) => signal === 'churn');

export const burst = ({ writes }: BurstEvent): string =>
  `Many files changed at once: at least ${count(writes, 'write')} within a minute.`;
