import type { Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { MAX_HISTORIES } from '../../core/files/fileTable';
import { statIfThere } from '../disk';
import type { Repository } from '../git/repository';
import type { Context, Reading } from '../types';
import { GitLock, type WorkPeriod } from './gitLock';

// A file is git's if it was made anew while git was at work on the tree. Git is at work from when it takes its lock
// until it fills it, whichever command it runs. It never writes into an old file, and it never renames a new one.
//
// Not every disk shows when a lock was taken. Then git is taken to have been at work for just a moment, unless many
// files have changed at once. docs/watching.md says why the rule leans that way.

/** Each takes one watch on a folder. */
const MAX_REPOSITORIES = 64;

interface LastRead {
  readonly stats: Stats;
  /** The hash of the latest version that did not come from git's index. */
  readonly work?: string;
  /** Git has replaced that version. */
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
    // The watch must not keep a user from renaming the folder of a clone within the workspace.
    const isInTheWay = platform.pinsWatchedFolders && editor.paths.locate(dirname(commonDir)) !== undefined;
    const lock = this.locks.get(gitDir)!;
    if (!lock.isDeaf) lock.listen(isInTheWay ? time.staleMs : undefined);
    return lock;
  }

  /** The rule. `undefined` means that git is still at work, and to ask again later. */
  replaced(path: string, stats: Stats, repository: Repository, isOneOfMany: boolean): boolean | undefined {
    const { time } = this.context;
    const lock = this.lockOf(repository);
    const { periods, hasBirths } = lock;
    const { ctimeMs: changedAt, mtimeMs: filledAt } = stats;
    // A rename moves only the time of change. Long after the write, that is `git mv`, which does bring an old file.
    const isMoved = changedAt - filledAt > time.delayMs;
    // A virus scanner can move that time too, so the sign is not held against a whole checkout.
    if (changedAt > filledAt && !isMoved && !isOneOfMany) return false;

    const madeAt = isMoved ? changedAt : hasBirths ? stats.birthtimeMs : filledAt;
    const covers = ({ from, to, unseenStart }: WorkPeriod): boolean => {
      if (madeAt > to || (!isMoved && filledAt > to)) return false;
      // File times are coarse, so a write just before the lock can bear the lock's own time.
      if (from < madeAt || (from === madeAt && hasBirths)) return true;
      const reachMs = !unseenStart ? 0 : unseenStart === 'long' || isOneOfMany ? time.slackMs : time.quickGitMs;
      return from - reachMs <= madeAt && (isMoved || !this.isOld(path, stats, lock));
    };
    if (periods.some((period) => period.to < Infinity && covers(period))) return true;
    const open = periods.at(-1);
    if (open?.to !== Infinity || !covers(open)) return false;
    // An empty lock may have been left by a crash, so only a checkout of many files is waited out.
    if (isOneOfMany) this.checkoutSince = open.from;
    return this.checkoutSince === open.from || Math.abs(time.wall() - changedAt) < time.staleMs ? undefined : false;
  }

  /** The rule and its one exception. A file's readings must be asked about in order, until each has an answer. */
  wrote(reading: Reading, isOneOfMany: boolean): boolean | undefined {
    const { file, content, repository } = reading;
    if (!content || !repository) return false;
    const { stats, version } = content;
    const isReplaced = this.replaced(file.path, stats, repository, isOneOfMany);
    if (isReplaced === undefined) return undefined;
    const last = this.lastRead.get(file.key);
    this.lastRead.set(file.key, { stats, work: isReplaced ? last?.work : version.sha1, isSetAside: isReplaced });
    // Work from before watching began is not known. Counting one such file does no harm, but many would be a burst.
    const isWork = last !== undefined && (last.work ? last.work === version.sha1 : isOneOfMany);
    return isReplaced || (isWork && this.isPutBack(file.path, stats, last, repository));
  }

  dispose(): void {
    this.locks.clear();
  }

  /**
   * The exception. A pre-commit hook has git set the unstaged work aside, and then puts it back with `git apply`, which
   * takes no lock. An agent that repeats its edit after `git restore` brings the same content back too. The difference
   * is that `git apply` makes the file anew, while the agent writes into it, or renames a temp file over it.
   */
  private isPutBack(path: string, stats: Stats, last: LastRead, repository: Repository): boolean {
    const lock = this.lockOf(repository);
    const { ino, birthtimeMs, ctimeMs, mtimeMs } = stats;
    // After a quick hook, git's version is gone before it can be read.
    const isJustAfterGit = ({ from, to }: WorkPeriod): boolean =>
      from <= ctimeMs && ctimeMs - to <= this.context.time.slackMs;
    if (!last.isSetAside && !lock.periods.some(isJustAfterGit)) return false;
    if (ctimeMs !== mtimeMs || this.isOld(path, stats, lock)) return false;
    // Only a file that was deleted can hand on its inode, so a new birth under the same inode settles it.
    if (lock.hasBirths && ino === last.stats.ino) return birthtimeMs !== last.stats.birthtimeMs;
    // File times can be too coarse to show a rename. Then it is the hook's doing only if there is a hook.
    return statIfThere(join(repository.commonDir, 'hooks', 'pre-commit')) !== undefined;
  }

  /** The file was there well before this write. With no birth times, its folder tells: making a file changes that. */
  private isOld(path: string, stats: Stats, { hasBirths }: GitLock): boolean {
    const madeBy = hasBirths ? stats.birthtimeMs : (statIfThere(dirname(path))?.mtimeMs ?? Infinity);
    return stats.mtimeMs - madeBy > this.context.time.delayMs;
  }
}
