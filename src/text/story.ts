import type { Alarm, Ending, ListedAlarm, Rung } from '../core/alarms/alarm';
import type { LineRange } from '../core/basics/lineRange';
import type { Excuse } from '../core/evidence/write';
import type { FileEvent } from '../core/files/event';
import type { BurstEvent } from '../core/signals/burst';
import { adviceFor, EVIDENCE, type Fact } from './evidence';
import { ADVICE } from './forAgent/advice';
import { capitalised, clockTime, count, howOften, lines } from './words';

// What happened, in plain words. Every surface tells it from here.

const ENDINGS: Readonly<Record<Ending, string>> = {
  stopped: 'agent stopped',
  movedOn: 'agent moved on',
  wentQuiet: 'writes stopped',
  deleted: 'deleted',
  treeRemoved: 'worktree or folder removed',
  takenBack: 'undone by you',
  conflict: 'ended by a conflict',
  unwatched: 'no longer watched',
  dismissed: 'not a loop',
};

export const stateOf = ({ ending }: Alarm): string => (ending ? ENDINGS[ending] : 'looping now');

export const EXCUSES: Readonly<Record<Excuse, string>> = {
  clock: 'Only the timestamps in it change.',
  follower: 'It seems to change only as a result of other work.',
  log: 'It grows like a log.',
  check: 'One place after another is changed and put back, as in mutation testing.',
};

/** ThrashWatch cannot know that work is productive. */
export const outlook = (mayBeLoop: boolean): string => (mayBeLoop ? 'may be a loop' : 'no sign of a loop');

/** The main fact about an alarm: as a headline, and as a sentence without its full stop. */
export function mainFact(alarm: Alarm): { headline: string; sentence: string; where?: LineRange } {
  const kinds = alarm.copies ? (['copies'] as const) : alarm.worst.evidence.map(({ kind }) => kind);
  const special = kinds.flatMap((kind) => EVIDENCE[kind].fact?.(alarm) ?? [])[0];
  const { subject, verb, done, where } = special ?? factOfLines(alarm) ?? factOfFile(alarm);
  return { headline: joined(subject, done), sentence: capitalised(joined(subject ?? 'the file', verb, done)), where };
}

function factOfLines({ lines: where, changes, reportsWholeFile }: Alarm): Fact | undefined {
  if (!where || !changes || reportsWholeFile) return undefined;
  const verb = where.first === where.last ? 'was' : 'were';
  return { subject: lines(where), verb, done: `changed ${howOften(changes)}`, where };
}

function factOfFile({ lines: where, changes, writes, idleWrites, reverts, undone, event }: Alarm): Fact {
  if (!writes || writes.count < 2) return { done: event ? happened(event) : 'was written again' };
  const done = `written ${howOften(writes)}`;
  if (where && changes && 2 * changes.count > writes.count)
    return { verb: 'was', done: `${done}, mostly at ${lines(where)}`, where };
  if (undone || idleWrites.count + reverts.count === 0) return { verb: 'was', done };
  const some =
    idleWrites.count > reverts.count
      ? `${idleWrites.count} of them with nothing new`
      : `${reverts.count} of them going back to an earlier version`;
  return { verb: 'was', done: `${done}, ${some}` };
}

/** What points to a fight with a tool, if anything does. It is a clause, and claims no more than was seen. */
export function fight({ undone, changes, writes, idleWrites, lines: where }: Alarm): string | undefined {
  if (!undone) return undefined;
  // The latest edit may still be standing.
  const isEach = (changes?.count ?? (writes?.count ?? 0) - idleWrites.count) <= undone.count + 1;
  const edits = isEach ? 'each edit' : `each of the last ${undone.count} edits`;
  const time = undone.withinMs <= 1000 ? 'a second' : `${Math.ceil(undone.withinMs / 1000)} seconds`;
  const place = where && changes ? ` to ${lines(where)}` : '';
  return `${edits}${place} was undone within ${time}, probably by a formatter or a hook`;
}

/** What a warning says of a loop, and so do its tooltip, its row and its entry in Problems. */
export const loopNews = (alarm: Alarm): string => fight(alarm) ?? mainFact(alarm).headline;

/** A fast formatter undoes an edit before it can be read, which looks like writing the same again. */
export const formatterHint = (alarm: Alarm): string =>
  adviceFor(alarm) === ADVICE.identical ? ' A formatter may be undoing the edits.' : '';

