/** A working tree is where one agent works: a workspace folder, or a git worktree or clone inside one. */
export interface WorkingTree {
  readonly key: string;
  readonly name: string;
  /** The absolute path of its top folder, as the platform spells it. */
  readonly root: string;
  /** For a worktree or clone inside a workspace folder, the folder in which git keeps its index. */
  readonly gitDir?: string;
  /** The workspace is known to hold another working tree, even if nothing has been written there. */
  readonly isOneOfSeveral: boolean;
}

export interface FileRef {
  /** The file's identity, which is the same for every spelling of its path. */
  readonly key: string;
  /** The absolute path, as the platform spells it. */
  readonly path: string;
  /** The path from its workspace folder, with `/` between the parts. */
  readonly relative: string;
  /** The file's name in the log. It is `relative`, after the folder's name in a multi-root workspace. */
  readonly label: string;
  readonly tree: WorkingTree;
  /** The path from the top of its working tree, with `/` between the parts. */
  readonly inTree: string;
}
