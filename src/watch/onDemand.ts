import { join, relative, sep } from 'node:path';
import type { FileRef, WorkingTree } from '../core/files/fileRef';
import { statIfThere } from './disk';
import type { Ignores } from './ignore/ignores';
import type { Located } from './paths';
import type { Places } from './places';
import type { Cause, Context } from './types';

/** A command that loops writes one of the files that were written last. */
const MAX_CHECKED_FILES = 100;

/** An agent's hook runs before the file event comes, and its agent is waiting. So these files are read at once. */
export class OnDemand {
  constructor(
    private readonly context: Context,
    private readonly places: Places,
    private readonly ignores: Ignores,
    private readonly reader: { knownFiles(): FileRef[]; readNow(file: Located, cause: Cause): void },
  ) {}

  isInWorkspace(path: string): boolean {
    return this.context.editor.paths.locate(path) !== undefined;
  }

  /** Counts the write that an agent says it has just made. Returns the file, unless that is not watched. */
  readWritten(path: string): FileRef | undefined {
    const found = this.context.editor.paths.locate(path);
    // The path may be spelled as the agent knows it, through another link.
    const file = found && { ...found, path: join(found.folder.path, found.relative) };
    if (!file || this.ignores.why(file)) return undefined;
    if (this.hasJustChanged(file)) this.reader.readNow(file, 'hook');
    return file;
  }

  /** Reads the known files that a command in this folder may have written. Returns its working trees. */
  readChanged(folder: string): WorkingTree[] {
    const { editor } = this.context;
    const trees = this.treesOf(folder);
    const known = this.reader.knownFiles().filter(({ tree }) => trees.some(({ key }) => key === tree.key));
    for (const { path } of known.slice(-MAX_CHECKED_FILES)) {
      const file = editor.paths.locate(path);
      if (file && this.hasJustChanged(file) && !this.ignores.why(file)) this.reader.readNow(file, 'change');
    }
    return trees;
  }

  /** An older change has had its event, and has been dealt with. */
  private hasJustChanged({ path }: FileRef): boolean {
    const { time } = this.context;
    return Math.abs(time.wall() - (statIfThere(path)?.ctimeMs ?? Infinity)) < time.staleMs;
  }

  /** An agent that works at the top of a repository works in every workspace folder of it. */
  private treesOf(folder: string): WorkingTree[] {
    const { paths } = this.context.editor;
    const { places } = this;
    const below = paths.folders.filter((workspace) => {
      const down = relative(folder, workspace.realPath ?? workspace.path).replaceAll(sep, '/');
      return `/${places.of(workspace, '').fromRoot}`.endsWith(`/${down}/`);
    });
    return [folder, ...below.map(({ path }) => path)].flatMap((each) => {
      const anyFile = paths.locate(join(each, 'file'));
      return anyFile ? places.settle(anyFile).file.tree : [];
    });
  }
}
