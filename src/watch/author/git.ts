import type { Stats } from 'node:fs';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { MAX_TRACKED_FILES } from '../../core/files/fileTable';
import { bornAt, statIfThere } from '../disk';
import type { Repository } from '../git/repository';
import type { Time } from '../time';
import type { Reading } from '../types';
import { GitLock } from './gitLock';

/** Each takes one watch on a folder. */
const MAX_REPOSITORIES = 64;

interface LastRead {
  readonly stats: Stats;
  /** The hash of the latest version that did not come from git's index. */
  readonly work?: string;
  /** Git has replaced that version. */
  readonly isSetAside: boolean;
}

/** Tells git's writes from all others, whichever command made them. */
export class Git {
  private readonly locks = new LRUCache<string, GitLock>({ max: MAX_REPOSITORIES, dispose: (lock) => lock.dispose() });
  private readonly lastRead = new LRUCache<string, LastRead>({ max: MAX_TRACKED_FILES });

  constructor(private readonly time: Time) {}

  /** Starts watching the repository's lock, unless that is watched already. */
  lockOf({ gitDir }: Repository): GitLock {
    const known = this.locks.get(gitDir);
    const lock = known && !known.isDeaf ? known : new GitLock(gitDir, this.time);
    this.locks.set(gitDir, lock);
    return lock;
  }

  /** The rule: a file is git's if it was replaced while git held its lock. `undefined` means to ask again later. */
  replaced(stats: Stats, repository: Repository, isOneOfMany: boolean): boolean | undefined {
    // Git makes each file anew, so the lock must cover the file's birth too. Only `git mv` brings an old file.
    const isMoved = stats.ctimeMs - stats.mtimeMs > this.time.delayMs;
    const since = isMoved ? stats.ctimeMs : (bornAt(stats) ?? stats.ctimeMs);
    // A busy machine can stall git between making a file and filling it, but a write in place is more likely.
    const needsProof = this.isFilledLate(stats);
    const wasHeld = this.lockOf(repository).wasHeldThroughout(since, stats.ctimeMs, needsProof);
    // A commit can hold the lock for minutes while its hooks run, so only a checkout of many files is waited out.
    const mayWait = isOneOfMany || Math.abs(this.time.wall() - stats.ctimeMs) < this.time.staleMs;
    return mayWait ? wasHeld : wasHeld === true;
  }

  /** The rule and its one exception. A file's readings must be asked about in order, until each has an answer. */
  wrote({ file, content, repository }: Reading, isOneOfMany: boolean): boolean | undefined {
    if (!content || !repository) return false;
    const { stats, version } = content;
    const isReplaced = this.replaced(stats, repository, isOneOfMany);
    if (isReplaced === undefined) return undefined;
    const last = this.lastRead.get(file.key);
    this.lastRead.set(file.key, { stats, work: isReplaced ? last?.work : version.sha1, isSetAside: isReplaced });
    return isReplaced || (last !== undefined && this.isPutBack(stats, version.sha1, last, repository));
  }

  dispose(): void {
    this.locks.clear();
  }

  /**
   * `git apply` takes no lock, and a pre-commit hook uses it to put back the work that it had git set aside. It makes
   * a new file under the old name. An agent that repeats its edit writes in place, or renames a temp file.
   */
  private isPutBack(stats: Stats, sha1: string, last: LastRead, repository: Repository): boolean {
    const hasSameInode = stats.ino === last.stats.ino;
    const isNewFile = !(hasSameInode && stats.birthtimeMs === last.stats.birthtimeMs) && !this.isFilledLate(stats);
    if (!isNewFile || stats.ctimeMs !== stats.mtimeMs || sha1 !== (last.work ?? sha1)) return false;
    // After a quick hook, the version in between is gone before it can be read.
    const wasSetAside =
      last.isSetAside || this.lockOf(repository).wasHeld(stats.ctimeMs - this.time.slackMs, stats.ctimeMs) === true;
    // A coarse clock can hide a rename. A reused inode rules one out, and a hook makes one the less likely cause.
    return (
      wasSetAside && (hasSameInode || statIfThere(join(repository.commonDir, 'hooks', 'pre-commit')) !== undefined)
    );
  }

  /** The file was written to well after it was made, as by a write in place. */
  private isFilledLate(stats: Stats): boolean {
    return stats.ctimeMs === stats.mtimeMs && stats.mtimeMs - (bornAt(stats) ?? Infinity) > this.time.delayMs;
  }
}
