import { join, resolve } from 'node:path';
import { readIfThere, statIfThere } from '../disk';

export interface Repository {
  /** Holds this working tree's index. */
  readonly gitDir: string;
  /** Holds what all worktrees share, such as the hooks and `info/exclude`. */
  readonly commonDir: string;
  readonly kind: 'clone' | 'worktree' | 'submodule';
}

const MAX_PATH_BYTES = 8192;

/** The repository whose working tree has this very folder as its top. */
export function repositoryAt(folder: string): Repository | undefined {
  const dotGit = join(folder, '.git');
  const stats = statIfThere(dotGit);
  if (!stats?.isFile()) return stats && { gitDir: dotGit, commonDir: dotGit, kind: 'clone' };
  // In a worktree or a submodule, `.git` is a file that names the real folder.
  const named = /^gitdir: (.+)/.exec(pathIn(dotGit))?.[1];
  if (!named) return undefined;
  const gitDir = resolve(folder, named);
  const commonDir = resolve(gitDir, pathIn(join(gitDir, 'commondir')));
  return { gitDir, commonDir, kind: gitDir === commonDir ? 'submodule' : 'worktree' };
}

const pathIn = (file: string): string => readIfThere(file, MAX_PATH_BYTES).toString().trim();
