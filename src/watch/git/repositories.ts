import { stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { readIfThere } from '../disk';
import type { Located } from '../paths';
import { briefly } from './briefly';

export interface Repository {
  /** The top of the working tree. */
  readonly root: string;
  /** Holds this working tree's HEAD and index. */
  readonly gitDir: string;
  /** Holds what all worktrees share, such as the stash and `info/exclude`. */
  readonly commonDir: string;
}

const MAX_PATH_BYTES = 8192;

/** Finds the innermost repository around a folder, from the disk alone. */
export class Repositories {
  readonly around: (folder: string) => Promise<Repository | undefined> = briefly(async (folder) => {
    const parent = dirname(folder);
    return (await rootedAt(folder)) ?? (parent === folder ? undefined : this.around(parent));
  });

  /** The file with the worktree or clone that it lies in, if that is one inside its workspace folder. */
  async withTree(file: Located, repository: Repository | undefined): Promise<Located> {
    const top = file.folder.realPath ?? file.folder.path;
    if (!repository || repository.root.length <= top.length) return file;
    const { root, gitDir, commonDir } = repository;
    const isWorktree = gitDir !== commonDir;
    // A submodule is part of the work in the tree around it.
    if (!isWorktree && gitDir !== join(root, '.git')) return this.withTree(file, await this.around(dirname(root)));
    const depth = relative(top, root).split(sep).length;
    const inTree = file.relative.split('/').slice(depth).join('/');
    const isOneOfSeveral = isWorktree || file.tree.isOneOfSeveral;
    return { ...file, inTree, tree: { key: root, name: basename(root), root, isOneOfSeveral } };
  }
}

async function rootedAt(root: string): Promise<Repository | undefined> {
  const dotGit = join(root, '.git');
  const stats = await stat(dotGit).catch(() => undefined);
  if (!stats) return undefined;
  if (stats.isDirectory()) return { root, gitDir: dotGit, commonDir: dotGit };
  // In a worktree or a submodule, `.git` is a file that names the real folder.
  const named = /^gitdir: (.+)/.exec(await pathIn(dotGit))?.[1];
  if (!named) return undefined;
  const gitDir = resolve(root, named);
  return { root, gitDir, commonDir: resolve(gitDir, await pathIn(join(gitDir, 'commondir'))) };
}

async function pathIn(file: string): Promise<string> {
  return (await readIfThere(file, MAX_PATH_BYTES))?.bytes.toString().trim() ?? '';
}
