// A signal is what one write can trip. The three simple ones have a file each in this folder. They go by whole files
// and by time, so hard work trips them too. `evidence/` tells the two apart by looking at the lines.

export type Signal =
  | 'oscillation'
  | 'churn'
  /** The file went back to what it held before the agent began. Backing out once is normal, so this never warns. */
  | 'firstRevert'
  /** The evidence is strong enough to tell or stop an agent. */
  | 'likelyLoop'
  /** The evidence points to a loop whose writes come too slowly to be churn. */
  | 'suspectedLoop';

/** How serious a write's signals are, the most serious first. The status bar says "looping" for the first two. */
export const LEVELS = ['likely', 'suspected', 'busy'] as const;
export type Level = (typeof LEVELS)[number];
