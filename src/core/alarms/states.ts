import { churnWindowMs, type Settings } from '../../settings';
import type { FileEvent } from '../files/event';
import { isListed, isOpen, isRaised, type Alarm, type AlarmBase, type Ending } from './alarm';

// The steps in the table of `alarmList.ts`, one function each. An alarm that a step is not for comes back as it was.

/** An alarm after a write that is part of it. The write `trips` if its signals amount to a level. */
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

/** A loop that is still going has not been seen to its end. */
export const seen = (alarm: Alarm): Alarm =>
  alarm.state === 'halted' || alarm.state === 'unseen' ? { ...alarm, state: 'seen' } : alarm;

/** A file that seemed to be deleted was renamed. */
export function undeleted(alarm: Alarm): Alarm {
  if (alarm.ending !== 'deleted') return alarm;
  const open = { ending: undefined, endedAt: undefined };
  if (!isListed(alarm)) return { ...alarm, ...open, state: 'gathering' };
  const { raisedAt } = alarm;
  return raisedAt === undefined
    ? { ...alarm, ...open, state: 'noted' }
    : { ...alarm, ...open, state: 'going', raisedAt };
}
