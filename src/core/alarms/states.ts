import { churnWindowMs, type Settings } from '../../settings';
import type { FileEvent } from '../files/event';
import { isListed, isOpen, isRaised, type Alarm, type AlarmBase, type Ending } from './alarm';

// Each function here is one change of state from the table in `alarmList.ts`. An alarm that the change does not apply
// to is returned as it was.

/**
 * The alarm after a write that is part of it. `trips` says that the write's signals are serious enough for the status
 * bar.
 */
export function written(
  base: AlarmBase,
  before: Alarm | undefined,
  { event: latest, trips }: { event?: FileEvent; trips: boolean },
): Alarm {
  const event = latest ?? before?.event;
  if (!event) return { ...base, state: 'gathering' };
  if (before && isRaised(before))
    return { ...base, state: 'going', event: trips ? event : before.event, raisedAt: before.raisedAt };
  return trips ? { ...base, state: 'going', event, raisedAt: base.activeAt } : { ...base, state: 'noted', event };
}

export function ended(alarm: Alarm, ending: Ending, endedAt: number): Alarm {
  if (!isListed(alarm)) return { ...alarm, state: 'lapsed', ending, endedAt };
  const isEndedByUser = ending === 'dismissed' || ending === 'takenBack';
  return { ...alarm, state: isEndedByUser ? 'seen' : 'unseen', ending, endedAt };
}

export function aged(alarm: Alarm, now: number, settings: Settings): Alarm {
  if (!isOpen(alarm) || now < alarm.activeAt + churnWindowMs(settings)) return alarm;
  return ended(alarm, 'wentQuiet', alarm.activeAt);
}

export const halted = (alarm: Alarm, endedAt: number): Alarm =>
  isListed(alarm) ? { ...alarm, state: 'halted', ending: 'stopped', endedAt } : alarm;

export const released = (alarm: Alarm): Alarm => (alarm.state === 'halted' ? { ...alarm, state: 'unseen' } : alarm);

/**
 * Only an alarm that has ended can be marked as seen. If the user looks sooner, they are still to learn how it ended.
 */
export const seen = (alarm: Alarm): Alarm =>
  alarm.state === 'halted' || alarm.state === 'unseen' ? { ...alarm, state: 'seen' } : alarm;

/** Opens an alarm again, because its file was only renamed and not deleted. */
export function undeleted(alarm: Alarm): Alarm {
  if (alarm.ending !== 'deleted') return alarm;
  const open = { ending: undefined, endedAt: undefined };
  if (!isListed(alarm)) return { ...alarm, ...open, state: 'gathering' };
  const { raisedAt } = alarm;
  return raisedAt === undefined
    ? { ...alarm, ...open, state: 'noted' }
    : { ...alarm, ...open, state: 'going', raisedAt };
}
