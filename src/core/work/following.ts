import type { FileRef } from '../files/fileRef';
import { isScratch, kindOf, type FileKind } from './kinds';

// A repeat is evidence of a loop only if no new work came between it and the one before. But a second agent's work
// falls between some of a loop's repeats by chance, and honest work skips a round now and then. So it is the file
// that is excused, for as long as most of its repeats follow new work.

const REPEATS_KEPT = 12;
const MOST = 0.75;

/** Once is chance. */
const MIN_REPEATS = 2;

/** After this many in a row, nothing is held against the file any more. Source needs more of them. */
const ROW_TO_PARDON = { source: 4, data: 2, log: 2 };

/** Save All, or a rename across files, is one save. A generator writes its files no further apart than this. */
const SAME_MS = { saves: 250, runs: 1000 };

/** A generator that watches its sources has answered a change within this time. */
const GENERATOR_MS = 3000;

/** Running totals of what was done in one working tree. */
export interface Totals {
  /** Writes that were new work. */
  readonly work: number;
  /** Writes that changed the project, as new work or not. A tool's, a log's and a scratch script's do not. */
  readonly changes: number;
  /** Whatever can set off a generator: anyone's write or delete of a file that is no log and no scratch script. */
  readonly touches: number;
  readonly saves: number;
  /** How often a generator has run, going by the times that it writes. */
  readonly runs: number;
}

/** Counts what is done in one working tree, so that a file can ask what came between two of its writes. */
export class Activity {
  totals: Totals = { work: 0, changes: 0, touches: 0, saves: 0, runs: 0 };
  readonly latestAt = { changes: -Infinity, touches: -Infinity, saves: -Infinity, runs: -Infinity };

  addChange(at: number, isWork: boolean): void {
    this.latestAt.changes = at;
    this.totals = { ...this.totals, work: this.totals.work + Number(isWork), changes: this.totals.changes + 1 };
  }

  touch(file: FileRef, at: number, isNew = false): void {
    if (kindOf(file) === 'log' || isScratch(file, isNew)) return;
    this.latestAt.touches = at;
    this.totals = { ...this.totals, touches: this.totals.touches + 1 };
  }

  add(kind: 'saves' | 'runs', at: number): void {
    if (Math.abs(at - this.latestAt[kind]) > SAME_MS[kind])
      this.totals = { ...this.totals, [kind]: this.totals[kind] + 1 };
    this.latestAt[kind] = at;
  }
}

/** Knows what came between the writes of one file. */
export class Following {
  /** The working tree's totals after the file's latest write. */
  private marked?: Totals;
  /** For each of the latest repeats, whether it followed new work. */
  private repeats: readonly boolean[] = [];
  /** The write that first made a version may have followed work too, though it was no repeat yet. */
  private headStart = 0;

  constructor(readonly activity: Activity) {}

  get isFollower(): boolean {
    const [following, all] = [this.repeats.filter(Boolean).length, this.repeats.length];
    return all > 0 && following + this.headStart >= Math.max(MIN_REPEATS, MOST * (all + this.headStart));
  }

  isPardoned(kind: FileKind): boolean {
    return this.repeats.length - 1 - this.repeats.lastIndexOf(false) >= ROW_TO_PARDON[kind];
  }

  /** What has been done in other files since. */
  get since(): Totals {
    const { totals } = this.activity;
    const since = (kind: keyof Totals): number => totals[kind] - (this.marked ?? totals)[kind];
    return {
      work: since('work'),
      changes: since('changes'),
      touches: since('touches'),
      saves: since('saves'),
      runs: since('runs'),
    };
  }

  /** Whether a write that changes nothing has a cause: a run saves its output again after any change, or a new time. */
  isSavedAgain(at: number, gapMs: number): boolean {
    const { changes, saves, runs } = this.since;
    const isInRun = [at, at - gapMs].some((time) => Math.abs(time - this.activity.latestAt.runs) <= SAME_MS.runs);
    return changes > 0 || saves === 1 || (runs === 1 && isInRun);
  }

  isJustAfterChange(at: number): boolean {
    const isOthers = !this.marked || this.since.touches > 0;
    return isOthers && at - this.activity.latestAt.touches <= GENERATOR_MS;
  }

  mark(): void {
    this.marked = this.activity.totals;
  }

  take(isRepeat: boolean, followsWork: boolean): void {
    if (isRepeat) this.repeats = [...this.repeats, followsWork].slice(-REPEATS_KEPT);
    else if (this.repeats.length === 0) this.headStart = Number(followsWork);
  }
}
