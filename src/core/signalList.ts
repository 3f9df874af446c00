import { BoundedMap } from '../boundedMap';
import { BURST_WINDOW_MS } from './burst';
import type { BurstEvent, FileEvent, Listing, Signal, Tally } from './types';

export const MAX_EVENTS = 200;

/** Each file's latest event, with running totals: one noisy file hides no other, and no count is cut short. */
export class SignalList {
  bursts: Listing['bursts'];
  /** `burstAt` is the time of the last burst that a tally has counted. */
  private readonly tallies = new BoundedMap<string, Tally & { bursts: number; burstAt?: number }>(MAX_EVENTS);

  get(key: string): Tally | undefined {
    return this.tallies.get(key);
  }

  /** The latest first. */
  all(): Tally[] {
    return [...this.tallies.values()].reverse();
  }

  add(event: FileEvent): void {
    const before = this.tallies.get(event.file.key) ?? { reverts: 0, churnAlerts: 0, bursts: 0 };
    const has = (...wanted: Signal[]): number => Number(event.signals.some((signal) => wanted.includes(signal)));
    this.tallies.set(event.file.key, {
      ...before,
      latest: event,
      reverts: before.reverts + has('oscillation', 'firstRevert'),
      churnAlerts: before.churnAlerts + has('churn'),
    });
    this.countLatestBurst(event.file.key);
  }

  addBurst(event: BurstEvent): void {
    this.bursts = { count: (this.bursts?.count ?? 0) + 1, latest: event };
    for (const key of this.tallies.keys()) this.countLatestBurst(key);
  }

  forget(key: string): void {
    this.tallies.delete(key);
  }

  private countLatestBurst(key: string): void {
    const [tally, at] = [this.tallies.get(key)!, this.bursts?.latest.at];
    if (at === undefined || tally.burstAt === at || Math.abs(tally.latest.at - at) > BURST_WINDOW_MS) return;
    tally.bursts++;
    tally.burstAt = at;
  }
}
