import { churnWindowMs, type Settings } from '../../settings';
import type { TimedCount } from '../basics/count';

// Churn is one file that is written very often. By default, the sixth write within five minutes trips it.

/** Writes are counted up to this number, or up to the threshold if that is higher. More are shown as "at least". */
const MAX_COUNTED_WRITES = 100;

/** A file's writes within the churn window. */
export interface RecentWrites extends TimedCount {
  readonly windowMs: number;
}

export const isChurn = ({ count }: RecentWrites, { churnThreshold }: Settings): boolean => count >= churnThreshold;

/** Remembers when one file was written. */
export class ChurnCounter {
  private writeTimes: readonly number[] = [];

  /** Takes a write at the time `at`. One that is not to count toward churn only moves the window on. */
  add(at: number, settings: Settings, isCounted: boolean): RecentWrites {
    const windowMs = churnWindowMs(settings);
    const most = Math.max(settings.churnThreshold, MAX_COUNTED_WRITES);
    const earlier = this.writeTimes.filter((time) => at - time <= windowMs);
    this.writeTimes = (isCounted ? [...earlier, at] : earlier).slice(-most);
    const count = this.writeTimes.length;
    return { count, isLowerBound: count === most, firstAt: this.writeTimes[0] ?? at, lastAt: at, windowMs };
  }
}
