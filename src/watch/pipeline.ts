import type { Author, FileRef } from '../core/types';
import type { Settings } from '../settings';
import { Examiner, type Look } from './examiner';
import { FloodGuard } from './flood';
import { Gate, type Finding } from './gate';
import { NewFolders } from './newFolders';
import type { Located, Paths } from './paths';
import type { Sink } from './sink';
import { WorkQueue } from './workQueue';

/** What the pipeline needs to know from the editor. */
export interface Editor {
  readonly paths: Paths;
  isOpen(key: string): boolean;
  /** Whether `files.watcherExclude` hides a folder. */
  hides(folder: Located): boolean;
}

/** Four is the size of Node's pool for file operations; waiting has room for all tracked files and more. */
const LOOKS = { running: 4, waiting: 2000 };

const MAX_LOOKS_FOR_BASELINE = 200;

const MAX_DELETES = 5000;

const RULE_FILE = /[\\/](\.gitignore|info[\\/]exclude)$/;

const OVERLOADED = 'too many changes at once';
const NOT_THE_AGENT = { user: 'your own save', git: 'written by git' };

/** File event → flood guard → examiner → gate → the core. It knows nothing of `vscode`. */
export class Pipeline {
  private readonly since = Date.now();
  private readonly flood = new FloodGuard({
    trackedPaths: () => this.sink.core.detector.trackedFiles().map(({ path }) => path),
    look: (look) => this.look(look),
    sample: (path, standsFor) => {
      const file = this.editor.paths.locate(path);
      if (file) this.look({ file, at: Date.now(), cause: 'create', standsFor });
    },
    ended: (unread, folders) => {
      this.sink.log.floodEnded(unread);
      for (const folder of folders) void this.newFolders?.cover(folder, false);
    },
  });
  private readonly looks = new WorkQueue<Look>(LOOKS, (look) => this.take(look));
  private readonly gate: Gate;
  readonly newFolders?: NewFolders;
  private examiner: Examiner;
  private readonly deletes = new Set<string>();
  private isDisposed = false;

  constructor(
    private settings: Settings,
    private readonly salt: number,
    private readonly editor: Editor,
    private readonly sink: Sink,
  ) {
    this.examiner = this.createExaminer();
    this.gate = new Gate({
      graceMs: () => this.settings.saveGraceMs,
      isOpen: (key) => editor.isOpen(key),
      history: sink.core.detector,
      release: (finding, author) => this.release(finding, author),
    });
    if (process.platform !== 'linux') return;
    this.newFolders = new NewFolders({
      judge: async (path) => {
        const folder = editor.paths.locate(path);
        return folder && !editor.hides(folder) ? this.examiner.judgeFolder(folder) : 'ignored';
      },
      report: (path, cause) => this.consider(path, cause),
    });
  }

  /** Applies new settings or workspace folders, and forgets the files that they leave out. */
  configure(settings: Settings): void {
    this.settings = settings;
    this.examiner = this.createExaminer();
    void this.forgetIgnored();
    this.newFolders?.recheck((path) => !this.editor.paths.locate(path));
  }

  changed(path: string, cause: 'create' | 'change'): void {
    this.newFolders?.heardByEditor(path);
    if (RULE_FILE.test(path)) void this.forgetIgnored();
    this.consider(path, cause);
  }

  /** A folder's delete is reported for the folder only, so deletes are matched to files, a batch at a time. */
  deleted(path: string): void {
    const file = this.editor.paths.locate(path);
    if (!file || this.examiner.rules.isBuiltIn(file.relative)) return;
    if (this.deletes.size >= MAX_DELETES) this.applyDeletes();
    if (this.deletes.size === 0) setImmediate(() => this.applyDeletes());
    this.deletes.add(file.key);
  }

  opened(file: Located): void {
    // Another extension may open every file there is. Baselines must not crowd out the writes.
    if (this.looks.size >= MAX_LOOKS_FOR_BASELINE || this.looks.waitingFor(file.key)) return;
    if (!this.sink.core.detector.tracks(file.key)) this.look({ file, at: Date.now(), cause: 'open' });
  }

  /** The user's own save. Reading it now lets its event be known by its hash, however late that comes. */
  saved(file: Located): void {
    const at = Date.now();
    this.gate.saved(file.key, at);
    this.look({ file, at, cause: 'save' });
  }

  /** Tells the core of the save, unless the file is one that would not have counted anyway. */
  async untypedSave(file: Located): Promise<void> {
    const result = await this.examiner.examine({ file, at: Date.now(), cause: 'save' });
    if (typeof result === 'object' && 'finding' in result && !this.isDisposed)
      this.sink.core.apply({ kind: 'untypedSave', file });
  }

