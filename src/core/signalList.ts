import { LRUCache } from 'lru-cache';
import { BURST_WINDOW_MS } from './burst';
import type { BurstEvent, FileEvent, Signal } from './events';
import type { Listing, Tally } from './views';

export const MAX_EVENTS = 200;

/** `burstAt` is the time of the last burst that it has counted. */
type Counting = { -readonly [Key in keyof Tally]: Tally[Key] } & { burstAt?: number };

/** Each file's latest event, with running totals: one noisy file hides no other, and no count is cut short. */
export class SignalList {
  bursts: Listing['bursts'];
  private readonly tallies = new LRUCache<string, Counting>({ max: MAX_EVENTS });

  get(key: string): Tally | undefined {
    return this.tallies.peek(key);
  }

  /** The latest first. */
  all(): Tally[] {
    return [...this.tallies.values()];
  }

  add(event: FileEvent): void {
    const before = this.tallies.peek(event.file.key) ?? { reverts: 0, churnAlerts: 0, bursts: 0 };
    const has = (...wanted: Signal[]): number => Number(event.signals.some((signal) => wanted.includes(signal)));
    this.tallies.set(event.file.key, {
      ...before,
      ...(has('oscillation', 'churn') ? { alert: event } : {}),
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

  /** Takes files off the status bar, and keeps them listed. */
  endAlerts(isOver: (alert: FileEvent) => boolean): void {
    for (const tally of this.tallies.values()) if (tally.alert && isOver(tally.alert)) tally.alert = undefined;
  }

  forget(key: string): void {
    this.tallies.delete(key);
  }

  private countLatestBurst(key: string): void {
    const [tally, at] = [this.tallies.peek(key)!, this.bursts?.latest.at];
    if (at === undefined || tally.burstAt === at || Math.abs(tally.latest.at - at) > BURST_WINDOW_MS) return;
    tally.bursts++;
    tally.burstAt = at;
  }
}
