import { LRUCache } from 'lru-cache';
import { readIfThere, stampOf, statIfThere } from '../disk';
import { sha1Of, withoutByteOrderMark } from '../hash/version';
import type { WatchLog } from '../types';

/** Some 60,000 rules. The longest templates in common use have about a hundredth of that. */
const MAX_MEGABYTES = 2;

/** A hundred worktrees with fifty rule files each. */
const MAX_FILES = 5000;

/** Reads git's text files: each once, and again when it has changed. Files with the same content share one result. */
export class ParsedFiles<Entry> {
  private readonly hashes = new LRUCache<string, { stamp: string; hash: string }>({ max: MAX_FILES });
  private readonly parsed = new LRUCache<string, readonly Entry[]>({ maxSize: 4 * MAX_MEGABYTES * 2 ** 20 });

  constructor(
    private readonly parse: (text: string, refuse: (problem: string) => void) => Entry[],
    private readonly log: Pick<WatchLog, 'warn'>,
  ) {}

  entriesIn(path: string): readonly Entry[] {
    const stats = statIfThere(path);
    if (!stats?.isFile()) return [];
    const [stamp, known] = [stampOf(stats), this.hashes.get(path)];
    const kept = known?.stamp === stamp && this.parsed.get(known.hash);
    if (kept) return kept;

    const fits = stats.size <= MAX_MEGABYTES * 2 ** 20;
    const refuse = (problem: string): void => this.log.warn(`${path} ${problem}.`);
    if (!fits) refuse(`is larger than ${MAX_MEGABYTES} MB, so none of its rules are applied`);
    const bytes = readIfThere(path, fits ? stats.size : 0);
    const hash = sha1Of(bytes);
    const entries = this.parsed.get(hash) ?? this.parse(withoutByteOrderMark(bytes).toString(), refuse);
    this.hashes.set(path, { stamp, hash });
    // Even an empty file takes some room.
    this.parsed.set(hash, entries, { size: bytes.length + 1000 });
    return entries;
  }
}
