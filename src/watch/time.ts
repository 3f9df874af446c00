import type { Clock } from '../clock';

/** The clock, and every span of time that watching goes by. */
export type Time = ReturnType<typeof timeFor>;

/** `delayMs` is how long the editor usually takes to report a write. Each span is a multiple of it. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- `Time` is derived from this.
export const timeFor = (clock: Clock, delayMs: number, onBug: (error: unknown) => void) => ({
  ...clock,
  /** Wraps what a timer or an event is to run, so that an error in it reaches ThrashWatch's log. */
  guarded:
    <Args extends unknown[]>(work: (...args: Args) => unknown) =>
    (...args: Args): void => {
      try {
        work(...args);
      } catch (error) {
        onBug(error);
      }
    },
  /** Two things that happen within this time cannot be told apart by their events. */
  delayMs,
  /** Git replaces a few files and fills its lock within this time. An agent takes longer to start git after an edit. */
  quickGitMs: delayMs / 4,
  /** How often something that waits is looked at again. An answer this fresh is newer than the write that asks. */
  pollMs: delayMs / 2,
  /** How late a busy machine hears of a change. Two events this close are about one write. */
  slackMs: 3 * delayMs,
  /** How often a flood is counted and checked for its end. Its events come in batches, two delays apart. */
  floodCheckMs: 5 * delayMs,
  /** By now, a change has had its event and a save has been announced. */
  overdueMs: 10 * delayMs,
  /** How long an emptied file waits for its content, and how long ignore rules are trusted without a look. */
  patienceMs: 30 * delayMs,
  /** What changed longer ago than this was not just written. A write waits this long for git's lock. */
  staleMs: 50 * delayMs,
  /** A lock this old was left by a crash. A file is trusted to stay ignored for this long. */
  longestMs: 600 * delayMs,
});
