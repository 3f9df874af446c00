import type { FileRef, WorkingTree } from '../core/basics/fileRef';
import type { Platform } from '../platform';
import { distinctName } from '../treeNames';

export interface Folder {
  readonly name: string;
  readonly path: string;
  /** Where `path` leads, once that is known. The two differ when the folder was opened through a link. */
  readonly realPath?: string;
}

/** A file and the workspace folder that it lies in. */
export interface Located extends FileRef {
  readonly folder: Folder;
}

/** Maps the many spellings of a path to one file in one workspace folder. */
export class Paths {
  private readonly roots: { folder: Folder; prefix: string; keyPrefix: string; tree: WorkingTree }[];

  constructor(
    readonly folders: readonly Folder[],
    private readonly platform: Platform,
  ) {
    const asPrefix = (path: string): string => platform.keyOf(path).replace(/\/*$/, '/');
    const named = folders.map(({ name, path }) => ({ name, root: path }));
    this.roots = folders
      .flatMap((folder, i) => {
        const real = asPrefix(folder.realPath ?? folder.path);
        const keyPrefix = asPrefix(folder.path);
        const name = distinctName(named[i]!, named).join('/');
        const tree = { key: keyPrefix, name, root: folder.path, isOneOfSeveral: folders.length > 1 };
        return [keyPrefix, real].map((prefix) => ({ folder, prefix, keyPrefix, tree }));
      })
      // Of two nested folders, the inner one owns the file.
      .sort((a, b) => b.prefix.length - a.prefix.length);
  }

  /** `undefined` for a path that is not below any workspace folder. */
  locate(path: string): Located | undefined {
    const slashed = this.platform.slashed(path);
    const folded = this.platform.keyOf(path);
    const root = this.roots.find(({ prefix }) => folded.startsWith(prefix) && folded.length > prefix.length);
    if (!root) return undefined;
    const { folder, prefix, keyPrefix, tree } = root;
    // Folding can change a name's length, so the relative path is cut by parts.
    const relative =
      folded === slashed
        ? slashed.slice(prefix.length)
        : slashed
            .split('/')
            .slice(prefix.split('/').length - 1)
            .join('/');
    const label = this.folders.length > 1 ? `${tree.name}/${relative}` : relative;
    return {
      key: prefix === keyPrefix ? folded : keyPrefix + folded.slice(prefix.length),
      path,
      relative,
      label,
      folder,
      tree,
      inTree: relative,
    };
  }
}
