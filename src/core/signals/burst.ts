import type { FileRef } from '../basics/fileRef';

// A burst is very many writes across the workspace. By default, the 60th write within a minute trips it.

export interface BurstEvent {
  readonly kind: 'burst';
  readonly at: number;
  /** How many writes came in the minute up to `at`. More may have followed. */
  readonly writes: number;
  /** The few files that got nearly all of those writes. The list is empty for a burst of many files. */
  readonly files: readonly FileRef[];
}

/**
 * No alarm has this id and no file has this key, so they can stand for a burst wherever an alarm or a file is meant.
 */
export const [BURST_ID, BURST_KEY] = [0, ''];

const BURST_WINDOW_MS = 60_000;

/** Writes to one file that are this close together share one entry, so that memory is bounded at any rate of writes. */
const BUCKET_MS = 100;

/** Past this many entries, writes are still counted, but which files they went to is no longer noted. */
const MAX_FILES_TRACKED = 1000;

/** A burst has a write every second or faster. A file that is written after a longer pause is no part of it. */
const RUSH_ENDS_AFTER_MS = 1000;

/** A burst is named after its files if no more than three of them got 80% of its writes. */
const FEW = { files: 3, share: 0.8 };

/** A rush is a run of writes with no pause in it. It is used to tell which files took part in a burst. */
interface Rush {
  at: number;
  writes: number;
  /** The keys of the rush's files that `takeFiles` has not yet handed out. */
  readonly files: Set<string>;
  isBurst?: boolean;
}

/** Counts the writes of the last minute, across the workspace. */
export class BurstCounter {
  /** The burst that the status bar shows, and the time of its latest write. */
  going?: { readonly event: BurstEvent; readonly at: number };
  latest?: BurstEvent;
  private buckets: { at: number; writes: number; file?: FileRef }[] = [];
  private writes = 0;
  private rush: Rush = { at: -Infinity, writes: 0, files: new Set() };

  /** Takes writes, and returns the burst if there is one. A burst that goes on gives one new event each minute. */
  add(writes: number, file: FileRef | undefined, now: number, threshold: number): BurstEvent | undefined {
    this.count(writes, this.buckets.length < MAX_FILES_TRACKED ? file : undefined, now);
    if (now - this.rush.at > RUSH_ENDS_AFTER_MS) this.rush = { at: now, writes: 0, files: new Set() };
    const rush = Object.assign(this.rush, { at: now, writes: this.rush.writes + writes });
    if (file && rush.files.size < MAX_FILES_TRACKED) rush.files.add(file.key);
    if (threshold === 0 || this.writes < threshold) return undefined;

    if (!this.latest || now - this.latest.at >= BURST_WINDOW_MS) {
      this.latest = { kind: 'burst', at: now, writes: this.writes, files: this.fewFiles() };
      rush.isBurst = true;
    }
    if ((rush.isBurst ||= rush.writes >= threshold)) this.going = { event: this.latest, at: now };
    return this.latest;
  }

  /** The keys of the files that the burst has written since this was last asked. */
  takeFiles(): string[] {
    const { isBurst, files } = this.rush;
    const keys = isBurst ? [...files] : [];
    if (isBurst) files.clear();
    return keys;
  }

  /** Takes a file's writes out of the count, and ends the burst if it is named after that file. */
  forget(key: string): void {
    this.buckets = this.buckets.filter(({ file }) => file?.key !== key);
    this.writes = this.buckets.reduce((total, { writes }) => total + writes, 0);
    if (this.latest?.files.some((file) => file.key === key)) this.latest = this.going = undefined;
  }

  private count(writes: number, file: FileRef | undefined, now: number): void {
    while (this.buckets[0] && now - this.buckets[0].at > BURST_WINDOW_MS) this.writes -= this.buckets.shift()!.writes;
    const last = this.buckets.at(-1);
    if (last && now - last.at < BUCKET_MS && last.file?.key === file?.key) last.writes += writes;
    else this.buckets.push({ at: now, writes, file });
    this.writes += writes;
  }

  private fewFiles(): FileRef[] {
    const shares = new Map<string, { file: FileRef; share: number }>();
    for (const { file, writes } of this.buckets)
      if (file) shares.set(file.key, { file, share: (shares.get(file.key)?.share ?? 0) + writes / this.writes });
    const most = [...shares.values()].sort((a, b) => b.share - a.share).slice(0, FEW.files);
    let sum = 0;
    const enough = most.findIndex(({ share }) => (sum += share) >= FEW.share) + 1;
    return most.slice(0, enough).map(({ file }) => file);
  }
}
