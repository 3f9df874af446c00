import type { LineRange } from '../files/fileRef';
import { sizeInBytes, type Fingerprints } from '../version';
import { alsoIn, compare, distance, length, toLineRange, type Span } from './compare';
import { attempt, carry, fade, MAX_SPOTS, pardoned, sameInk, type Change, type Moment, type Spot } from './spots';
import { appends, swells } from './swelling';

/** What one write did to the lines of a file. */
export interface Edit {
  /** It added a line that the file neither had nor lately lost. */
  readonly addsNew: boolean;
  /** It put back a line that an earlier write removed. */
  readonly bringsBack: boolean;
  /** All of it landed at or beside earlier edits. */
  readonly onOldGround: boolean;
  /** It changed no line, or it swelled the file. */
  readonly idle: boolean;
  /** It added the lines that it had just added once more, or a copy of most of the file. */
  readonly swells: boolean;
  /** It only added to the end: of a log, or too soon for anything to have been tried. */
  readonly isLogged: boolean;
  /** It left the file with more lines. */
  readonly grows: boolean;
  /** It changed lines that an earlier write had changed. */
  readonly retouches: boolean;
  /** How many writes ago the lines that it tried again were last changed, at most. 0 if it tried none again. */
  readonly retriesAfter: number;
  /** It put back lines that the very write before took out, or took out what that put in. */
  readonly takesBack: boolean;
  /** It changed layout only, as a formatter does. */
  readonly layoutOnly: boolean;
}

/** Edits this close are at one place. It is the context that a unified diff shows. */
const NEAR_LINES = 3;

/** Enough of a write's lines to tell what kind of write it is, at a cost that does not grow with it. */
const SAMPLE_LINES = 256;

/** Removed lines are remembered for this many writes, added blocks for that many. */
const REMOVALS_KEPT = 20;
const BLOCKS_KEPT = 3;

/** The timeline cannot show more places than this for one write. */
const MAX_LANDINGS = 8;

/** A spot, its list of attempts and its share of them, rounded up. */
const SPOT_BYTES = 512;

/** Follows the lines of one file from version to version. */
export class LineHistory {
  spots: readonly Spot[] = [];
  private current?: Fingerprints;
  private removals: { at: number; lines: Int32Array }[] = [];
  private blocks: number[] = [];

  get lineCount(): number | undefined {
    return this.current?.lineCount;
  }

  get sizeInBytes(): number {
    const removed = this.removals.reduce((total, { lines }) => total + lines.byteLength, 0);
    return sizeInBytes(this.current) + removed + this.spots.length * SPOT_BYTES;
  }

  /** Takes an external write. What happened before `since` no longer counts. */
  write(lines: Fingerprints | undefined, now: Moment, since: number, mayBeLog: boolean): [Edit?, Change?] {
    const { write, at } = now;
    // Emptying a file is like deleting it: what matters is how it comes back.
    const change = lines?.text.length === 0 ? undefined : this.moveTo(lines);
    if (!change) return [];
    const { older, newer, hunks } = change;
    const spots = fade(this.spots, write, since);
    this.removals = this.removals.filter((removal) => removal.at >= since).slice(1 - REMOVALS_KEPT);

    const added = hunks.map(({ to }) => to);
    const removed = hunks.map(({ from }) => from);
    const unseen = new Set(sample(newer, added));
    const block = [...unseen].reduce((total, line) => (total + line) | 0, 0);
    for (const i of alsoIn(Int32Array.from(unseen), older.text)) unseen.delete(older.text[i]!);
    const bringsBack = this.removals.filter((removal) => removeKnown(unseen, removal.lines)).length > 0;
    const within = (reach: number, of: readonly Spot[]): boolean =>
      hunks.length <= MAX_SPOTS && removed.every((span) => of.some((spot) => distance(span, spot) <= reach));
    const addedAgain =
      this.blocks.includes(block) && removed.every((span) => length(span) === 0) && within(0, spots.filter(length));

    this.removals.push({ at, lines: Int32Array.from(sample(older, removed)) });
    this.blocks = [block, ...this.blocks].slice(0, BLOCKS_KEPT);
    this.spots = attempt(spots, change, now);
    const retouched = this.spots.filter(({ attempts }) => attempts.length > 1 && attempts.at(-1)!.write === write);
    const retried = retouched.filter(({ attempts }) => attempts.at(-1)!.isTry);
    const isLogged = mayBeLog && appends(older, newer);
    const isSwelling = !isLogged && hunks.length > 0 && (addedAgain || swells(change));
    const edit = {
      addsNew: isLogged || (unseen.size > 0 && !isSwelling),
      bringsBack,
      onOldGround: within(NEAR_LINES, spots),
      grows: newer.text.length > older.text.length,
      retouches: retouched.length > 0,
      retriesAfter: Math.max(0, ...retried.map(({ attempts }) => write - attempts.at(-2)!.write)),
      takesBack: retouched.some(({ attempts }) => attempts.at(-1)!.takesBack),
      layoutOnly: hunks.length > 0 && sameInk(hunks, change),
      idle: hunks.length === 0 || isSwelling,
      swells: isSwelling,
      isLogged,
    };
    return [edit, change];
  }

  /** Takes a version that is not the agent's, and says how it differs. */
  baseline(lines: Fingerprints | undefined): Change | undefined {
    const change = this.moveTo(lines);
    if (change) this.spots = carry(this.spots, change);
    return change;
  }

  pardon(): void {
    this.spots = pardoned(this.spots);
  }

  forgetSpots(except: readonly LineRange[]): void {
    const isKept = (spot: Spot): boolean => except.some((lines) => areNear(lines, toLineRange(spot, this.lineCount!)));
    [this.spots, this.removals, this.blocks] = [this.spots.filter(isKept), [], []];
  }

  /** Falls back to whole-file hashes until two versions can be compared again. */
  clear(): void {
    [this.current, this.spots, this.removals, this.blocks] = [undefined, [], [], []];
  }

  private moveTo(newer: Fingerprints | undefined): Change | undefined {
    const older = this.current;
    const hunks = older && newer && compare(older, newer);
    if (!hunks) this.clear();
    this.current = newer;
    return hunks && { older, newer, hunks };
  }
}

export const areNear = (one: LineRange, other: LineRange): boolean =>
  Math.max(one.first - other.last, other.first - one.last) <= NEAR_LINES + 1;

/** The first lines of the spans that have ink: blank lines and lone brackets prove nothing. */
export function sample({ text, ink }: Fingerprints, spans: readonly Span[]): number[] {
  const lines: number[] = [];
  for (const { start, end } of spans) {
    for (let i = start; i < end && lines.length < SAMPLE_LINES; i++) {
      if (ink[i] !== 0) lines.push(text[i]!);
    }
  }
  return lines;
}

/** Takes `known` out of `lines`, and says whether any was there. */
function removeKnown(lines: Set<number>, known: Int32Array): boolean {
  const size = lines.size;
  for (let i = 0; i < known.length && lines.size > 0; i++) lines.delete(known[i]!);
  return lines.size < size;
}

/** Where the hunks lie; those past the limit are shown as one. */
export function landings({ hunks, newer }: Change): LineRange[] {
  const spans = hunks
    .slice(0, MAX_LANDINGS)
    .map(({ to }, i) => (i < MAX_LANDINGS - 1 ? to : { start: to.start, end: hunks.at(-1)!.to.end }));
  return spans.map((span) => toLineRange(span, newer.lineCount));
}
