import { isRepeat, type Excuse, type Write } from '../evidence/write';
import { Bookmark } from '../work/activity';
import type { FileKind } from '../work/kinds';
import { isPartOfCheck } from './check';
import { Following, followsWork } from './follower';
import { answersChange } from './generated';
import { isSavedAgain } from './savedAgain';

// An excuse is a reason why a write that looks like part of a loop is none. Each has a file in this folder. An excused
// write is no evidence, but it still counts toward oscillation, churn and a burst.

export interface Excused {
  readonly excuse?: Excuse;
  /** The excuse is so sure that the file's earlier tries are forgotten too. */
  readonly isPardoned?: boolean;
}

/** What the excuses need to know besides the write. */
interface Circumstances {
  readonly kind: FileKind;
  readonly isGenerated: boolean;
  /** The file's writes before this one, the oldest first. */
  readonly earlier: readonly Write[];
  readonly bookmark: Bookmark;
  readonly following: Following;
  readonly hasJustWorked: boolean;
}

/**
 * Tries each excuse on a write, and adds the write to `following`. A clock's tick is known sooner, and never gets here.
 */
export function excuseFor(write: Write, circumstances: Circumstances): Excused {
  const { kind, isGenerated, earlier, bookmark, following, hasJustWorked } = circumstances;
  const isGeneratedAnew = isGenerated && answersChange(write, bookmark);
  following.take(write, isGeneratedAnew || followsWork(write, kind, bookmark, hasJustWorked));
  const isPardoned = isRepeat(write) && following.isPardoned(kind);

  if (isGeneratedAnew) return { excuse: 'follower', isPardoned };
  if (isPartOfCheck([...earlier, write])) return { excuse: 'check', isPardoned: true };
  if (!isRepeat(write)) return write.edit?.isLogged ? { excuse: 'log' } : {};
  return isPardoned || following.isFollower || isSavedAgain(write, bookmark) ? { excuse: 'follower', isPardoned } : {};
}
