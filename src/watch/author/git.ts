import type { Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { MAX_HISTORIES } from '../../core/files/fileTable';
import { statIfThere } from '../disk';
import type { Repository } from '../git/repository';
import type { Context, Reading } from '../types';
import { GitLock, type WorkPeriod } from './gitLock';

// Git made a file if the file was created anew while git was at work on the tree. Whichever command it runs, git is at
// work from when it creates `.git/index.lock` until it writes the new index into that lock. Git always deletes a file
// and creates it again. It never writes into the old file, and never renames a temporary one over it, as agents do.
//
// Not every disk shows when the lock was created. Git is then taken to have been at work for just a moment before the
// index was written, or for longer if many files changed at once. That can lose an agent's write, which only delays a
// warning. The opposite mistake, a checkout that is taken for an agent's, would raise a false alarm.

/** Each repository needs one watch on a folder, so their number is bounded. */
const MAX_REPOSITORIES = 64;

interface LastRead {
  readonly stats: Stats;
  /** The hash of the file's latest version that git did not write. */
  readonly work?: string;
  /** Git has since replaced that version. */
  readonly isSetAside: boolean;
}

/** Tells git's writes from all others. */
export class Git {
  private readonly locks = new LRUCache<string, GitLock>({ max: MAX_REPOSITORIES, dispose: (lock) => lock.dispose() });
  private readonly lastRead = new LRUCache<string, LastRead>({ max: MAX_HISTORIES });
  private checkoutSince?: number;

  constructor(private readonly context: Pick<Context, 'time' | 'platform' | 'editor'>) {}

  /** Starts watching the repository's lock, unless that is watched already. */
  lockOf({ gitDir, commonDir }: Repository): GitLock {
    const { time, platform, editor } = this.context;
    if (this.locks.get(gitDir)?.isDeaf !== false) this.locks.set(gitDir, new GitLock(gitDir, this.context));
    // On Windows, a watch on `.git` keeps the folder around it from being renamed. So a clone inside the workspace is
    // watched only for a few seconds after each write.
    const isInTheWay = platform.pinsWatchedFolders && editor.paths.locate(dirname(commonDir)) !== undefined;
    const lock = this.locks.get(gitDir)!;
    if (!lock.isDeaf) lock.listen(isInTheWay ? time.staleMs : undefined);
    return lock;
  }

  /** Whether git made this file, by the rule above. `undefined` means that git is still at work, so ask again later. */
  replaced(path: string, stats: Stats, repository: Repository, isOneOfMany: boolean): boolean | undefined {
    const { time } = this.context;
    const lock = this.lockOf(repository);
    const { periods, hasBirths } = lock;
    const { ctimeMs: changedAt, mtimeMs: filledAt } = stats;
    // A rename changes a file's ctime and not its mtime. If the two are far apart, an old file was moved, as `git mv`
    // does.
    const isMoved = changedAt - filledAt > time.delayMs;
    // If they are just apart, a temporary file was renamed, which git never does. A virus scanner can cause that too,
    // so it is not held against a checkout of many files.
    if (changedAt > filledAt && !isMoved && !isOneOfMany) return false;

    const madeAt = isMoved ? changedAt : hasBirths ? stats.birthtimeMs : filledAt;
    const covers = ({ from, to, unseenStart }: WorkPeriod): boolean => {
      if (madeAt > to || (!isMoved && filledAt > to)) return false;
      // File times are coarse, so a write just before the lock can have the same time as the lock. A tie counts only if
      // the disk records when files were created.
      if (from < madeAt || (from === madeAt && hasBirths)) return true;
      const reachMs = !unseenStart ? 0 : unseenStart === 'long' || isOneOfMany ? time.slackMs : time.quickGitMs;
      return from - reachMs <= madeAt && (isMoved || !this.isOld(path, stats, lock));
    };
    if (periods.some((period) => period.to < Infinity && covers(period))) return true;
    const open = periods.at(-1);
    if (open?.to !== Infinity || !covers(open)) return false;
    // An empty lock may have been left by a crash. So a single file waits for it only a few seconds, while a checkout
    // of many files waits to the end.
    if (isOneOfMany) this.checkoutSince = open.from;
    return this.checkoutSince === open.from || Math.abs(time.wall() - changedAt) < time.staleMs ? undefined : false;
  }

  /**
   * Whether git wrote this, by the rule above or by `isPutBack`. A file's readings must be asked about in order, each
   * until it has an answer.
   */
  wrote(reading: Reading, isOneOfMany: boolean): boolean | undefined {
    const { file, content, repository } = reading;
    if (!content || !repository) return false;
    const { stats, version } = content;
    const isReplaced = this.replaced(file.path, stats, repository, isOneOfMany);
    if (isReplaced === undefined) return undefined;
    const last = this.lastRead.get(file.key);
    this.lastRead.set(file.key, { stats, work: isReplaced ? last?.work : version.sha1, isSetAside: isReplaced });
    // What the file held before ThrashWatch started is not known, so it cannot be recognised when it is put back.
    // Counting one such file does no harm, but many would make a burst, so those are given to git.
    const isWork = last !== undefined && (last.work ? last.work === version.sha1 : isOneOfMany);
    return isReplaced || (isWork && this.isPutBack(file.path, stats, last, repository));
  }

  dispose(): void {
    this.locks.clear();
  }

  /**
   * The one case in which git writes without its lock. A pre-commit hook may have git set the unstaged work aside, and
   * then put it back with `git apply`. An agent that repeats its edit after `git restore` brings the same content back
   * too. The difference is that `git apply` creates the file anew, while an agent writes into it or renames a temporary
   * file over it.
   */
  private isPutBack(path: string, stats: Stats, last: LastRead, repository: Repository): boolean {
    const lock = this.lockOf(repository);
    const { ino, birthtimeMs, ctimeMs, mtimeMs } = stats;
    // After a quick hook, the version that git wrote is gone before it can be read. Then it is enough that git was at
    // work just before.
    const isJustAfterGit = ({ from, to }: WorkPeriod): boolean =>
      from <= ctimeMs && ctimeMs - to <= this.context.time.slackMs;
    if (!last.isSetAside && !lock.periods.some(isJustAfterGit)) return false;
    if (ctimeMs !== mtimeMs || this.isOld(path, stats, lock)) return false;
    // A file can get its old inode again only if it was deleted first. So the same inode with a new creation time
    // proves that it was created anew.
    if (lock.hasBirths && ino === last.stats.ino) return birthtimeMs !== last.stats.birthtimeMs;
    // File times can be too coarse to show a rename. In doubt, the write is the hook's only if the repository has such
    // a hook.
    return statIfThere(join(repository.commonDir, 'hooks', 'pre-commit')) !== undefined;
  }

  /**
   * Whether the file existed well before this write. On a disk with no creation times its folder shows that, because
   * creating a file changes the folder's time.
   */
  private isOld(path: string, stats: Stats, { hasBirths }: GitLock): boolean {
    const madeBy = hasBirths ? stats.birthtimeMs : (statIfThere(dirname(path))?.mtimeMs ?? Infinity);
    return stats.mtimeMs - madeBy > this.context.time.delayMs;
  }
}
