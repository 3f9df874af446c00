import { isRepeat, type Write } from '../evidence/write';
import { Bookmark } from '../work/activity';
import type { FileKind } from '../work/kinds';

// A follower is a file that changes again and again because other work goes on. Say that an agent writes one new module
// after another, and after each it updates the line "Done: 3 of 10" in PROGRESS.md. That line is replaced every time,
// just as in a run of guesses. The difference is the new work that came between the writes. New work is a new source
// file, or new lines away from earlier edits.
//
// Here a repeat is any write that changes nothing, brings back a version, or tries the same lines again. Repeats are
// not excused one by one, because a second agent's work can fall between two guesses by chance. Instead the whole file
// is excused, for as long as most of its repeats follow new work.

/** A file is a follower if this share of its latest repeats followed new work. */
const FOLLOWING = { repeats: 12, share: 0.75 };

/** One repeat that follows new work may be chance, so it takes at least this many. */
const MIN_REPEATS = 2;

/**
 * After this many such repeats in a row, the file's earlier tries are forgotten too. Source code needs more of them.
 */
const ROW_TO_PARDON = { source: 4, data: 2, log: 2 };

/** Remembers which of one file's repeats followed new work. */
export class Following {
  private repeats: readonly boolean[] = [];
  /**
   * This is 1 if the edit before the first repeat followed new work too. It counts like one more such repeat, so that a
   * follower is recognised a write sooner.
   */
  private headStart = 0;

  get isFollower(): boolean {
    const [following, all] = [this.repeats.filter(Boolean).length, this.repeats.length];
    return all > 0 && following + this.headStart >= Math.max(MIN_REPEATS, FOLLOWING.share * (all + this.headStart));
  }

  isPardoned(kind: FileKind): boolean {
    const inARow = this.repeats.length - 1 - this.repeats.lastIndexOf(false);
    return inARow >= ROW_TO_PARDON[kind];
  }

  take(write: Write, followsWork: boolean): void {
    if (isRepeat(write)) this.repeats = [...this.repeats, followsWork].slice(-FOLLOWING.repeats);
    else if (this.repeats.length === 0) this.headStart = Number(followsWork);
  }
}

/**
 * Whether this write follows new work, or a save by the user. `hasJustWorked` says that the file's own last write was
 * new work.
 */
export function followsWork({ is, edit }: Write, kind: FileKind, bookmark: Bookmark, hasJustWorked: boolean): boolean {
  // A build tool in watch mode writes its output after each of the user's saves, so exactly one save lies between two
  // of its writes. Several saves in between only show that the user is typing under auto-save.
  if (bookmark.since('saves') === 1) return true;
  const hasWorkElsewhere = bookmark.since('work') > 0;
  if (is !== 'new') return hasWorkElsewhere;
  // A source file that follows other work, such as a list of exports, only grows. A shorter one may be a guess.
  if (kind === 'source' && edit?.shrinks) return false;
  // The work may lie in the file itself, as when a notebook gains a cell and its run counters then change. The write
  // must then replace an edit from before that work, and not the work itself.
  const replacesOlderEdit = (edit?.retriesAfter ?? 0) > 1;
  return hasWorkElsewhere || (hasJustWorked && replacesOlderEdit);
}
