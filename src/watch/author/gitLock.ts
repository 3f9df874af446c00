import { watch, type FSWatcher, type Stats } from 'node:fs';
import { basename, join } from 'node:path';
import { stampOf, statIfThere } from '../disk';
import type { Context } from '../types';

/** A rebase takes the lock a few times for each commit, and a write is judged within seconds. */
const MAX_SPELLS = 1000;

/** A time in which git was at work on the tree. Both ends are times of day, to be compared with those of files. */
export interface Spell {
  readonly from: number;
  /** `Infinity` while git is still at it. */
  readonly to: number;
  /** Git may have been at work for this long before `from` too, unseen. */
  readonly doubt?: 'brief' | 'long';
}

/**
 * Knows when git was at work on one repository's tree. Git makes an empty `index.lock`, replaces the files, fills the
 * lock, and renames it to `index`. So a spell runs from the empty lock's time to the index's modification time. The
 * next command overwrites that record, which is why the folder is watched, and not only looked at afterwards.
 */
export class GitLock {
  /** Set once the repository has gone, or cannot be watched. */
  isDeaf = false;
  /** Whether this disk has been seen to give true birth times. */
  hasBirths = false;
  private readonly ended: Spell[] = [];
  private openSince?: number;
  private index?: Stats;
  private filledAt?: number;
  private lastHeard?: string;
  /** A stash restores untracked files under an index of its own, which is as good as a lock. */
  private scratchIndex?: string;
  private readonly watcher?: FSWatcher;

  constructor(
    private readonly gitDir: string,
    private readonly context: Pick<Context, 'time' | 'platform'>,
  ) {
    try {
      this.watcher = watch(gitDir, { persistent: false }, (event, name) => event === 'rename' && this.hear(name ?? ''));
      this.watcher.on('error', () => this.dispose());
    } catch {
      this.isDeaf = true;
    }
    this.look();
    // What git did just before anyone listened, such as a clone, may be the very reason for listening now.
    const [{ time }, { birthtimeMs = 0, mtimeMs = 0 } = {}] = [context, this.index];
    const bornAt = time.wall() - birthtimeMs < time.longestMs ? birthtimeMs : Infinity;
    this.add({ from: Math.min(bornAt, time.wall() - time.overdueMs), to: mtimeMs });
  }

  /** An open spell that is very old was left by a crash. */
  get spells(): readonly Spell[] {
    if (this.openSince !== undefined) this.look();
    const { openSince: from = Infinity, context } = this;
    const isOpen = Math.abs(context.time.wall() - from) < context.time.longestMs;
    return isOpen ? [...this.ended, { from, to: Infinity }] : this.ended;
  }

  dispose(): void {
    this.isDeaf = true;
    this.watcher?.close();
  }

  /** Takes the name of a file that came or went. */
  hear(name: string): void {
    // A folder that is deleted reports its own name. Windows reports its whole path, until the watcher is closed.
    if (name.split(/[/\\]/).includes(basename(this.gitDir)) && !this.stat('HEAD')) this.dispose();
    if (!name.startsWith('index')) return;
    if (name.startsWith('index.stash.')) this.scratchIndex = name.replace(/\.lock$/, '');
    this.look();
    if (name === 'index.lock') return;
    // Two events and one index mean that another came and went unseen. So did any index of a stash's or a hook's.
    const stamp = this.index && stampOf(this.index);
    const wasMissed = name !== 'index' || (this.context.platform.hasExactEvents && stamp === this.lastHeard);
    const at = wasMissed ? this.stat(name === 'index' ? name : '')?.mtimeMs : undefined;
    if (at) this.add({ from: at, to: at, doubt: 'long' });
    if (name === 'index') this.lastHeard = stamp;
  }

  private look(): void {
    // Git goes on meanwhile. In this order, a lock that is seen gone has left its mark on the other two.
    const [lock, index, folder] = ['index.lock', 'index', ''].map((name) => this.stat(name));
    // A true birth lies after the last index was filled. NTFS hands a file's birth time on to its successor, and other
    // disks give none. Some give the time of the last change, and then even the folder seems newly born.
    const before = this.index;
    if (folder && index && before && index.mtimeMs > before.mtimeMs) {
      const isNewBirth = index.birthtimeMs >= before.mtimeMs && index.birthtimeMs > before.birthtimeMs;
      this.hasBirths = isNewBirth && folder.birthtimeMs < folder.mtimeMs;
    }
    this.index = index;

    // A commit keeps its filled lock while its hooks run. Git commands in those hooks lock the lock.
    const [scratch, inHook] = [this.scratchIndex && this.stat(this.scratchIndex), this.stat('index.lock.lock')];
    const open = [lock, inHook].find((each) => each?.size === 0)?.mtimeMs;
    const seenSince = this.openSince;
    this.openSince = open ?? (scratch ? (seenSince ?? scratch.mtimeMs) : undefined);
    const filled = lock?.size ? lock : index;
    const wasSeen = seenSince !== undefined && seenSince !== this.openSince;
    const isFilledSince = filled !== undefined && filled.mtimeMs >= (seenSince ?? Infinity);
    // A lock that git gave up without a new index leaves only the folder's time behind. One that is being filled looks
    // newly taken for an instant, as a write moves a file's time before its size.
    const heldUntil = isFilledSince ? filled.mtimeMs : Math.max(folder?.mtimeMs ?? 0, open ?? 0);
    if (wasSeen) this.add({ from: seenSince, to: heldUntil });

    if (!filled || filled.mtimeMs === this.filledAt) return;
    const from = this.hasBirths ? filled.birthtimeMs : wasSeen && seenSince < filled.mtimeMs ? seenSince : undefined;
    const isSure = from !== undefined && this.context.platform.hasExactEvents;
    this.add({
      from: from ?? filled.mtimeMs,
      to: (this.filledAt = filled.mtimeMs),
      doubt: isSure ? undefined : 'brief',
    });
  }

  private stat(name: string): Stats | undefined {
    return statIfThere(join(this.gitDir, name));
  }

  private add(spell: Spell): void {
    if (spell.from <= spell.to && this.ended.push(spell) > MAX_SPELLS) this.ended.shift();
  }
}
