import { readdirSync, type Stats } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { FileRef } from '../../core/basics/fileRef';
import { isNamedLikeTry, withoutNumber } from '../../core/work/kinds';
import type { Context } from '../types';

const MAX_FILES = 2000;

/**
 * Knows which files were there before their first write, as only new files are copies. One that is replaced by a rename
 * looks new to the disk, so the neighbours of a file that is named like a try are noted before their own turn comes.
 */
export class OldFiles {
  private readonly neighbours = new LRUCache<string, true>({ max: MAX_FILES });

  constructor(private readonly context: Pick<Context, 'time' | 'platform'>) {}

  /** Takes a file's first write. */
  wasThere(file: FileRef, { birthtimeMs, mtimeMs }: Stats): boolean {
    const { time, platform } = this.context;
    const isOld = birthtimeMs > 0 && mtimeMs - birthtimeMs > time.staleMs;
    const isNoted = this.neighbours.has(platform.keyOf(file.path));
    if (!isNoted && (isNamedLikeTry(file) || withoutNumber(file)))
      for (const path of neighboursOf(file.path)) this.neighbours.set(platform.keyOf(path), true);
    return isOld || isNoted;
  }
}

function neighboursOf(path: string): string[] {
  try {
    const names = readdirSync(dirname(path)).filter((name) => extname(name) === extname(path));
    return names.map((name) => join(dirname(path), name)).filter((other) => other !== path);
  } catch {
    return [];
  }
}
