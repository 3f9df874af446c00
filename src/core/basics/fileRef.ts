/** Where one agent works: a workspace folder, or a git worktree or clone inside one. */
export interface WorkingTree {
  readonly key: string;
  readonly name: string;
  /** Absolute, as the platform spells it. */
  readonly root: string;
  /** For a worktree or clone inside a workspace folder, the folder in which git keeps its index. */
  readonly gitDir?: string;
  /** The workspace is known to hold another working tree, written in or not. */
  readonly isOneOfSeveral: boolean;
}

export interface FileRef {
  /** The file's identity: the same for every spelling of its path. */
  readonly key: string;
  /** Absolute, as the platform spells it. */
  readonly path: string;
  /** From its workspace folder, with `/` between the parts. */
  readonly relative: string;
  /** What the log says: `relative`, after the folder's name in a multi-root workspace. */
  readonly label: string;
  readonly tree: WorkingTree;
  /** From the root of its working tree, with `/` between the parts. */
  readonly inTree: string;
}
