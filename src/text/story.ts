import type { Alarm, Rung, State } from '../core/alarms/alarm';
import type { BurstEvent, FileEvent } from '../core/events';
import type { Excuse } from '../core/evidence/rule';
import type { LineRange } from '../core/files/fileRef';
import { adviceFor, EVIDENCE, type Fact } from './evidence';
import { ADVICE } from './forAgent/advice';
import { atLeast, capitalised, clockTime, count, duration, lines, listed, times } from './words';

// What happened, in plain words. Every surface tells it from here.

export const STATES: Readonly<Record<State, string>> = {
  going: 'looping now',
  stopped: 'agent stopped',
  movedOn: 'moved on',
  wentQuiet: 'went quiet',
  deleted: 'deleted',
  unwatched: 'no longer watched',
  dismissed: 'not a loop',
};

export const EXCUSES: Readonly<Record<Excuse, string>> = {
  clock: 'Only the times in it change.',
  follower: 'It changes along with other work.',
  log: 'It grows like a log.',
  check: 'One place after another is changed and put back.',
};

/** ThrashWatch cannot know that work is productive. */
export const outlook = (mayBeLoop: boolean): string => (mayBeLoop ? 'may be a loop' : 'no sign of a loop');

export const RUNGS: Readonly<Record<Rung, string>> = { told: 'told', toldToStop: 'told to stop', stopped: 'stopped' };

/** The main fact about an alarm: as a headline, and as a sentence without its full stop. */
export function mainFact(alarm: Alarm): { headline: string; sentence: string; where?: LineRange } {
  const span = duration(alarm.lastAt - alarm.firstAt);
  const kinds = alarm.copies ? (['copies'] as const) : alarm.worst.evidence.map(({ kind }) => kind);
  const special = kinds.flatMap((kind) => EVIDENCE[kind].fact?.(alarm, span) ?? [])[0];
  const { subject, verb, done, where }: Fact & { where?: LineRange } = special ?? plainFact(alarm, span);
  const words = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(' ');
  return { headline: words(subject, done), sentence: capitalised(words(subject ?? 'the file', verb, done)), where };
}

function plainFact(alarm: Alarm, span: string): Fact & { where?: LineRange } {
  const { lines: where, tries, rewrites, reverts, idleWrites, attempts, undone } = alarm;
  const often = (n: number): string => `${times(n)} in ${span}`;
  if (where && tries > 0 && tries >= Math.max(reverts, idleWrites)) {
    // Guesses at layout take out no words, and in a fight it is the tool that does.
    if (undone || 2 * rewrites.length < tries || rewrites.length < 2)
      return {
        subject: count(attempts, 'attempt'),
        verb: 'were',
        done: `made${attempts <= tries + 1 ? ` at ${lines(where)}` : ''} in ${span}`,
        where,
      };
    const done = `rewritten ${times(rewrites.length)} in ${duration(rewrites.at(-1)!.at - rewrites[0]!.at)}`;
    return { subject: lines(where), verb: where.first === where.last ? 'was' : 'were', done, where };
  }
  if (idleWrites > reverts) return { verb: 'was', done: `written ${often(idleWrites)} with nothing new in it` };
  if (reverts > 0) return { done: `went back to an earlier version ${often(reverts)}` };
  return { verb: 'was', done: `written ${often(attempts)}` };
}

/** What points to a fight with a tool, if anything does. It is a clause, and claims no more than was seen. */
export function fight({ undone, tries, lines: where }: Alarm): string | undefined {
  if (!undone) return undefined;
  const edits = undone.isEach ? 'each edit' : `each of the last ${undone.count} edits`;
  const time = undone.withinMs <= 1000 ? 'a second' : `${Math.ceil(undone.withinMs / 1000)} seconds`;
  const place = where && tries > 0 ? ` to ${lines(where)}` : '';
  return `${edits}${place} was undone within ${time}, as a formatter or a hook would`;
}

/** What a warning says of a loop, and so do its tooltip, its row and its entry in Problems. */
export const loopNews = (alarm: Alarm): string => fight(alarm) ?? mainFact(alarm).headline;

/** A formatter as fast as ruff undoes an edit before it can be read, which looks like writing the same again. */
export const formatterHint = (alarm: Alarm): string =>
  adviceFor(alarm) === ADVICE.identical ? ' A formatter may be undoing the edits.' : '';

/** What a warning says of an alarm, and so does its tooltip. */
export function news(alarm: Alarm, name: string): string {
  const { level, event, isHalted, tellings } = alarm;
  if (isHalted)
    return `ThrashWatch stopped ${tellings.at(-1)!.agent}, which kept looping in ${name}: ${loopNews(alarm)}.`;
  if (level === 'likely') return `Likely loop in ${name}: ${loopNews(alarm)}.${formatterHint(alarm)}`;
  // Going back says more than the number of writes does, and both would leave no room for the name.
  const told = happened({ ...event!, signals: event!.signals.slice(0, 1) });
  return `${name} ${told}. ${event!.excuse ? EXCUSES[event!.excuse] : weakOutlook(level !== 'busy')}${formatterHint(alarm)}`;
}

export const weakOutlook = (mayBeLoop: boolean): string => `${mayBeLoop ? 'This' : 'There is'} ${outlook(mayBeLoop)}.`;

/** How an alarm ended, if it has. It is a clause. */
export function ending({ state, copies }: Alarm, agent = 'the agent', user = 'you'): string | undefined {
  const endings: Record<State, string | undefined> = {
    going: undefined,
    stopped: `ThrashWatch stopped ${agent}`,
    movedOn: `${agent} moved on to new work`,
    wentQuiet: 'the writes stopped',
    deleted: `${copies ? 'a copy' : 'the file'} was deleted`,
    unwatched: 'ThrashWatch stopped watching it',
    dismissed: `${user} said that it was not a loop`,
  };
  return endings[state];
}

/** Which agent was told of the loop, when, and what followed. It is a sentence without its full stop. */
export function toldStory(loop: Alarm): string | undefined {
  const { tellings, likelyWrites, state } = loop;
  const last = tellings.at(-1);
  if (!last) return undefined;
  const told = tellings.map(({ agent, rung, timeOfDay }, i) => {
    const who = agent === tellings[i - 1]?.agent ? '' : `${agent} was `;
    return `${who}${RUNGS[rung]} at ${clockTime(timeOfDay)}`;
  });
  const more = likelyWrites - last.likelyWrites;
  const end = state === 'movedOn' || state === 'wentQuiet' ? STATES[state] : ending(loop) && `then ${ending(loop)}`;
  const after = [more > 0 && `went on for ${count(more, 'more write')}`, state !== 'stopped' && end];
  return listed([...told, ...after.flatMap((clause) => clause || [])]).replace(/^a /, 'A ');
}

/** What a write's signals say, to follow the file's name. */
export function happened({ signals, writes }: FileEvent): string {
  const clauses = [
    signals.includes('oscillation') && 'went back to an earlier version',
    signals.includes('firstRevert') && 'went back to its version from before the agent',
    signals.includes('churn') && `was written ${atLeast(writes)}${times(writes.count)} in ${duration(writes.windowMs)}`,
    signals.includes('suspectedLoop') && 'was written again and again',
  ];
  return clauses.filter(Boolean).join(' and ') || 'keeps changing without progress';
}

/** `names` are those of the burst's few files, if it has any. */
export const burst = ({ writes, files }: BurstEvent, names: string): string =>
  files.length > 0
    ? `At least ${count(writes, 'write')} came within a minute, most of them to ${names}.`
    : `Many files changed at once: at least ${count(writes, 'write')} within a minute.`;
