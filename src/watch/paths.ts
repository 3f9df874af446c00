import type { FileRef, WorkingTree } from '../core/files/fileRef';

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
  /** As Windows and macOS do, unless a volume was set up otherwise. */
  readonly ignoreCase: boolean;
  private readonly roots: { folder: Folder; prefix: string; keyPrefix: string; tree: WorkingTree }[];

  constructor(
    readonly folders: readonly Folder[],
    private readonly platform: NodeJS.Platform,
  ) {
    this.ignoreCase = platform === 'win32' || platform === 'darwin';
    const asPrefix = (path: string): string => this.fold(this.slashed(path)).replace(/\/*$/, '/');
    this.roots = folders
      .flatMap((folder) => {
        const real = asPrefix(folder.realPath ?? folder.path);
        const keyPrefix = asPrefix(folder.path);
        const tree = { key: keyPrefix, name: folder.name, root: folder.path, isOneOfSeveral: folders.length > 1 };
        return [keyPrefix, real].map((prefix) => ({ folder, prefix, keyPrefix, tree }));
      })
      // Of two nested folders, the inner one owns the file.
      .sort((a, b) => b.prefix.length - a.prefix.length);
  }

  /** `undefined` for a path that is not below any workspace folder. */
  locate(path: string): Located | undefined {
    const slashed = this.slashed(path);
    const folded = this.fold(slashed);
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
    const label = this.folders.length > 1 ? `${folder.name}/${relative}` : relative;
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

  private slashed(path: string): string {
    return this.platform === 'win32' ? path.replaceAll('\\', '/') : path;
  }

  private fold(path: string): string {
    // macOS takes the composed and the decomposed spelling of an accent for one name; others do not.
    const composed = this.platform === 'darwin' ? path.normalize('NFC') : path;
    return this.ignoreCase ? composed.toLowerCase() : composed;
  }
}
