import { BoundedMap } from '../boundedMap';
import type { Look } from './examiner';
import { MAX_HANDLES } from './newFolders';

export interface FloodHost {
  trackedPaths(): string[];
  look(look: Look): void;
  sample(path: string, standsFor: number): void;
  /** `folders` were probably made in the flood. */
  ended(unread: number, folders: string[]): void;
}

/** More untracked files than this at once, or than this a second, is no agent's pace. */
const FILES_PER_SECOND = 100;

/** A flood's first batch of events is often short. One longer than this waits to see the next. */
const SMALL_BATCH = 10;
const NEXT_BATCH_MS = 300;

/** How often a flood is checked for its end: well over the 200 ms between VS Code's batches, as a busy machine is late. */
const CHECK_MS = 500;

/** How often a flood is sampled while it lasts. */
const SAMPLE_MS = 2500;

/** Remembers some seconds of a flood in a fixed 64 KB. */
const SEEN_SLOTS = 16_384;

/** Without asking the disk, a name with no extension is the best sign of a folder. */
const HAS_EXTENSION = /[^/]\.[^./]*$/;

/** A leaky bucket. */
class Pace {
  private level = 0;
  private at = 0;

  admits(now: number): boolean {
    this.level = Math.max(0, this.level - (Math.max(0, now - this.at) / 1000) * FILES_PER_SECOND);
    this.at = now;
    const hasRoom = this.level < FILES_PER_SECOND;
    if (hasRoom) this.level++;
    return hasRoom;
  }
}

/** The tally of one flood. */
class Flood {
  readonly folders = new BoundedMap<string, void>(MAX_HANDLES);
  unread = 0;
  unreadAtCheck = 0;
  sampledAt = Date.now();
  /** The next sample, and the number of files that it is to stand for. */
  private nextPath = '';
  private standsFor = 0;

  constructor(
    readonly timer: NodeJS.Timeout,
    readonly trackedPaths: ReadonlySet<string>,
  ) {}

  leaveUnread(path: string, cause: Look['cause']): void {
    const mayBeFolder = !HAS_EXTENSION.test(path);
    if (mayBeFolder && cause === 'create') this.folders.set(path);
    if (!mayBeFolder || this.standsFor === 0) this.nextPath = path;
    this.unread++;
    this.standsFor++;
  }

  sample(host: FloodHost): void {
    if (this.standsFor > 0) host.sample(this.nextPath, this.standsFor);
    this.standsFor = 0;
    this.sampledAt = Date.now();
  }
}

/** Passes on looks at untracked files, and only samples of them when too many change at once. */
export class FloodGuard {
  private readonly seen = new Int32Array(SEEN_SLOTS);
  // A file that comes up again has its own allowance, so a loop that starts in a flood is still read.
  private readonly firstSights = new Pace();
  private readonly secondSights = new Pace();
  /** First sights wait for the end of their batch of events, which may show them to be a flood. */
  private batch: Look[] = [];
  private flood?: Flood;
  private wasSampleCounted = false;

  constructor(private readonly host: FloodHost) {}

  get isFlooding(): boolean {
    return this.flood !== undefined;
  }

  /** Takes a never-seen file of a flood off the caller's hands. Nearly all events of a flood end here. */
  absorbs(path: string, cause: Look['cause']): boolean {
    if (!this.flood || this.flood.trackedPaths.has(path) || !this.isFirstSight(path)) return false;
    this.flood.leaveUnread(path, cause);
    return true;
  }

  offer(look: Look): void {
    if (this.absorbs(look.file.path, look.cause)) return;
    if (!this.isFirstSight(look.file.path)) {
      if (this.secondSights.admits(look.at)) this.host.look(look);
      // It is not sampled: it may be the same write, heard by both watchers.
      else this.begin().unread++;
    } else if (this.firstSights.admits(look.at)) {
      if (this.batch.push(look) === 1) setImmediate(() => this.endBatch());
    } else {
      // Two samples at the start, as one alone proves little, so that a burst is told at once.
      const flood = this.begin();
      for (const part of [this.batch.splice(0, 1), [...this.batch.splice(0), look]]) {
        for (const { file, cause } of part) flood.leaveUnread(file.path, cause);
        flood.sample(this.host);
      }
    }
  }

  /**
   * The writes that a sample proves. It may be a lone edit amid git's files, so it speaks for
   * others only if the sample before it agrees.
   */
  settleSample(standsFor: number, isCounted: boolean): number {
    const writes = this.wasSampleCounted ? standsFor : 1;
    this.wasSampleCounted = isCounted;
    return isCounted ? writes : 0;
  }

  clear(): void {
    clearInterval(this.flood?.timer);
    this.flood = undefined;
    this.batch = [];
  }

  private endBatch(): void {
    const release = (): void => this.batch.splice(0).forEach((look) => this.host.look(look));
    if (this.batch.length <= SMALL_BATCH) release();
    else setTimeout(release, NEXT_BATCH_MS);
  }

  private isFirstSight(path: string): boolean {
    let hash = 0;
    for (let i = 0; i < path.length; i++) hash = Math.imul(hash ^ path.charCodeAt(i), 0x01000193);
    const slot = (hash >>> 8) % SEEN_SLOTS;
    const isFirst = this.seen[slot] !== hash;
    this.seen[slot] = hash;
    return isFirst;
  }

  private begin(): Flood {
    if (this.flood) return this.flood;
    this.wasSampleCounted = false;
    const flood: Flood = new Flood(
      setInterval(() => this.check(flood), CHECK_MS),
      new Set(this.host.trackedPaths()),
    );
    return (this.flood = flood);
  }

  private check(flood: Flood): void {
    const isOver = flood.unread - flood.unreadAtCheck < (FILES_PER_SECOND * CHECK_MS) / 1000;
    flood.unreadAtCheck = flood.unread;
    if (isOver || Date.now() - flood.sampledAt >= SAMPLE_MS) flood.sample(this.host);
    if (!isOver) return;
    clearInterval(flood.timer);
    this.flood = undefined;
    this.host.ended(flood.unread, [...flood.folders.keys()]);
  }
}
