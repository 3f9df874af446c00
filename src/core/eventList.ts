import { BURST_WINDOW_MS } from './burst';
import type { BurstEvent, FileEvent, FileRef, LoopEvent, Signal } from './types';
import { subjectOf } from './warnings';

export const MAX_EVENTS = 200;

export interface Tally {
  readonly latest: FileEvent;
  readonly reverts: number;
  readonly churnAlerts: number;
  readonly bursts: number;
}

/** The recent events, oldest first. */
export class EventList {
  private events: LoopEvent[] = [];

  get size(): number {
    return this.events.length;
  }

  get bursts(): BurstEvent[] {
    return this.events.filter((event) => event.kind === 'burst');
  }

  /** When the list is full, a file's only event is the last to go, so one noisy file hides no other. */
  add(event: LoopEvent): void {
    this.events.push(event);
    if (this.events.length <= MAX_EVENTS) return;
    const latest = new Map(this.events.map((each) => [subjectOf(each), each]));
    const superseded = this.events.findIndex((each) => latest.get(subjectOf(each)) !== each);
    this.events.splice(Math.max(0, superseded), 1);
  }

  forget(file: FileRef): void {
    this.events = this.events.filter((event) => subjectOf(event) !== file.key);
  }

  /** One tally for each file, the latest first. */
  tallies(): Tally[] {
    const newestFirst = this.events.filter((event) => event.kind === 'file').reverse();
    const { bursts } = this;
    return [...new Set(newestFirst.map(subjectOf))].map((key) => {
      const events = newestFirst.filter(({ file }) => file.key === key);
      const count = (...wanted: Signal[]): number =>
        events.filter(({ signals }) => wanted.some((each) => signals.includes(each))).length;
      return {
        latest: events[0]!,
        reverts: count('oscillation', 'firstRevert'),
        churnAlerts: count('churn'),
        bursts: bursts.filter((burst) => events.some(({ at }) => Math.abs(at - burst.at) <= BURST_WINDOW_MS)).length,
      };
    });
  }
}
