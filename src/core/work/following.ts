import type { FileKind } from './kinds';

// A repeat is evidence of a loop only if no new work came between it and the one before. But a second agent's work
// falls between some of a loop's repeats by chance, and honest work skips a round now and then. So it is the file
// that is excused, for as long as most of its repeats follow new work.

const REPEATS_KEPT = 12;
const MOST = 0.75;

/** Once is chance. */
const MIN_REPEATS = 2;

/** After this many in a row, nothing is held against the file any more. Source is given less benefit of the doubt. */
const ROW_TO_PARDON = { source: 4, data: 2, log: 2 };

/** Save All, or a rename across files, is one save. */
const SAME_SAVE_MS = 250;

/** Running totals of what was done in one working tree. */
export interface Totals {
  /** Writes that were new work. */
  readonly work: number;
  /** Writes that changed the project, as new work or not. A tool's, a log's and a scratch script's do not. */
  readonly changes: number;
  readonly saves: number;
}

/** Counts what is done in one working tree, so that a file can ask what came between two of its writes. */
export class Activity {
  totals: Totals = { work: 0, changes: 0, saves: 0 };
  changedAt = -Infinity;
  private savedAt = -Infinity;

  addChange(at: number, isWork: boolean): void {
    this.changedAt = at;
    const { work, changes, saves } = this.totals;
    this.totals = { work: work + Number(isWork), changes: changes + 1, saves };
  }

  addSave(at: number): void {
    if (Math.abs(at - this.savedAt) > SAME_SAVE_MS) this.totals = { ...this.totals, saves: this.totals.saves + 1 };
    this.savedAt = at;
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
    const { work, changes, saves } = this.marked ?? totals;
    return { work: totals.work - work, changes: totals.changes - changes, saves: totals.saves - saves };
  }

  mark(): void {
    this.marked = this.activity.totals;
  }

  take(isRepeat: boolean, followsWork: boolean): void {
    if (isRepeat) this.repeats = [...this.repeats, followsWork].slice(-REPEATS_KEPT);
    else if (this.repeats.length === 0) this.headStart = Number(followsWork);
  }
}
