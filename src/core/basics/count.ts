/** A number that is shown to the user. */
export interface Count {
  readonly count: number;
  /** The true number may be higher, so it is shown with "at least". */
  readonly isLowerBound?: boolean;
}

/** A count of writes, with the times of the first and the last of them. */
export interface TimedCount extends Count {
  readonly firstAt: number;
  readonly lastAt: number;
}
