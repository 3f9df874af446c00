import { churnWindowMs, oscillationWindowMs, type Settings } from '../../settings';
import type { LineRange } from '../basics/lineRange';
import type { FileHistory } from '../files/fileHistory';
import type { Written } from '../files/written';
import { areNear } from '../lines/lineHistory';
import type { Level } from '../signals/signal';
import { isOpen, isRaised, type Alarm } from './alarm';
import { counted, countedAsBusy, type Counts } from './counts';

// This file decides which alarm a write belongs to. A file can have several likely loops, at different lines. Besides
// those it has at most one suspected loop that goes on, and one alarm for being busy. Each function here is given the
// file's own alarms, the latest first.

export interface AlarmUpdate {
  readonly level: Level;
  readonly counts: Counts;
  /** The alarm that the write continues. Without one, a new alarm begins. */
  readonly before?: Alarm;
}

/**
 * The likely loop that this write begins or continues. Coming back to the lines of a loop that has ended takes up that
 * loop again, if it is within the oscillation window.
 */
export function asLikely(
  own: readonly Alarm[],
  history: FileHistory,
  written: Written,
  settings: Settings,
): AlarmUpdate | undefined {
  const { level, isAttempt, total, assessment } = written;
  const { at, landed = [] } = history.steps.at(-1)!;
  const windowMs = oscillationWindowMs(settings);
  const tried = total && assessment.lines;
  // Only tries at other lines make a second loop. Evidence about the whole file belongs to the loop that the file has
  // already.
  const places = level !== 'likely' ? landed : tried ? [tried, ...landed] : [];
  const loops = own.filter((alarm) => alarm.level === 'likely');
  const goesOn = (alarm: Alarm): boolean => isOpen(alarm) || (level === 'likely' && at - alarm.activeAt <= windowMs);
  const isHere = (alarm: Alarm): boolean => goesOn(alarm) && !liesElsewhere(linesOf(alarm), places);
  const before = loops.find(isHere);
  if (level !== 'likely' && !(before && isAttempt)) return undefined;

  // The evidence may reach back into the file's earlier loops, whose attempts are no part of this one.
  const theirLast = Math.max(0, ...loops.flatMap((other) => (other === before ? [] : other.lastWrite)));
  const attempts = written.attempts.filter(({ write }) => write > theirLast);
  const suspected = own.find((alarm) => alarm.level === 'suspected' && isHere(alarm));
  const place = before ?? (suspected && isOpen(suspected) ? suspected : {});
  const counts = counted(before, history, { ...written, attempts }, { place, since: at - windowMs });
  return { level: 'likely', counts, before: before ?? suspected };
}

/** The suspected loop that this write begins or continues. A file that has just had a likely loop gets none. */
export function asSuspected(
  own: readonly Alarm[],
  history: FileHistory,
  written: Written,
  settings: Settings,
): AlarmUpdate | undefined {
  const latest = history.steps.at(-1)!;
  const { at, isReturn } = latest;
  if (hasRecent('likely', own, at, settings)) return undefined;
  const isSuspect = written.level === 'suspected';
  // A loop's writes stay in the churn window for a while after the agent has moved on. That churn is no reason for a
  // new alarm.
  const isNews = isSuspect && (isReturn || !hasRecent('suspected', own, at, settings));
  if (!written.isAttempt && !isNews) return undefined;
  const before = own.find((alarm) => alarm.level === 'suspected' && isOpen(alarm));
  const attempts = [...written.attempts.filter(({ write }) => write < latest.write), latest];
  const counts = counted(before, history, { ...written, attempts }, { since: at - oscillationWindowMs(settings) });
  return { level: 'suspected', counts, before };
}

/** The alarm of a file that trips a signal with no sign of a loop. A file that is looping gets none. */
export function asBusy(
  own: readonly Alarm[],
  history: FileHistory,
  written: Written,
  settings: Settings,
): AlarmUpdate | undefined {
  const { at } = history.steps.at(-1)!;
  const isLooping = own.some((alarm) => alarm.level !== 'busy' && isRaised(alarm));
  const isNoNews = isLooping || hasRecent('likely', own, at, settings);
  if (written.signals.length === 0 || written.level === 'suspected' || isNoNews) return undefined;
  const before = own.find(({ level }) => level === 'busy');
  return { level: 'busy', counts: countedAsBusy(before, history, written, at - churnWindowMs(settings)), before };
}

const hasRecent = (level: Level, own: readonly Alarm[], now: number, settings: Settings): boolean =>
  own.some(
    (alarm) => alarm.level === level && alarm.raisedAt !== undefined && now < alarm.activeAt + churnWindowMs(settings),
  );

const linesOf = ({ lines, changes }: Alarm): LineRange | undefined => changes && lines;

/**
 * Whether all these places are known to lie away from a loop's lines. No place lies away from a loop of the whole file.
 */
const liesElsewhere = (lines: LineRange | undefined, places: readonly LineRange[]): boolean =>
  !!lines && places.length > 0 && !places.some((place) => areNear(place, lines));
