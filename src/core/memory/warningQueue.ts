import { LRUCache } from 'lru-cache';
import { MAX_HISTORIES } from '../files/fileTable';

/** A notification cannot be edited, so it waits this long for other files to join it. */
const SHARE_MS = 1000;

/** A steady stream of files must not put it off for ever. */
const MAX_SHARE_MS = 3000;

/** Holds alarms by id until their warning is due: once per key per churn window, and once for keys that trip together. */
export class WarningQueue {
  private readonly warnedAt = new LRUCache<string, number>({ max: 2 * MAX_HISTORIES });
  private readonly waiting = new LRUCache<string, number>({ max: MAX_HISTORIES });
  /** News that came within its key's throttle, and is to be told after it. */
  private readonly held = new LRUCache<string, { id: number; until: number }>({ max: MAX_HISTORIES });
  private firstAt = 0;
  private latestAt = 0;

  get dueAt(): number {
    return Math.min(this.sharedUntil, ...[...this.held.values()].map(({ until }) => until));
  }

  /** Within the key's throttle the news is dropped, unless it `mustBeTold`. */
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

  /** A key that a warning has named besides its own needs no warning again within the window. */
  markWarned(key: string, now: number): void {
    this.warnedAt.set(key, now);
  }

  /** Lets the key's next warning come at once. */
  forget(key: string): void {
    this.warnedAt.delete(key);
  }

  /** Withdraws the rest. As they were never shown, they do not hold back the next warning. */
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
