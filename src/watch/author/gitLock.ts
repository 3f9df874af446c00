import { watch, type FSWatcher, type Stats } from 'node:fs';
import { basename, join } from 'node:path';
import { bornAt, statIfThere } from '../disk';
import type { Time } from '../time';

/** A rebase takes the lock a few times for each commit, and a write is judged within seconds. */
const MAX_SPELLS = 1000;

interface Spell {
  readonly from: number;
  readonly to: number;
  /** Only the end was seen. */
  readonly isGuess?: boolean;
}

/**
 * Knows when git has held one repository's index lock. Git replaces files only while it holds `index.lock`, which it
 * then renames to `index`. So the index's birth and its last change bracket the files that git wrote. The next command
 * overwrites that record, which is why the lock is also watched as it comes and goes.
 *
 * All times here are times of day, to be compared with those of files.
 */
export class GitLock {
  /** Set once the repository has gone, or cannot be watched. */
  isDeaf = false;
  private readonly spells: Spell[] = [];
  private heldSince?: number;
  private lastIndex?: Stats;
  /** A stash restores untracked files under an index of its own, which is as good as a lock. */
  private scratchIndex?: string;
  private readonly watcher?: FSWatcher;

  constructor(
    private readonly gitDir: string,
    private readonly time: Time,
  ) {
    try {
      this.watcher = watch(gitDir, { persistent: false }, (event, name) => event === 'rename' && this.hear(name ?? ''));
      this.watcher.on('error', () => this.dispose());
    } catch {
      this.isDeaf = true;
    }
    // What git did just before anyone listened may be the very reason for listening now.
    const indexAt = this.check()?.ctimeMs;
    if (indexAt) this.add({ from: time.wall() - time.overdueMs, to: indexAt, isGuess: true });
  }

  /** Whether git held the lock at some time from `from` to `to`. While it holds it still, that is too early to say. */
  wasHeld(from: number, to: number): boolean | undefined {
    return this.hasSpell((spell) => spell.from <= to && from <= spell.to);
  }

  /** Whether git held the lock for all of that time. With `needsProof`, a guess at when it took the lock will not do. */
  wasHeldThroughout(from: number, to: number, needsProof: boolean): boolean | undefined {
    return this.hasSpell((spell) => !(needsProof && spell.isGuess) && spell.from <= from && to <= spell.to);
  }

  dispose(): void {
    this.isDeaf = true;
    this.watcher?.close();
  }

  private hasSpell(fits: (spell: Spell) => boolean): boolean | undefined {
    if (this.heldSince !== undefined) this.check();
    if (this.spells.some(fits)) return true;
    const { heldSince: from = Infinity } = this;
    return fits({ from, to: Infinity }) && Math.abs(this.time.wall() - from) < this.time.longestMs ? undefined : false;
  }

  private hear(name: string): void {
    if (name === basename(this.gitDir) && !statIfThere(join(this.gitDir, 'HEAD'))) this.dispose();
    if (!name.startsWith('index')) return;
    if (name.startsWith('index.stash.')) this.scratchIndex = name.replace(/\.lock$/, '');
    const index = this.check();
    if (name === 'index.lock') return;
    // One index found after two events means that another came and went unseen. Only Linux reports every event.
    const isNew = index?.ino !== this.lastIndex?.ino || index?.ctimeMs !== this.lastIndex?.ctimeMs;
    const isOnRecord = name === 'index' && isNew && index && bornAt(index) && process.platform === 'linux';
    const endedAt = (name === 'index' ? index : statIfThere(this.gitDir))?.ctimeMs;
    if (!isOnRecord && endedAt) this.add({ from: endedAt - this.time.slackMs, to: endedAt, isGuess: true });
    if (name === 'index') this.lastIndex = index;
  }

  /** Notes what the lock and the index show at this moment, and returns the index. */
  private check(): Stats | undefined {
    const [ownLock, scratch, index] = ['index.lock', this.scratchIndex, 'index'].map((name) =>
      name ? statIfThere(join(this.gitDir, name)) : undefined,
    );
    const lock = ownLock ?? scratch;
    const since = lock && (bornAt(lock) ?? this.heldSince ?? lock.ctimeMs);
    if (this.heldSince !== undefined && since !== this.heldSince) {
      // A lock that git gave up without a new index leaves no time behind.
      const to = index && index.ctimeMs >= this.heldSince ? index.ctimeMs : this.time.wall();
      this.add({ from: this.heldSince, to });
    }
    this.heldSince = since;
    if (index) this.add({ from: bornAt(index) ?? index.ctimeMs, to: index.ctimeMs });
    return index;
  }

  private add(spell: Spell): void {
    const last = this.spells.at(-1);
    const isKnown = last && !last.isGuess && last.from <= spell.from && spell.to <= last.to;
    if (spell.from > spell.to || isKnown) return;
    if (this.spells.push(spell) > MAX_SPELLS) this.spells.shift();
  }
}
