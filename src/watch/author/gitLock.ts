import { watch, type FSWatcher, type Stats } from 'node:fs';
import { basename, join } from 'node:path';
import { stampOf, statIfThere } from '../disk';
import type { Context } from '../types';

/**
 * A rebase takes the lock a few times for each commit. This many periods reach back far enough, as a write is judged
 * within seconds.
 */
const MAX_PERIODS = 1000;

/**
 * A period in which git was at work on the tree. Both ends are times of day, so they can be compared with the times of
 * files.
 */
export interface WorkPeriod {
  readonly from: number;
  /** This is `Infinity` while git is still at work. */
  readonly to: number;
  /**
   * Set if the start of the period was not seen. It says whether git may have begun a `brief` or a `long` time before
   * `from`.
   */
  readonly unseenStart?: 'brief' | 'long';
}

/** The lock, the index and the `.git` folder itself, as they were at one look. */
type Sight = Partial<Record<'lock' | 'index' | 'folder', Stats>>;

/**
 * Knows when git was at work on one repository's tree. Git makes an empty `index.lock`, replaces the files, fills the
 * lock, and renames it to `index`. So a period runs from the empty lock's time to the index's modification time. The
 * next command overwrites that record, which is why the folder is watched, and not only looked at afterwards.
 */
export class GitLock {
  /** Set once the repository has gone, or cannot be watched. */
  isDeaf = false;
  /** Whether this disk has been seen to record when each file was created, which Node calls its birth time. */
  hasBirths = false;
  private readonly ended: WorkPeriod[] = [];
  private openSince?: number;
  private index?: Stats;
  private filledAt?: number;
  private lastHeard?: string;
  /**
   * `git stash pop` restores untracked files with a temporary index of this name. While that exists, git is at work.
   */
  private scratchIndex?: string;
  private watcher?: FSWatcher;
  private idleTimer?: NodeJS.Timeout;

  constructor(
    private readonly gitDir: string,
    private readonly context: Pick<Context, 'time' | 'platform'>,
  ) {
    this.listen();
    // The watch may begin because of what git has just done, such as a clone. So the time before it counts as a period
    // too.
    const [{ time }, { birthtimeMs = 0, mtimeMs = 0 } = {}] = [context, this.index];
    const bornAt = time.wall() - birthtimeMs < time.longestMs ? birthtimeMs : Infinity;
    this.add({ from: Math.min(bornAt, time.wall() - time.overdueMs), to: mtimeMs });
  }

  /**
   * The periods so far, with the one that is still open last. A lock that is over a minute old was left by a crash, and
   * is left out.
   */
  get periods(): readonly WorkPeriod[] {
    if (this.openSince !== undefined) this.look();
    const { openSince: from = Infinity, context } = this;
    const isOpen = Math.abs(context.time.wall() - from) < context.time.longestMs;
    return isOpen ? [...this.ended, { from, to: Infinity }] : this.ended;
  }

  /** Watches the `.git` folder. With `idleMs`, the watch ends unless this is called again within that time. */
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

  /** Takes the name of a file that has appeared in the `.git` folder, or has left it. */
  hear(name: string): void {
    // A folder that is deleted reports its own name. Windows reports its whole path, until the watcher is closed.
    if (name.split(/[/\\]/).includes(basename(this.gitDir)) && !this.stat('HEAD')) this.dispose();
    if (!name.startsWith('index')) return;
    if (name.startsWith('index.stash.')) this.scratchIndex = name.replace(/\.lock$/, '');
    this.look();
    if (name === 'index.lock') return;
    // A whole command may have gone by unseen. That shows as a second event for the same index, or as an event for the
    // temporary index of a stash or a hook.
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
    // Git goes on while these three are looked at. The lock comes first, so that if it is gone, the index and the
    // folder already show what git did.
    const [lock, index, folder] = ['index.lock', 'index', ''].map((name) => this.stat(name));
    this.learnOfBirths({ index, folder });
    const filled = lock?.size ? lock : index;
    const endedSince = this.followEmptyLock({ lock, folder }, filled);
    if (filled && filled.mtimeMs !== this.filledAt) this.addFilled(filled, endedSince);
  }

  /**
   * Finds out whether the disk records true creation times. If it does, each new index was created after the last one
   * was written. NTFS hands the old index's creation time on to the new one. Some disks give none, and some give the
   * time of the last change, so that even the folder seems new.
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
    // A commit keeps its lock, already filled, while its hooks run. Git commands inside those hooks take
    // `index.lock.lock` instead.
    const [scratch, inHook] = [this.scratchIndex && this.stat(this.scratchIndex), this.stat('index.lock.lock')];
    const takenAt = [lock, inHook].find((each) => each?.size === 0)?.mtimeMs;
    const from = this.openSince;
    this.openSince = takenAt ?? (scratch ? (from ?? scratch.mtimeMs) : undefined);
    if (from === undefined || from === this.openSince) return undefined;
    // If git removed the lock without writing a new index, only the folder's time shows when. And a lock that is just
    // being filled looks newly taken for an instant, because a write changes a file's time before its size.
    const to = filled && filled.mtimeMs >= from ? filled.mtimeMs : Math.max(folder?.mtimeMs ?? 0, takenAt ?? 0);
    this.add({ from, to });
    return from;
  }

  /**
   * Adds the period that a new index shows. It began when that index was created, or else when its lock was seen empty.
   */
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
