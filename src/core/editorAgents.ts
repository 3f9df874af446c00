import { BoundedMap } from '../boundedMap';
import { churnWindowMs, type Settings } from '../settings';

/** An agent works on a handful of files at a time. */
const MAX_SAVED_FILES = 50;

/** Notices, once, that saves with no typing before them would have made churn. */
export class EditorAgents {
  private readonly saveTimes = new BoundedMap<string, number[]>(MAX_SAVED_FILES);
  private noticed = false;

  /** Takes a save, and says whether this is the one to make the offer on. */
  add(key: string, now: number, settings: Settings): boolean {
    if (this.noticed) return false;
    const times = [...(this.saveTimes.get(key) ?? []), now].filter((time) => now - time <= churnWindowMs(settings));
    this.saveTimes.set(key, times);
    return (this.noticed = times.length >= settings.churnThreshold);
  }
}
