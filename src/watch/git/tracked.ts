import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { readIfThere, readRegularFile, stampOf, statIfThere } from '../disk';
import type { Time } from '../time';
import type { WatchLog } from '../types';
import { HEADER_BYTES, pathCountIn, pathsIn } from './indexFormat';
import type { Repository } from './repository';

/** Some 300,000 files. */
const MAX_INDEX_MEGABYTES = 32;

/** In all repositories together. Each takes eight bytes. */
const MAX_PATHS = 1_000_000;
const MAX_INDEXES = 1000;

/** Enough for the output of a large build. */
const MAX_NEW_FILES = 20_000;

interface Index {
  readonly stamp?: string;
  /** A hash of each path, in rising order. The paths themselves would take ten times the memory. */
  readonly hashes: Float64Array;
  readonly hasWarned: boolean;
  checkedAt: number;
}

/** Knows which files git tracks. An index is read when it is first asked about, and again when it has changed. */
export class TrackedFiles {
  private readonly indexes = new LRUCache<string, Index>({ max: MAX_INDEXES });
  private readonly newFiles = new Set<string>();

  constructor(
    private readonly ignoreCase: boolean,
    private readonly log: Pick<WatchLog, 'warn'>,
    private readonly time: Time,
    private readonly maxPaths = MAX_PATHS,
  ) {}

  /** A new ignored file is most often a build's, and not worth a look. If it appears again, it may be renamed over. */
  putsOff(key: string): boolean {
    if (this.newFiles.size >= MAX_NEW_FILES) this.newFiles.clear();
    return !this.newFiles.has(key) && !!this.newFiles.add(key);
  }

  /** `path` is from the top of the repository. */
  has({ gitDir }: Repository, path: string): boolean {
    const [{ hashes }, hash] = [this.indexOf(gitDir), this.hashOf(path)];
    let [low, high] = [0, hashes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (hashes[middle]! < hash) low = middle + 1;
      else high = middle;
    }
    return hashes[low] === hash;
  }

  private indexOf(gitDir: string): Index {
    const [known, now] = [this.indexes.get(gitDir), this.time.now()];
    if (known && now - known.checkedAt < this.time.pollMs) return known;
    const path = join(gitDir, 'index');
    const stats = statIfThere(path);
    const stamp = stats && stampOf(stats);
    if (known && known.stamp === stamp) return Object.assign(known, { checkedAt: now });

    let [paths, hasWarned] = [[] as string[], known?.hasWarned ?? false];
    try {
      if (stats && stats.size > MAX_INDEX_MEGABYTES * 2 ** 20) throw new Error(`it is over ${MAX_INDEX_MEGABYTES} MB`);
      if (stats && pathCountIn(readIfThere(path, HEADER_BYTES)) > this.roomBesides(gitDir))
        throw new Error(`there are over ${this.maxPaths} tracked paths in all`);
      if (stats) paths = pathsIn(readRegularFile(path, Infinity).bytes);
    } catch (error) {
      const cause = (error as Error).message;
      if (!hasWarned) this.log.warn(`${path} cannot be read (${cause}), so ignore rules apply to tracked files too.`);
      hasWarned = true;
    }
    const hashes = Float64Array.from(paths, (each) => this.hashOf(each)).sort();
    const index = { stamp, hashes, hasWarned, checkedAt: this.time.now() };
    this.indexes.set(gitDir, index);
    return index;
  }

  /** An index that does not fit is refused, as two that pushed each other out would be parsed again and again. */
  private roomBesides(gitDir: string): number {
    for (const other of [...this.indexes.keys()])
      if (other !== gitDir && !statIfThere(other)) this.indexes.delete(other);
    return [...this.indexes].reduce(
      (room, [other, { hashes }]) => room - (other === gitDir ? 0 : hashes.length),
      this.maxPaths,
    );
  }

  /** 53 bits, from two runs of FNV-1a with different multipliers. */
  private hashOf(path: string): number {
    const text = this.ignoreCase ? path.normalize('NFC').toLowerCase() : path;
    let [high, low] = [0x811c9dc5, 0x811c9dc5];
    for (let i = 0; i < text.length; i++) {
      high = Math.imul(high ^ text.charCodeAt(i), 0x85ebca6b);
      low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
    }
    return (high >>> 11) * 2 ** 32 + (low >>> 0);
  }
}
