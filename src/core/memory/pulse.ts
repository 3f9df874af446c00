/** A tooltip closes when its text changes, so a stream of writes may change it only this often. */
const STEADY_MS = 2000;

/**
 * How many writes ThrashWatch has seen, and when the last was. The tooltip shows this, so that the user can tell that
 * it is working.
 */
export interface WritesSeen {
  readonly count: number;
  /** When thousands of files change at once, their number is only estimated, and never too high. */
  readonly isLowerBound: boolean;
  readonly at: number;
}

/** Counts writes. The number that it shows may be up to two seconds old. */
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
