import { LRUCache } from 'lru-cache';
import type { BurstEvent, FileEvent, Signal } from './events';
import type { Listing, Tally } from './views';

export const MAX_EVENTS = 200;

/** `burstAt` is the time of the last burst that it has counted. */
type Counting = { -readonly [Key in keyof Tally]: Tally[Key] } & { burstAt?: number };

/** Each file's latest event, with running totals: one noisy file hides no other, and no count is cut short. */
export class SignalList {
  bursts: Listing['bursts'];
  private readonly tallies = new LRUCache<string, Counting>({ max: MAX_EVENTS });

  /** `onEnd` hears of each file whose signals are over. */
  constructor(private readonly onEnd: (key: string) => void) {}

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
  }

  addBurst(event: BurstEvent): void {
    this.bursts = { count: (this.bursts?.count ?? 0) + 1, latest: event };
  }

  /** Counts the latest burst for those of the files that are listed, and once for each. */
  countBurstFor(keys: readonly string[]): void {
    const at = this.bursts?.latest.at;
    for (const tally of keys.flatMap((key) => this.tallies.peek(key) ?? []))
      if (tally.burstAt !== at) [tally.bursts, tally.burstAt] = [tally.bursts + 1, at];
  }

  /** Takes files off the status bar, and keeps them listed. */
  endAlerts(isOver: (alert: FileEvent) => boolean): void {
    for (const [key, tally] of this.tallies) {
      if (!tally.alert || !isOver(tally.alert)) continue;
      tally.alert = undefined;
      this.onEnd(key);
    }
  }

  forget(key: string): void {
    this.tallies.delete(key);
    this.onEnd(key);
  }

  clear(): void {
    this.tallies.clear();
    this.bursts = undefined;
  }
}