  /** Drops every write that is still on its way to the core. */
  clear(): void {
    this.flood.clear();
    this.looks.clear();
    this.gate.clear();
  }

  dispose(): void {
    this.isDisposed = true;
    this.clear();
    this.newFolders?.dispose();
  }

  private consider(path: string, cause: Look['cause']): void {
    // The short cut is what makes a flood cheap. A rule may match above the workspace: then it is the long way.
    const isAbsorbed =
      this.flood.isFlooding &&
      !this.examiner.rules.isBuiltIn(this.editor.paths.slashed(path)) &&
      this.flood.absorbs(path, cause);
    if (!isAbsorbed) this.route(path, cause);
  }

  private route(path: string, cause: Look['cause']): void {
    const file = this.editor.paths.locate(path);
    if (!file) return;
    const { rules } = this.examiner;
    if (rules.isBuiltIn(file.relative)) return this.sink.log.notCounted(file, () => rules.whyIgnored(file.relative));
    const look = { file, at: Date.now(), cause };
    if (this.sink.core.detector.tracks(file.key)) this.look(look);
    else this.flood.offer(look);
  }

  private look(look: Look): void {
    if (this.isDisposed) return;
    // One look serves for all that wait, but must not lose that the path is new, or was saved.
    const waiting = this.looks.waitingFor(look.file.key)?.cause;
    const cause = look.cause !== 'save' && (waiting === 'create' || waiting === 'save') ? waiting : look.cause;
    if (!this.looks.add(look.file.key, { ...look, cause })) this.sink.log.notCounted(look.file, () => OVERLOADED);
  }

  private async take(look: Look): Promise<void> {
    const result = await this.examiner.examine({ ...look, isTracked: this.sink.core.detector.tracks(look.file.key) });
    if (this.isDisposed || result === 'nothing') return;
    if (result === 'folder') return void this.newFolders?.cover(look.file.path, !look.standsFor);
    if ('notCounted' in result) {
      if (look.standsFor) this.flood.settleSample(look.standsFor, false);
      if (look.cause !== 'open') this.sink.log.notCounted(look.file, () => result.notCounted);
      return;
    }
    // `fs.watch` does not tell a delete from a create, so this may be the first news of a folder's end.
    if (result.finding.what.kind === 'deleted' && look.cause === 'create') this.deleted(look.file.path);
    if (!this.gate.add(result.finding)) this.sink.log.notCounted(look.file, () => OVERLOADED);
  }

  private release({ file, at, what }: Finding, author: Author | 'agent'): void {
    if (this.isExcluded(file)) return;
    if (author === 'user' || author === 'git') this.sink.log.notCounted(file, () => NOT_THE_AGENT[author]);
    if (what.kind === 'deleted') {
      this.sink.core.apply({ kind: 'delete', file });
    } else if (what.kind === 'sample') {
      const count = this.flood.settleSample(what.standsFor, author === 'agent');
      if (count > 0) this.sink.core.apply({ kind: 'unread', count });
    } else if (author !== 'agent') {
      this.sink.core.apply({ ...what, kind: 'baseline', author, file, at });
    } else if (this.sink.core.apply({ ...what, kind: 'write', file, at }).duplicate) {
      this.sink.log.notCounted(file, () => 'the same write again');
    }
  }

  private applyDeletes(): void {
    const isGone = (key: string): boolean =>
      this.deletes.has(key) || (key.includes('/') && isGone(key.slice(0, key.lastIndexOf('/'))));
    const known = [
      ...this.sink.core.detector.trackedFiles(),
      ...this.gate.files,
      ...this.looks.jobs.map(({ file }) => file),
    ];
    for (const { path } of known.filter(({ key }) => isGone(key))) {
      // It may be back already, and a look keeps the delete in line with the file's writes.
      const file = this.editor.paths.locate(path);
      if (file) this.look({ file, at: Date.now(), cause: 'change' });
    }
    this.newFolders?.recheck((path) => isGone(this.editor.paths.locate(path)?.key ?? ''));
    this.deletes.clear();
  }

  private async forgetIgnored(): Promise<void> {
    const { core } = this.sink;
    const files = core.detector.knownFiles();
    for (const file of files) if (this.isExcluded(file)) core.apply({ kind: 'forget', file });
    for (const file of files) {
      const located = this.editor.paths.locate(file.path);
      if (located && (await this.examiner.isGitignored(located))) core.apply({ kind: 'forget', file });
    }
  }

  private isExcluded({ path }: FileRef): boolean {
    const file = this.editor.paths.locate(path);
    return !file || this.examiner.rules.whyIgnored(file.relative, file.folder.path) !== undefined;
  }

  private createExaminer(): Examiner {
    return new Examiner(this.settings, this.salt, this.since, this.editor.paths.ignoreCase);
  }
}
