export interface Clock {
  /** For durations. It never goes back, and it goes on while the machine sleeps. */
  now(): number;
  /** The time of day, which is what files are stamped with. It jumps when the clock is set. */
  wall(): number;
}

/** The two clocks differ by less than this unless one of them has jumped. */
const JUMP_MS = 1000;

/**
 * The time of day can be set back, and a monotonic clock may stand still in sleep. This follows the one that is right.
 */
export function steadyClock(wall = (): number => Date.now(), monotonic = (): number => performance.now()): Clock {
  let skew = wall() - monotonic();
  let offset = skew;
  return {
    wall,
    now() {
      const ticks = monotonic();
      const jump = wall() - ticks - skew;
      if (Math.abs(jump) > JUMP_MS) {
        skew += jump;
        offset += Math.max(0, jump);
      }
      return Math.round(ticks + offset);
    },
  };
}
