import { churnWindowMs, oscillationWindowMs, type Settings } from '../../settings';
import type { LineRange } from '../basics/lineRange';
import type { FileHistory } from '../files/fileHistory';
import type { Written } from '../files/written';
import { areNear } from '../lines/lineHistory';
import type { Level } from '../signals/signal';
import { isOpen, isRaised, type Alarm } from './alarm';
import { counted, countedAsBusy, type Counts } from './counts';

// Which alarm a write belongs to. A file has one alarm for each likely loop, and besides those at most one that is
// suspected and open, and one that is busy. Each function here is given the file's alarms, the latest first.

export interface AlarmUpdate {
  readonly level: Level;
  readonly counts: Counts;
  /** The alarm that it continues. */
  readonly before?: Alarm;
}

/** A relapse at the same lines is the same loop. A suspected loop that becomes likely has its attempts counted anew. */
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
  // A second loop needs tries of its own. Evidence of the whole file belongs to the loop that is there.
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
  // The writes of a loop still make churn while the agent moves on. That is no news.
  const isNews = isSuspect && (isReturn || !hasRecent('suspected', own, at, settings));
  if (!written.isAttempt && !isNews) return undefined;
  const before = own.find((alarm) => alarm.level === 'suspected' && isOpen(alarm));
  const attempts = [...written.attempts.filter(({ write }) => write < latest.write), latest];
  const counts = counted(before, history, { ...written, attempts }, { since: at - oscillationWindowMs(settings) });
  return { level: 'suspected', counts, before };
}

/** A busy file makes no attempts, so only its signals are counted. */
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

/** Whether the places are known to be other lines than the loop's. A loop of the whole file lies everywhere. */
const liesElsewhere = (lines: LineRange | undefined, places: readonly LineRange[]): boolean =>
  !!lines && places.length > 0 && !places.some((place) => areNear(place, lines));
