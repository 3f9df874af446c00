import { churnWindowMs, oscillationWindowMs, type Settings } from '../../settings';
import type { Level } from '../events';
import type { FileHistory } from '../files/fileHistory';
import type { Written } from '../files/written';
import type { LineRange } from '../files/fileRef';
import type { Step } from '../files/step';
import { areNear } from '../lines/lineHistory';
import type { Alarm } from './alarm';
import { counted, type Counts } from './counts';

// Which alarm a write belongs to. A file has one alarm for each likely loop, and besides those at most one that is
// suspected and going, and one that is busy. Each function here is given the file's alarms, the latest first.

export interface Raised {
  readonly level: Level;
  readonly counts: Counts;
  /** The alarm that it continues. */
  readonly before?: Alarm;
}

/** A relapse at the same lines is the same loop. A suspected loop that becomes likely is counted anew. */
export function asLikely(
  own: readonly Alarm[],
  history: FileHistory,
  written: Written,
  settings: Settings,
): Raised | undefined {
  const { level, isAttempt, total, assessment } = written;
  const { at, landed = [] } = history.steps.at(-1)!;
  const places = level === 'likely' && total ? [assessment.lines!, ...landed] : landed;
  const loops = own.filter((alarm) => alarm.level === 'likely');
  const isOpen = ({ state, activeAt, isHalted, isSeen }: Alarm): boolean =>
    state === 'going' ||
    (level === 'likely' && (!isHalted || !!isSeen) && at - activeAt <= oscillationWindowMs(settings));
  const before = loops.find((loop) => isOpen(loop) && !liesElsewhere(loop, places));
  if (level !== 'likely' && !(before && isAttempt)) return undefined;

  const others = loops.filter((other) => other !== before);
  const here = { lines: before?.lines ?? assessment.lines, tries: before?.tries ?? total?.tries ?? 0 };
  // A write that shows no lines, as a file's first does, stays with the loop that has already passed it.
  const isTheirs = ({ author, landed, write }: Step): boolean =>
    author === 'agent' &&
    (landed?.length ? liesElsewhere(here, landed) : others.some(({ lastWrite }) => write <= lastWrite));
  const theirs = others.length > 0 ? history.steps.filter(isTheirs).map(({ write }) => write) : [];
  const suspected = own.find((alarm) => alarm.level === 'suspected' && isOpen(alarm));
  return { level: 'likely', counts: counted(before, history, written, theirs), before: before ?? suspected };
}

export function asSuspected(
  own: readonly Alarm[],
  history: FileHistory,
  written: Written,
  settings: Settings,
): Raised | undefined {
  const { at, isReturn } = history.steps.at(-1)!;
  if (hasRecent('likely', own, at, settings)) return undefined;
  const isSuspect = written.level === 'suspected';
  // The writes of a loop still make churn while the agent moves on. That is no news.
  const isNews = isSuspect && (isReturn || !hasRecent('suspected', own, at, settings));
  if (!written.isAttempt && !isNews) return undefined;
  const before = own.find(({ level, state }) => level === 'suspected' && state === 'going');
  const attempts = [...written.attempts.filter(({ write }) => write < history.writeCount), ...itself(history)];
  return { level: 'suspected', counts: counted(before, history, { ...written, attempts }), before };
}

/** A busy file makes no attempts, so only its signals are added up. */
export function asBusy(
  own: readonly Alarm[],
  history: FileHistory,
  written: Written,
  settings: Settings,
): Raised | undefined {
  const isLooping = own.some(({ level, state, isRaised }) => level !== 'busy' && state === 'going' && isRaised);
  const isNoNews = isLooping || hasRecent('likely', own, history.steps.at(-1)!.at, settings);
  if (written.signals.length === 0 || written.level === 'suspected' || isNoNews) return undefined;
  const before = own.find(({ level }) => level === 'busy');
  const counts = counted(before, history, {
    ...written,
    attempts: itself(history),
    total: undefined,
    copies: undefined,
  });
  return { level: 'busy', counts: { ...counts, attempts: 0, undone: undefined }, before };
}

const itself = ({ steps }: FileHistory): readonly Step[] => steps.slice(-1);

const hasRecent = (level: Level, own: readonly Alarm[], now: number, settings: Settings): boolean =>
  own.some((alarm) => alarm.level === level && alarm.isRaised && now < alarm.activeAt + churnWindowMs(settings));

/** Whether the places are known to be other lines than the loop's. A loop of the whole file lies everywhere. */
const liesElsewhere = ({ lines, tries }: Pick<Counts, 'lines' | 'tries'>, places: readonly LineRange[]): boolean =>
  !!lines && tries > 0 && places.length > 0 && !places.some((place) => areNear(place, lines));
