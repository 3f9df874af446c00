import { BoundedMap } from '../boundedMap';
import { MAX_FILES } from './fileTable';
import type { LoopEvent } from './types';

/** A notification cannot be edited, so it waits this long for other files to join it. */
const SHARE_MS = 1000;

/** A steady stream of files must not put it off for ever. */
const MAX_WAIT_MS = 3000;

/** No file's key is empty, so this one can stand for a burst. */
export const subjectOf = (event: LoopEvent): string => (event.kind === 'file' ? event.file.key : '');

/** Decides when to warn: once per file per churn window, and once for files that trip together. */
export class Warnings {
  private readonly warnedAt = new BoundedMap<string, number>(2 * MAX_FILES);
  private readonly waiting = new BoundedMap<string, LoopEvent>(MAX_FILES);
  private firstAt = 0;
  private latestAt = 0;

  get dueAt(): number | undefined {
    return this.waiting.size > 0 ? Math.min(this.latestAt + SHARE_MS, this.firstAt + MAX_WAIT_MS) : undefined;
  }

  add(event: LoopEvent, now: number, throttleMs: number): void {
    const subject = subjectOf(event);
    if (!this.waiting.has(subject)) {
      if (now - (this.warnedAt.get(subject) ?? -Infinity) < throttleMs) return;
      if (this.waiting.size === 0) this.firstAt = now;
      this.latestAt = now;
      this.warnedAt.set(subject, now);
    }
    this.waiting.set(subject, event);
  }

  /** Withdraws what is waiting. As it was never shown, it does not hold back the next warning. */
  cancel(isWithdrawn: (event: LoopEvent) => boolean): void {
    for (const [subject, event] of this.waiting) {
      if (!isWithdrawn(event)) continue;
      this.waiting.delete(subject);
      this.warnedAt.delete(subject);
    }
  }

  takeDue(now: number): LoopEvent[] | undefined {
    if (now < (this.dueAt ?? Infinity)) return undefined;
    const events = [...this.waiting.values()];
    this.waiting.clear();
    return events;
  }
}
