import type { FileRef } from '../basics/fileRef';
import { isScratch, kindOf } from './kinds';

// Whether a write is a sign of a loop depends on what else was done since the file's last write. A lock file that is
// rewritten after each new module is fine. The same rewrites with nothing else going on are a loop.

/** Saves within 250 ms count as one, as for Save All. Writes of a generator within a second count as one run. */
export const SAME_MS = { saves: 250, runs: 1000 };

/** Running totals of what was done in one working tree. */
export interface Totals {
  /** How many writes were new work. `files/newWork.ts` says what that is. */
  readonly work: number;
  /**
   * How many writes changed the project, whether as new work or not. Writes by tools, and to logs and scratch scripts,
   * are left out.
   */
  readonly changes: number;
  /**
   * How many things happened that can set off a generator: any write or delete, except of a log or a scratch script.
   */
  readonly touches: number;
  /** How often the user saved. */
  readonly saves: number;
  /** How often a generator has run. A run shows as a write in which only a time of day changes. */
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

/** Tells one file what has been done in the other files of its working tree since its own last write. */
export class Bookmark {
  private marked?: Totals;

  constructor(readonly activity: Activity) {}

  /** Whether the file has been written at all. */
  get isSet(): boolean {
    return this.marked !== undefined;
  }

  set(): void {
    this.marked = this.activity.totals;
  }

  since(kind: keyof Totals): number {
    const { totals } = this.activity;
    return totals[kind] - (this.marked ?? totals)[kind];
  }
}
