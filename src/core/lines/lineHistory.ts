import type { LineRange } from '../basics/lineRange';
import { sizeInBytes, type Fingerprints } from '../basics/version';
import { changeBetween, type Change } from './change';
import { distance, join, length, type Span } from './compare';
import { Novelty, type News } from './novelty';
import { ownAfter, type OwnWords } from './ownWords';
import { linesOf, toLineRange } from './places';
import { fade, latestWrite, pardoned, withUntouched, type Moment, type Spot } from './spots';
import { attempt, carry } from './tries';

/** What one write did to the lines of a file. */
export interface Edit extends News {
  /** Every change of the write, debug prints aside, lies at or beside lines that the agent has edited before. */
  readonly onOldGround: boolean;
  /** The write changed nothing, or only the whitespace at the ends of lines. */
  readonly changesNoLine: boolean;
  /** The file has more lines than before. */
  readonly grows: boolean;
  /** The file has fewer words than before. */
  readonly shrinks: boolean;
  /** If the write tried some lines again, how many writes ago those lines were last changed. Otherwise it is 0. */
  readonly retriesAfter: number;
  /** The write undid the one just before it, in at least one place. */
  readonly takesBack: boolean;
  /**
   * A hash of what the write put in, or else of what it took out. A formatter that undoes one edit after another gives
   * the same hash each time.
   */
  readonly outcome: number;
  /** The write changed only whitespace, punctuation or the order of a few lines, as a formatter does. */
  readonly layoutOnly: boolean;
  /** The write only added or removed debug prints, or commented lines out. */
  readonly isProbe: boolean;
  /** The index of the first line that the write changed. */
  readonly place?: number;
  /** The write made a line longer without throwing anything away, as when a list gains an item. */
  readonly extendsLine: boolean;
}

/** Edits that are this many lines apart are at one place. It is as much context as `git diff` shows. */
const NEAR_LINES = 3;

/** About how much memory a spot and its attempts take, rounded up. */
const SPOT_BYTES = 1024;

/** Follows the lines of one file from version to version, and remembers where the agent has edited them. */
export class LineHistory {
  spots: readonly Spot[] = [];
  current?: Fingerprints;
  private own?: OwnWords;
  private novelty = new Novelty();

  get sizeInBytes(): number {
    return (
      sizeInBytes(this.current) + (this.own?.length ?? 0) + this.novelty.sizeInBytes + this.spots.length * SPOT_BYTES
    );
  }

  /**
   * Takes a write of the agent's. What happened before the time `since` no longer counts. It returns nothing if there
   * is no version to compare with, as for a file's first write.
   */
  write(
    lines: Fingerprints | undefined,
    now: Moment,
    since: number,
    file: { mayBeLog: boolean; isThrowAway: boolean },
  ): [Edit?, Change?] {
    // An emptied file is passed over, so that the next version is compared with the last one that had content.
    const change = lines?.text.length === 0 ? undefined : this.moveTo(lines);
    if (!change) return [];
    const spots = fade(this.spots, now.write, since);
    const edited = spots.map((spot) => linesOf(change.older, spot));
    const news = this.novelty.take(change, now.at, since, file.mayBeLog);
    const touched = attempt(spots, change, now, { own: this.own, isThrowAway: file.isThrowAway });
    this.spots = withUntouched(touched, spots, change);
    this.own = ownAfter(this.own, change, true);

    const { older, newer, hunks, parts } = change;
    const retouched = touched.filter(({ attempts }) => attempts.length > 1);
    const retried = retouched.filter(({ attempts }) => attempts.at(-1)!.isTry);
    const worded = parts.filter(({ layoutOnly }) => !layoutOnly);
    const edit = {
      ...news,
      onOldGround: parts.every(
        ({ lines, isProbe }) => isProbe || edited.some((span) => distance(lines.from, span) <= NEAR_LINES),
      ),
      extendsLine: retried.length === 0 && parts.some(({ from, to }) => length(from) > 0 && length(to) > length(from)),
      grows: newer.text.length > older.text.length,
      shrinks: newer.words.length < older.words.length,
      retriesAfter: Math.max(0, ...retried.map(({ attempts }) => now.write - attempts.at(-2)!.write)),
      takesBack: retouched.some(({ attempts }) => attempts.at(-1)!.takesBack),
      outcome: parts.reduce((hash, { added, removed }) => (hash + (added || ~removed)) | 0, 0),
      layoutOnly: parts.length > 0 && worded.length === 0,
      isProbe: worded.length > 0 && worded.every(({ isProbe }) => isProbe),
      changesNoLine: hunks.length === 0,
      place: hunks[0]?.to.start,
    };
    return [edit, change];
  }

  /** Takes a version that the agent did not write, and says how it differs from the one before. */
  baseline(lines: Fingerprints | undefined, isByGit: boolean): Change | undefined {
    const change = this.moveTo(lines);
    if (!change) return undefined;
    this.spots = withUntouched(carry(this.spots, change, this.own, isByGit), this.spots, change);
    this.own &&= ownAfter(this.own, change, false);
    return change;
  }

  /** The lines to name for a spot: its own, and those right beside it that the same write tried again. */
  around(spot: Spot): LineRange {
    const span = this.spots
      .filter((other) => other.attempts.at(-1)!.isTry && latestWrite(other) === latestWrite(spot))
      .sort((a, b) => distance(a, spot) - distance(b, spot))
      .reduce<Span<'words'>>((span, other) => (distance(span, other) > 0 ? span : join(span, other)), spot);
    return toLineRange(linesOf(this.current!, span), this.current!);
  }

  /** Forgets the tries at every spot. */
  pardon(): void {
    this.spots = pardoned(this.spots);
  }

  /** Forgets all lines. The file is then judged by its whole-file hashes until two versions can be compared again. */
  clear(): void {
    [this.spots, this.own, this.current, this.novelty] = [[], undefined, undefined, new Novelty()];
  }

  private moveTo(newer: Fingerprints | undefined): Change | undefined {
    const change = this.current && newer && changeBetween(this.current, newer);
    if (!change) this.clear();
    this.current = newer;
    return change;
  }
}

export const areNear = (one: LineRange, other: LineRange): boolean =>
  Math.max(one.first - other.last, other.first - one.last) <= NEAR_LINES + 1;
