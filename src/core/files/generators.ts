import type { FileHistory } from './fileHistory';

/** A generator writes each file within this time of the one before. */
const SAME_RUN_MS = 1000;

/** The edit that sets a generator off comes at least this long before its first file. */
const START_UP_MS = 100;

/** An agent's patch leaves out the files that it does not change. A generator writes them all again. */
const MIN_UNCHANGED = 2;

/** This many are enough to tell what kind of run it is. */
const MAX_FILES_IN_RUN = 200;

/** Finds runs in which several files are rewritten at once, some of them unchanged, and marks those files. */
export class GeneratorFinder {
  private run: { history: FileHistory; mtimeMs: number; isUnchanged: boolean }[] = [];

  /**
   * A run is known only after its first files have been judged, and no write is ever taken back. So the mark
   * excuses a file's next write, which renews the mark only if it is part of such a run again.
   */
  add(history: FileHistory, mtimeMs: number, isUnchanged: boolean): void {
    const isNext = Math.abs(mtimeMs - (this.run.at(-1)?.mtimeMs ?? Infinity)) <= SAME_RUN_MS;
    if (!isNext || this.run.some((write) => write.history === history)) this.run = [];
    if (this.run.push({ history, mtimeMs, isUnchanged }) > MAX_FILES_IN_RUN) this.run.shift();
    history.isGenerated = false;

    const [first, second] = this.run;
    const isTrigger = !first!.isUnchanged && second && second.mtimeMs - first!.mtimeMs > START_UP_MS;
    const written = this.run.slice(Number(isTrigger));
    if (written.filter((write) => write.isUnchanged).length < MIN_UNCHANGED) return;
    for (const write of written) write.history.isGenerated = true;
  }
}
