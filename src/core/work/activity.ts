/** Save All, or a rename across files, is one save. */
const SAME_SAVE_MS = 250;

/** Running totals of what was done in one working tree. */
export interface Totals {
  /** Writes that were new work. */
  readonly work: number;
  /** Writes and saves that changed anything, but for a tool's. */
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
    const { work, changes, saves } = this.totals;
    this.totals = { work, changes: changes + 1, saves: saves + Number(Math.abs(at - this.savedAt) > SAME_SAVE_MS) };
    this.savedAt = at;
  }
}
