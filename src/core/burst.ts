import type { BurstEvent } from './events';

export const BURST_WINDOW_MS = 60_000;

/** Writes this close are counted together, which bounds the count's memory at any rate of writes. */
const BUCKET_MS = 100;

/** Counts the writes of the last minute, across the workspace. */
export class BurstCounter {
  /** The latest write that fell in a burst. */
  latest?: BurstEvent;
  private buckets: { at: number; writes: number }[] = [];
  private writes = 0;

  /** Adds writes, and returns how many the window now holds. */
  add(writes: number, now: number): number {
    while (this.buckets[0] && now - this.buckets[0].at > BURST_WINDOW_MS) this.writes -= this.buckets.shift()!.writes;
    const latest = this.buckets.at(-1);
    if (latest && now - latest.at < BUCKET_MS) latest.writes += writes;
    else this.buckets.push({ at: now, writes });
    return (this.writes += writes);
  }
}
