/** A tooltip closes when its text changes, so a stream of writes may change it only this often. */
const STEADY_MS = 2000;

/** The sign of life: how many writes have been seen, and when the last was. */
export interface WritesSeen {
  readonly count: number;
  /** A flood's unread writes are only estimated, from below. */
  readonly isLowerBound: boolean;
  readonly at: number;
}

/** Counts writes, and lets the count be seen a little behind. */
export class Pulse {
  private latest?: WritesSeen;
  private shown?: WritesSeen;
  private heldUntil = -Infinity;

  add(writes: number, isLowerBound: boolean, now: number): void {
    const before = this.latest;
    this.latest = {
      count: (before?.count ?? 0) + writes,
      isLowerBound: isLowerBound || !!before?.isLowerBound,
      at: now,
    };
    if (now >= this.heldUntil) [this.shown, this.heldUntil] = [this.latest, now + STEADY_MS];
  }

  asOf(now: number): WritesSeen | undefined {
    return now < this.heldUntil ? this.shown : this.latest;
  }

  changesAt(now: number): number {
    return this.asOf(now) === this.latest ? Infinity : this.heldUntil;
  }
}