/** What a warning says of an alarm, and so does its tooltip. */
export function news(alarm: ListedAlarm, name: string): string {
  const { level, event, state, tellings } = alarm;
  if (state === 'halted')
    return `ThrashWatch stopped ${tellings.at(-1)!.agent}, which kept looping in ${name}: ${loopNews(alarm)}.`;
  if (level === 'likely') return `Likely loop in ${name}: ${loopNews(alarm)}.${formatterHint(alarm)}`;
  const outlook = event.excuse ? EXCUSES[event.excuse] : weakOutlook(level !== 'busy');
  return `${weakFact(alarm, name)}. ${outlook}${formatterHint(alarm)}`;
}

/** Going back says more than a count does, and both would leave no room for the name. */
function weakFact(alarm: ListedAlarm, name: string): string {
  const { event } = alarm;
  const wentBack = event.signals.filter((signal) => signal === 'oscillation' || signal === 'firstRevert');
  if (wentBack.length > 0) return `${name} ${happened({ ...event, signals: wentBack })}`;
  if (event.excuse) return `${name} ${happened(event)}`;
  const { subject, verb, done } = factOfLines(alarm) ?? factOfFile(alarm);
  return joined(subject && `${capitalised(subject)} of`, name, verb, done);
}

const joined = (...words: (string | undefined)[]): string => words.filter(Boolean).join(' ');

export const weakOutlook = (mayBeLoop: boolean): string => `${mayBeLoop ? 'This' : 'There is'} ${outlook(mayBeLoop)}.`;

/** How an alarm ended, if it has. It is a clause. */
export function ending({ ending, copies }: Alarm, agent = 'the agent', user = 'you'): string | undefined {
  const endings: Record<Ending, string> = {
    stopped: `ThrashWatch stopped ${agent}`,
    movedOn: `${agent} moved on to new work`,
    wentQuiet: 'the writes stopped',
    deleted: `${copies ? 'a copy' : 'the file'} was deleted`,
    treeRemoved: 'its worktree or folder was removed',
    takenBack: `${user} undid the edits`,
    conflict: 'git marked a conflict in the file',
    unwatched: 'ThrashWatch stopped watching it',
    dismissed: `${user} said that it was not a loop`,
  };
  return ending && endings[ending];
}

const TELLINGS: Readonly<Record<Rung, (agent: string, time: string) => string>> = {
  told: (agent, time) => `ThrashWatch told ${agent} about the loop at ${time}.`,
  toldToStop: (agent, time) => `ThrashWatch told ${agent} about the loop, and at ${time} asked it to stop.`,
  stopped: (agent, time) => `ThrashWatch stopped ${agent} at ${time}, as two messages had not ended the loop.`,
};

/** The last thing that each agent heard of the loop, and whether it went on. These are whole sentences. */
export function toldStory({ tellings, editsSinceTold }: Alarm): string | undefined {
  const latest = tellings.filter(({ agent }, i) => i === tellings.findLastIndex((other) => other.agent === agent));
  const told = latest.map(({ agent, rung, timeOfDay }) => TELLINGS[rung](agent, clockTime(timeOfDay)));
  const wentOn =
    told.length > 0 && editsSinceTold > 0 ? [`The agent then made ${count(editsSinceTold, 'more edit')}.`] : [];
  return [...told, ...wentOn].join(' ') || undefined;
}

/** What a write's signals say, to follow the file's name. */
export function happened({ signals, writes }: FileEvent): string {
  const clauses = [
    signals.includes('oscillation') && 'went back to an earlier version',
    signals.includes('firstRevert') && 'went back to what it held before the agent’s edits',
    signals.includes('churn') && `was written ${howOften(writes)}`,
    signals.includes('suspectedLoop') && 'was written again and again',
  ];
  return clauses.filter(Boolean).join(' and ') || 'keeps changing without progress';
}

/** `names` are those of the burst's few files, if it has any. */
export const burst = ({ writes, files }: BurstEvent, names: string): string =>
  files.length > 0
    ? `At least ${count(writes, 'write')} came within a minute, most of them to ${names}.`
    : `Many files changed at once: at least ${count(writes, 'write')} within a minute.`;
