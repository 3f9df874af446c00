import type { FileRef } from '../basics/fileRef';
import type { Fingerprints } from '../basics/version';
import type { Assessment } from '../evidence/judge';
import type { Write } from '../evidence/write';
import { NO_RUN_MS } from '../excuses/log';
import type { Edit } from '../lines/lineHistory';
import { onlyPrints } from '../lines/probes';
import { Activity } from '../work/activity';
import { isScratch, kindOf, type FileKind } from '../work/kinds';

// New work shows that an agent is getting somewhere: a new source file, or new lines away from its earlier edits. It
// excuses repeats in other files, and it ends their loops. So the things that a stuck agent does between its guesses
// must not pass for new work: a debug print, a scratch script, a line in a log, or one more copy of a file.

/** What is known of a write, once it has been judged. */
interface Judged {
  readonly file: FileRef;
  readonly write: Write;
  /** The file's lines after the write. */
  readonly lines?: Fingerprints;
  readonly assessment: Assessment;
  readonly isCopy: boolean;
  readonly isGenerated: boolean;
}

/** Adds a write to what has been done in its working tree, and says whether it is new work. */
export function addToActivity(
  activity: Activity,
  { file, write, lines, assessment, isCopy, isGenerated }: Judged,
): boolean {
  const { at, edit, excuse } = write;
  const [kind, isFirst] = [kindOf(file), write.write === 1];
  const isProbe = edit?.isProbe ?? (lines && onlyPrints(lines));
  const changesProject = kind !== 'log' && !isScratch(file, isFirst) && !isProbe && write.is !== 'same';
  // One patch may flip several files at once. At their second write no flip shows yet, and each would excuse the
  // others.
  const mayBeFlip = write.write === 2 && !edit?.grows && at - activity.latestAt.changes < NO_RUN_MS;
  const isDoingWell = (!excuse || excuse === 'log') && !isCopy && !mayBeFlip && assessment.verdict === 'noSign';
  const isWork = changesProject && isDoingWell && (edit ? addsSomethingNew(kind, edit) : isFirst);
  if (isWork || (changesProject && (!excuse || isGenerated))) activity.addChange(at, isWork);
  // If a generator's own output counted as a change that sets it off, two generated files would excuse each other for
  // ever.
  if (!(isGenerated && excuse)) activity.touch(file, at, isFirst);
  return isWork;
}

/**
 * In source, new lines may also lie right beside the last edit, as one more test does. One more line of a note may not.
 */
const addsSomethingNew = (kind: FileKind, { addsNew, onOldGround, grows, retriesAfter }: Edit): boolean =>
  addsNew && (!onOldGround || (kind === 'source' && grows && retriesAfter === 0));
