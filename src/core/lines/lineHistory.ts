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
  /** All of it but its probes landed at or beside earlier edits. */
  readonly onOldGround: boolean;
  /** It changed nothing, or nothing but the space at the ends of lines. */
  readonly changesNoLine: boolean;
  /** It left the file with more lines. */
  readonly grows: boolean;
  /** It left the file with fewer words. */
  readonly shrinks: boolean;
  /** How many writes ago the lines that it tried again were last changed, at most. 0 if it tried none again. */
  readonly retriesAfter: number;
  /** It put back lines that the very write before took out, or took out what that put in. */
  readonly takesBack: boolean;
  /** A hash of what it put in, or else of what it took out. A formatter that undoes edit after edit repeats it. */
  readonly outcome: number;
  /** It changed layout only, as a formatter does. */
  readonly layoutOnly: boolean;
  /** All of it is there to find something out, as prints are. */
  readonly isProbe: boolean;
  /** The index of the first line that it changed. */
  readonly place?: number;
  /** It made a line longer and tried nothing again, as when a list gains an item. */
  readonly extendsLine: boolean;
}

/** Edits this close are at one place. It is the context that a unified diff shows. */
const NEAR_LINES = 3;

/** A spot and its attempts, rounded up. */
const SPOT_BYTES = 1024;

/** Follows the lines of one file from version to version. */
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

  /** Takes an external write. What happened before `since` no longer counts. */
  write(
    lines: Fingerprints | undefined,
    now: Moment,
    since: number,
    file: { mayBeLog: boolean; isThrowAway: boolean },
  ): [Edit?, Change?] {
    // Emptying a file is like deleting it: what matters is how it comes back.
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

  /** Takes a version that is not the agent's, and says how it differs. */
  baseline(lines: Fingerprints | undefined, isByGit: boolean): Change | undefined {
    const change = this.moveTo(lines);
    if (!change) return undefined;
    this.spots = withUntouched(carry(this.spots, change, this.own, isByGit), this.spots, change);
    this.own &&= ownAfter(this.own, change, false);
    return change;
  }

  /** A spot's lines, with those next to it that were last tried in the same write. */
  around(spot: Spot): LineRange {
    const span = this.spots
      .filter((other) => other.attempts.at(-1)!.isTry && latestWrite(other) === latestWrite(spot))
      .sort((a, b) => distance(a, spot) - distance(b, spot))
      .reduce<Span<'words'>>((span, other) => (distance(span, other) > 0 ? span : join(span, other)), spot);
    return toLineRange(linesOf(this.current!, span), this.current!);
  }

  pardon(): void {
    this.spots = pardoned(this.spots);
  }

  /** Falls back to whole-file hashes until two versions can be compared again. */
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
