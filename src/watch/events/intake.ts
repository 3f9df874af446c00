import type { Stats } from 'node:fs';
import { join } from 'node:path';
import type { FileRef } from '../../core/basics/fileRef';
import { statIfThere } from '../disk';
import type { Ignores } from '../ignore/ignores';
import type { Located } from '../paths';
import type { Cause, Context } from '../types';
import { Subtrees } from './subtrees';

/** The files that decide what is ignored. */
const RULE_FILE = /\/(\.gitignore|\.git|\.git\/info\/exclude)$/;

/** Without asking the disk, a name with no extension is the best sign of a folder. */
export const HAS_EXTENSION = /[^/\\]\.[a-z][^./\\]*$|[/\\]\.gitignore$/i;

/** Where an event goes once the rules have been asked. */
interface AfterIntake {
  file(file: Located, cause: Cause): void;
  folder(path: string, stats: Stats): void;
  /** The rules have changed for the files within these folders. */
  newRules(isWithin: (key: string) => boolean): void;
}

/** The first stage. It holds each event against the ignore rules. */
export class Intake {
  private readonly newRules = new Subtrees((isWithin) => this.next.newRules(isWithin));

  constructor(
    private readonly context: Context,
    private readonly ignores: Ignores,
    private readonly next: AfterIntake,
  ) {}

  get isIdle(): boolean {
    return this.newRules.isIdle;
  }

  admit(path: string, cause: 'create' | 'change'): void {
    const { ignores } = this;
    const { editor, core, log } = this.context;
    const file = editor.paths.locate(path);
    if (!file) return;
    this.followRuleFile(file);
    const why = ignores.why(file, cause === 'create' && !core.hasHistory(file.key));
    // A folder is no write, and one that is git-ignored may yet hold a worktree.
    const mayBeFolder = cause === 'create' && !HAS_EXTENSION.test(file.key);
    const stats = mayBeFolder && !ignores.byName.always(file.relative, file.folder) && statIfThere(path);
    if (stats && stats.isDirectory()) this.next.folder(path, stats);
    else if (why) log.notCounted(file, why);
    else this.next.file(file, cause);
  }

  followRuleFile(file: Located): void {
    const name = RULE_FILE.exec(file.key)?.[1];
    // Git does not read a `.gitignore` in a folder that it ignores.
    if (!name || (name === '.gitignore' && this.ignores.onFolderOf(file))) return;
    this.ignores.refresh();
    this.newRules.add(file.key.slice(0, -name.length - 1));
  }

  /**
   * What is to become of a known file that is now left out. A removed worktree falls back under the rules around it.
   */
  fateOf({ path, tree }: FileRef): 'forget' | 'delete' | 'unwatch' | undefined {
    const file = this.context.editor.paths.locate(path);
    if (!file) return 'unwatch';
    if (!this.ignores.why(file)) return undefined;
    return tree.root !== file.folder.path && !statIfThere(join(tree.root, '.git')) ? 'delete' : 'forget';
  }

  judgeFolder(path: string): 'watched' | 'gitignored' | 'ignored' {
    const { ignores, context } = this;
    const folder = context.editor.paths.locate(path);
    if (!folder || context.editor.hides(folder)) return 'ignored';
    const relative = `${folder.relative}/`;
    if (ignores.byName.always(relative, folder.folder)) return 'ignored';
    return (ignores.byName.asOutput(relative) ?? ignores.byGit(folder, relative)) ? 'gitignored' : 'watched';
  }
}
