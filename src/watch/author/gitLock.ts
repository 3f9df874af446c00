import { watch, type FSWatcher, type Stats } from 'node:fs';
import { basename, join } from 'node:path';
import { stampOf, statIfThere } from '../disk';
import type { Context } from '../types';

/** A rebase takes the lock a few times for each commit, and a write is judged within seconds. */
const MAX_PERIODS = 1000;

/** A time in which git was at work on the tree. Both ends are times of day, to be compared with those of files. */
export interface WorkPeriod {
  readonly from: number;
  /** `Infinity` while git is still at it. */
  readonly to: number;
  /** Set if its start was not seen, to how much earlier than `from` that may have been. */
  readonly unseenStart?: 'brief' | 'long';
}

/** What the repository's folder held at one look. */
type Sight = Partial<Record<'lock' | 'index' | 'folder', Stats>>;

/**
 * Knows when git was at work on one repository's tree. Git makes an empty `index.lock`, replaces the files, fills the
 * lock, and renames it to `index`. So a period runs from the empty lock's time to the index's modification time. The
 * next command overwrites that record, which is why the folder is watched, and not only looked at afterwards.
 */
export class GitLock {
  /** Set once the repository has gone, or cannot be watched. */
  isDeaf = false;
  /** Whether this disk has been seen to give true birth times. */
  hasBirths = false;
  private readonly ended: WorkPeriod[] = [];
  private openSince?: number;
  private index?: Stats;
  private filledAt?: number;
  private lastHeard?: string;
  /** A stash restores untracked files under an index of its own, which is as good as a lock. */
  private scratchIndex?: string;
  private watcher?: FSWatcher;
  private idleTimer?: NodeJS.Timeout;

  constructor(
    private readonly gitDir: string,
    private readonly context: Pick<Context, 'time' | 'platform'>,
  ) {
    this.listen();
    // What git did just before anyone listened, such as a clone, may be the very reason for listening now.
    const [{ time }, { birthtimeMs = 0, mtimeMs = 0 } = {}] = [context, this.index];
    const bornAt = time.wall() - birthtimeMs < time.longestMs ? birthtimeMs : Infinity;
    this.add({ from: Math.min(bornAt, time.wall() - time.overdueMs), to: mtimeMs });
  }

  /** An open period that is very old was left by a crash. */
  get periods(): readonly WorkPeriod[] {
    if (this.openSince !== undefined) this.look();
    const { openSince: from = Infinity, context } = this;
    const isOpen = Math.abs(context.time.wall() - from) < context.time.longestMs;
    return isOpen ? [...this.ended, { from, to: Infinity }] : this.ended;
  }

  /** Watches the folder, for good or until it has not been asked to for `idleMs`. */
  listen(idleMs?: number): void {
    clearTimeout(this.idleTimer);
    if (idleMs) this.idleTimer = setTimeout(() => this.stopListening(), idleMs);
    if (this.watcher) return;
    try {
      this.watcher = watch(
        this.gitDir,
        { persistent: false },
        this.context.time.guarded((event, name) => event === 'rename' && this.hear(name ?? '')),
      );
      this.watcher.on('error', () => this.dispose());
    } catch {
      this.isDeaf = true;
    }
    this.look();
  }

  dispose(): void {
    this.isDeaf = true;
    this.stopListening();
  }

  /** Takes the name of a file that came or went. */
  hear(name: string): void {
    // A folder that is deleted reports its own name. Windows reports its whole path, until the watcher is closed.
    if (name.split(/[/\\]/).includes(basename(this.gitDir)) && !this.stat('HEAD')) this.dispose();
    if (!name.startsWith('index')) return;
    if (name.startsWith('index.stash.')) this.scratchIndex = name.replace(/\.lock$/, '');
    this.look();
    if (name === 'index.lock') return;
    // A whole command went by unseen if this event finds the same index as the last, or is for a stash's or a hook's own.
    const stamp = this.index && stampOf(this.index);
    const wasMissed = name !== 'index' || (this.context.platform.hasExactEvents && stamp === this.lastHeard);
    const at = wasMissed ? this.stat(name === 'index' ? name : '')?.mtimeMs : undefined;
    if (at) this.add({ from: at, to: at, unseenStart: 'long' });
    if (name === 'index') this.lastHeard = stamp;
  }

  private stopListening(): void {
    clearTimeout(this.idleTimer);
    this.watcher?.close();
    this.watcher = undefined;
  }

  private look(): void {
    // Git goes on meanwhile. In this order, a lock that is seen gone has left its mark on the other two.
    const [lock, index, folder] = ['index.lock', 'index', ''].map((name) => this.stat(name));
    this.learnOfBirths({ index, folder });
    const filled = lock?.size ? lock : index;
    const endedSince = this.followEmptyLock({ lock, folder }, filled);
    if (filled && filled.mtimeMs !== this.filledAt) this.addFilled(filled, endedSince);
  }

  /**
   * A true birth lies after the last index was filled. NTFS hands a file's birth time on to its successor, and other
   * disks give none. Some give the time of the last change, and then even the folder seems newly born.
   */
  private learnOfBirths({ index, folder }: Sight): void {
    const before = this.index;
    this.index = index;
    if (!folder || !index || !before || index.mtimeMs <= before.mtimeMs) return;
    const isNewBirth = index.birthtimeMs >= before.mtimeMs && index.birthtimeMs > before.birthtimeMs;
    this.hasBirths = isNewBirth && folder.birthtimeMs < folder.mtimeMs;
  }

  /** Notes whether git is at work now. If the period that was open has ended, adds it and returns its start. */
  private followEmptyLock({ lock, folder }: Sight, filled: Stats | undefined): number | undefined {
    // A commit keeps its filled lock while its hooks run. Git commands in those hooks lock the lock.
    const [scratch, inHook] = [this.scratchIndex && this.stat(this.scratchIndex), this.stat('index.lock.lock')];
    const takenAt = [lock, inHook].find((each) => each?.size === 0)?.mtimeMs;
    const from = this.openSince;
    this.openSince = takenAt ?? (scratch ? (from ?? scratch.mtimeMs) : undefined);
    if (from === undefined || from === this.openSince) return undefined;
    // A lock that git gave up without a new index leaves only the folder's time behind. One that is being filled looks
    // newly taken for an instant, as a write moves a file's time before its size.
    const to = filled && filled.mtimeMs >= from ? filled.mtimeMs : Math.max(folder?.mtimeMs ?? 0, takenAt ?? 0);
    this.add({ from, to });
    return from;
  }

  /** Adds the period that a new index shows. It began at the index's birth, or when its lock was seen empty. */
  private addFilled({ birthtimeMs, mtimeMs }: Stats, seenEmptyAt = Infinity): void {
    const from = this.hasBirths ? birthtimeMs : seenEmptyAt < mtimeMs ? seenEmptyAt : undefined;
    const isSure = from !== undefined && this.context.platform.hasExactEvents;
    this.add({ from: from ?? mtimeMs, to: (this.filledAt = mtimeMs), unseenStart: isSure ? undefined : 'brief' });
  }

  private stat(name: string): Stats | undefined {
    return statIfThere(join(this.gitDir, name));
  }

  private add(period: WorkPeriod): void {
    if (period.from <= period.to && this.ended.push(period) > MAX_PERIODS) this.ended.shift();
  }
}
