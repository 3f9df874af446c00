import { LRUCache } from 'lru-cache';
import { MAX_HISTORIES } from '../files/fileTable';

/**
 * A warning cannot be changed once it is shown. So it waits this long for other files that trip, and then names them
 * all.
 */
const SHARE_MS = 1000;

/** A warning waits no longer than this, even if more files keep joining it. */
const MAX_SHARE_MS = 3000;

/**
 * Holds alarms until their warning is due. A key, which stands for a file or for a burst, warns at most once in a churn
 * window. Keys that trip at about the same time share one warning.
 */
export class WarningQueue {
  private readonly warnedAt = new LRUCache<string, number>({ max: 2 * MAX_HISTORIES });
  private readonly waiting = new LRUCache<string, number>({ max: MAX_HISTORIES });
  /** Alarms that came too soon after their key's last warning, and are to warn as soon as they may. */
  private readonly held = new LRUCache<string, { id: number; until: number }>({ max: MAX_HISTORIES });
  private firstAt = 0;
  private latestAt = 0;

  get dueAt(): number {
    return Math.min(this.sharedUntil, ...[...this.held.values()].map(({ until }) => until));
  }

  /**
   * If the key has warned within `throttleMs`, the alarm gives no warning. One that `mustBeTold` warns when that time
   * is up.
   */
  add(key: string, id: number, now: number, throttleMs: number, mustBeTold = false): void {
    if (!this.waiting.has(key)) {
      const until = (this.warnedAt.get(key) ?? -Infinity) + throttleMs;
      if (now < until) return void (mustBeTold && this.held.set(key, { id, until }));
      if (this.held.peek(key)?.id === id) this.held.delete(key);
      if (this.waiting.size === 0) this.firstAt = now;
      this.latestAt = now;
      this.warnedAt.set(key, now);
    }
    this.waiting.set(key, id);
  }

  /** Notes that another key's warning has named this one too, so that it needs no warning of its own for a while. */
  markWarned(key: string, now: number): void {
    this.warnedAt.set(key, now);
  }

  /** Lets the key's next warning come at once. */
  forget(key: string): void {
    this.warnedAt.delete(key);
  }

  /**
   * Withdraws the warnings that are no longer wanted. They were never shown, so they do not hold back their keys' next
   * ones.
   */
  keepOnly(isWanted: (id: number) => boolean): void {
    for (const [key, id] of [...this.waiting]) if (!isWanted(id) && this.waiting.delete(key)) this.forget(key);
    for (const [key, { id }] of [...this.held]) if (!isWanted(id)) this.held.delete(key);
  }

  takeDue(now: number, throttleMs: number): number[] {
    for (const [key, { id, until }] of [...this.held]) {
      if (now >= until && this.held.delete(key)) this.add(key, id, now, throttleMs, true);
    }
    if (now < this.sharedUntil) return [];
    const due = [...this.waiting.values()].reverse();
    this.waiting.clear();
    return due;
  }

  private get sharedUntil(): number {
    return this.waiting.size > 0 ? Math.min(this.latestAt + SHARE_MS, this.firstAt + MAX_SHARE_MS) : Infinity;
  }
}
