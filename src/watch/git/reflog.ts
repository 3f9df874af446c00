import { join } from 'node:path';
import { BoundedMap } from '../../boundedMap';
import { readIfThere } from '../disk';

/** Something that git finished at the time `at`. */
export interface Sign {
  readonly at: number;
  readonly kind: 'replaced' | 'committed' | 'cloned';
}

/** Some twenty entries: more than git writes while one write is held. */
const TAIL_BYTES = 4096;

const MAX_REPOSITORIES = 32;

const ENTRY = /^(\w+) (\w+) .*> (\d+) [+-]\d+(?:\t(.*))?$/gm;

/** Reads what moved HEAD lately from `logs/HEAD`. */
export class Reflog {
  /** Entries are dated in whole seconds, so each keeps the exact time that it had when it was the last. */
  private readonly times = new BoundedMap<string, Map<number, number>>(MAX_REPOSITORIES);

  /** `undefined` if the repository keeps no such log. */
  async signs(gitDir: string): Promise<Sign[] | undefined> {
    const tail = await readIfThere(join(gitDir, 'logs', 'HEAD'), TAIL_BYTES);
    if (!tail) return undefined;
    const { bytes, stats } = tail;
    const before = this.times.get(gitDir);
    const times = new Map<number, number>();
    const entries = [...bytes.toString('latin1').matchAll(ENTRY)];
    const signs = entries.flatMap((entry, i) => {
      const [, from, to, seconds, message = ''] = entry;
      const offset = stats.size - bytes.length + entry.index;
      const kind = kindOf(message, from !== to);
      // Within its second, an entry is dated in git's favour: a missed write costs less than a false burst.
      const guess = Math.min(stats.ctimeMs, Number(seconds) * 1000 + (kind === 'committed' ? 0 : 999));
      const at = i === entries.length - 1 ? stats.ctimeMs : (before?.get(offset) ?? guess);
      times.set(offset, at);
      return kind ? { at, kind } : [];
    });
    this.times.set(gitDir, times);
    return signs;
  }
}

function kindOf(message: string, moved: boolean): Sign['kind'] | undefined {
  if (message.startsWith('commit')) return 'committed';
  if (message.startsWith('clone')) return 'cloned';
  // `git reset --hard` and `git stash` replace files without moving HEAD; `git switch -c` does neither.
  return moved || /^(reset|rebase)/.test(message) ? 'replaced' : undefined;
}
