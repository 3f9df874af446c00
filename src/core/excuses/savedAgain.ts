import { changesNothing, type Write } from '../evidence/write';
import { Bookmark, SAME_MS } from '../work/activity';

// Many tools write their output at every run, even if it is the same as before. A test run saves its snapshots again
// after each change to the code, for example. An unchanged write is a sign of a loop only if it has no such cause.

export function isSavedAgain(write: Write, bookmark: Bookmark): boolean {
  if (!changesNothing(write) || write.edit?.swells) return false;
  // A report generator may write five pages, of which only one holds the time. That one shows when it ran.
  const isNearRun = (time: number): boolean => Math.abs(time - bookmark.activity.latestAt.runs) <= SAME_MS.runs;
  const isPartOfRun = bookmark.since('runs') === 1 && [write.at, write.at - write.gapMs].some(isNearRun);
  return bookmark.since('changes') > 0 || bookmark.since('saves') === 1 || isPartOfRun;
}
