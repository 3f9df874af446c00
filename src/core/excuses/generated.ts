import type { Snapshot } from '../basics/version';
import type { Write } from '../evidence/write';
import { Bookmark } from '../work/activity';
import { isNamedAsGenerated } from '../work/kinds';

// A generator rewrites its output whenever a source changes. If an agent renames a route three times,
// `routeTree.gen.ts` changes three times at the same line, and no one is guessing there.

/** A generator that watches its sources answers a change within this time. */
const GENERATOR_MS = 3000;

export const isGenerated = ({ file, version }: Snapshot): boolean =>
  isNamedAsGenerated(file) || !!version.lines?.saysGenerated;

/** Whether another file changed just before this write. Without that, it is the agent that edits the generated file. */
export function answersChange({ at }: Write, bookmark: Bookmark): boolean {
  const hasOtherChanged = !bookmark.isSet || bookmark.since('touches') > 0;
  return hasOtherChanged && at - bookmark.activity.latestAt.touches <= GENERATOR_MS;
}
