import type { BurstEvent, Episode, Evidence, FileEvent, LineRange, Loop, LoopState, Noise, Rung } from '../core/types';
import { atLeast, capitalised, count, duration, hourAndMinute, lines, listed, times } from './words';

// What happened, in plain words. Every surface tells it from here.

export const STATES: Readonly<Record<LoopState, string>> = {
  looping: 'looping now',
  movedOn: 'moved on',
  wentQuiet: 'went quiet',
  deleted: 'deleted',
  unwatched: 'no longer watched',
};

export const NOISES: Readonly<Record<Noise, string>> = {
  clock: 'Only the times in it change.',
  generator: 'It looks like the output of a tool.',
  log: 'It grows like a log.',
};

export const ORDINARY = 'It looks like ordinary work so far.';

export const RUNGS: Readonly<Record<Rung, string>> = { told: 'told', toldToStop: 'told to stop', stopped: 'stopped' };

/** The piece of an episode's evidence that is of this kind, if it has one. */
export const pieceOf = ({ worst }: Episode, kind: Evidence['kind']): Evidence | undefined =>
  worst.evidence.find((piece) => piece.kind === kind);

/** The main fact about an episode: as a headline, and as a sentence without its full stop. */
export function mainFact(episode: Episode): { headline: string; sentence: string; where?: LineRange } {
  const { lines: where, rewrites, reverts, idleWrites, attempts, copies } = episode;
  const span = duration(episode.endedAt - episode.startedAt);
  const often = (n: number): string => `${times(n)} in ${span}`;
  const ofFile = (verb: string, headline: string): { headline: string; sentence: string } => ({
    headline,
    sentence: `The file ${verb}${headline}`,
  });
  const ofMany = (things: string, done: string): { headline: string; sentence: string } => ({
    headline: `${things} ${done} in ${span}`,
    sentence: `${capitalised(things)} were ${done} in ${span}`,
  });
  const takenBack = pieceOf(episode, 'takenBack');
  if (copies) return ofMany(`${copies.count} near-identical files`, 'written');
  if (takenBack && takenBack.count * 2 > rewrites)
    return ofMany(`${atLeast(takenBack)}${takenBack.count} different edits`, 'made and taken back');
  if (pieceOf(episode, 'swelling') && idleWrites >= rewrites)
    return ofFile('was ', `written ${often(attempts)}, swelling with copies of its own lines`);
  if (where && rewrites > 0 && rewrites >= Math.max(reverts, idleWrites)) {
    const verb = where.first === where.last ? 'was' : 'were';
    return {
      headline: `${lines(where)} rewritten ${often(rewrites)}`,
      sentence: `${capitalised(lines(where))} ${verb} rewritten ${often(rewrites)}`,
      where,
    };
  }
  if (idleWrites > reverts) return ofFile('was ', `rewritten ${often(idleWrites)} with nothing new in it`);
  if (reverts > 0) return ofFile('', `went back to an earlier version ${often(reverts)}`);
  return ofFile('was ', `rewritten ${often(attempts)}`);
}

/** What points to a fight with a tool, if anything does. It is a clause, and claims no more than was seen. */
export function fight({ undone, attempts, rewrites, lines: where }: Episode): string | undefined {
  if (!undone || undone.count < 2) return undefined;
  // Besides the pairs, there may be the version that it began with, and an edit that is still standing.
  const edits = attempts <= 2 * undone.count + 2 ? 'each edit' : `each of the last ${undone.count} edits`;
  const time = undone.withinMs <= 1000 ? 'a second' : `${Math.ceil(undone.withinMs / 1000)} seconds`;
  const place = where && rewrites > 0 ? ` to ${lines(where)}` : '';
  return `${edits}${place} was undone within ${time}, as a formatter or a hook would`;
}

/** Which agent was told of the loop, when, and what followed. It is a sentence without its full stop. */
export function toldStory({ tellings, likelyWrites, state, undone }: Loop): string | undefined {
  const last = tellings.at(-1);
  if (!last) return undefined;
  const told = tellings.map(({ agent, rung, timeOfDay }, i) => {
    const who = agent === tellings[i - 1]?.agent ? '' : `${agent} was `;
    return `${who}${RUNGS[rung]} at ${hourAndMinute(timeOfDay)}`;
  });
  // In a fight, every other write is the tool's.
  const more = Math.floor((likelyWrites - last.likelyWrites) / (undone ? 2 : 1));
  const endings: Record<LoopState, string[]> = {
    looping: [],
    movedOn: ['moved on'],
    wentQuiet: ['went quiet'],
    deleted: ['then the file was deleted'],
    unwatched: ['then ThrashWatch was turned off'],
  };
  return listed([...told, ...(more > 0 ? [`went on for ${count(more, 'more write')}`] : []), ...endings[state]]);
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

export const burst = ({ writes }: BurstEvent): string =>
  `Many files changed at once: at least ${count(writes, 'write')} within a minute.`;
