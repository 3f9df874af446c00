import { basename, dirname, resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { WorkingTree } from '../core/basics/fileRef';
import type { NotCounted } from '../notCounted';
import type { Platform } from '../platform';
import { repositoryAt, type Repository } from './git/repository';
import type { RuleFiles } from './ignore/ruleFiles';
import { sparing, whyIgnored, type RuleList } from './ignore/rules';
import type { Folder, Located } from './paths';

/** Where a folder stands with git. Each path in here is empty, or ends in a slash. */
export interface Place {
  readonly repository?: Repository;
  /** From the top of the repository or, outside one, from the workspace folder. */
  readonly fromRoot: string;
  /** The ignore rules that apply here, the strongest first. */
  readonly rules: readonly RuleList[];
  /** Why git ignores the folder, if it does. As in git, no rule inside it can then take anything back. */
  readonly ignoredBy?: NotCounted;
  /** The worktree or clone that it lies in, if that is one inside the workspace folder. */
  readonly nested?: { readonly tree: WorkingTree; readonly fromTop: string };
}

const MAX_PLACES = 5000;

/** Works out each folder's place from that of its parent, and remembers it until `clear`. */
export class Places {
  private readonly known = new LRUCache<string, Place>({ max: MAX_PLACES });

  constructor(
    private readonly ruleFiles: RuleFiles,
    private readonly platform: Platform,
  ) {}

  of(workspace: Folder, relative: string): Place {
    // A repository above the workspace lies above where its link leads, not above the link.
    const top = workspace.realPath ?? workspace.path;
    return this.remembered(`${workspace.path}\0${relative}`, () =>
      this.find(resolve(top, `./${relative}`), resolve(top)),
    );
  }

  /** The file with its true working tree, and the repository that it lies in. */
  settle(file: Located): { file: Located; repository?: Repository } {
    const cut = file.relative.lastIndexOf('/') + 1;
    const { repository, nested } = this.of(file.folder, file.relative.slice(0, cut));
    if (!nested) return { file, repository };
    const tree = { ...nested.tree, isOneOfSeveral: nested.tree.isOneOfSeveral || file.tree.isOneOfSeveral };
    return { file: { ...file, tree, inTree: nested.fromTop + file.relative.slice(cut) }, repository };
  }

  clear(): void {
    this.known.clear();
  }

  private find(folder: string, top: string): Place {
    const up = dirname(folder);
    const parent = up === folder ? undefined : this.remembered(`${top}\0\0${up}`, () => this.find(up, top));
    const own = repositoryAt(folder);
    const repository = own ?? parent?.repository;
    if (!repository && folder.length < top.length) return { fromRoot: '', rules: [] };

    const name = basename(folder);
    const outer = own || (!repository && folder === top) ? undefined : parent;
    const fromRoot = outer ? `${outer.fromRoot}${name}/` : '';
    const around = own ? this.ruleFiles.ofRepository(own, folder) : (outer?.rules ?? []);
    // Whoever opens an ignored folder as a workspace means to work in it.
    const inherited = outer && folder.length <= top.length ? sparing(around, fromRoot) : around;
    const ignoredBy = outer && (outer.ignoredBy ?? whyIgnored(inherited, fromRoot));
    const rules = ignoredBy ? [] : [...this.ruleFiles.ofFolder(folder, fromRoot), ...inherited];

    // A submodule is part of the work in the tree around it.
    const startsTree = own && own.kind !== 'submodule' && folder.length > top.length;
    const tree = { key: this.platform.keyOf(folder), name, root: folder, isOneOfSeveral: own?.kind === 'worktree' };
    const nested = startsTree
      ? { tree: { ...tree, gitDir: own.gitDir }, fromTop: '' }
      : parent?.nested && { ...parent.nested, fromTop: `${parent.nested.fromTop}${name}/` };
    return { repository, fromRoot, rules, ignoredBy, nested };
  }

  private remembered(key: string, find: () => Place): Place {
    if (!this.known.has(key)) this.known.set(key, find());
    return this.known.get(key)!;
  }
}
