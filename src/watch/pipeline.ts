import { LRUCache } from 'lru-cache';
import type { Settings } from '../settings';
import type { Saver } from './author/saves';
import { statIfThere } from './disk';
import { FloodGuard } from './flood';
import { MAX_HANDLES, NewFolders } from './newFolders';
import { OnDemand } from './onDemand';
import type { Located } from './paths';
import { OVERLOADED, Reader } from './reader';
import { ReadQueue } from './readQueue';
import { Subtrees } from './subtrees';
import type { Cause, Context, ReadRequest } from './types';

/** Another extension may open every file there is. Baselines must not crowd out the writes. */
const MAX_WAITING_BASELINES = 200;

/** The files that decide what is ignored. */
const RULE_FILE = /\/(\.gitignore|\.git|\.git\/info\/exclude)$/;

/** Without asking the disk, a name with no extension is the best sign of a folder. */
const HAS_EXTENSION = /[^/\\]\.[a-z][^./\\]*$/i;

/** The first half of a write's way: event → ignore rules → flood guard → the queue of files to read. */
export class Pipeline {
  readonly newFolders: NewFolders;
  readonly flood: FloodGuard;
  readonly onDemand: OnDemand;
  private readonly reader: Reader;
  private readonly queue: ReadQueue;
  /** A folder's delete is reported for the folder only. */
  private readonly deletes = new Subtrees((isGone) => this.recheck(isGone));
  private readonly newRules = new Subtrees((isWithin) => this.forgetLeftOut(isWithin));
  private readonly foldersInFlood = new LRUCache<string, true>({ max: MAX_HANDLES });

  constructor(
    settings: Settings,
    private readonly context: Context,
  ) {
    const { core, log, time } = context;
    this.reader = new Reader(
      settings,
      context,
      (path, stats) => this.newFolders.cover(path, stats),
      () => this.flood.isFlooding,
    );
    this.onDemand = new OnDemand(this.reader, context);
    this.queue = new ReadQueue(time, (request, isLastTry) => this.reader.readFile(request, isLastTry));
    this.newFolders = new NewFolders(
      { judge: (path) => this.judgeFolder(path), changed: (path, cause) => this.admit(path, cause) },
      time,
    );
    this.flood = new FloodGuard(
      {
        read: (request) => this.enqueue(request),
        trackedPaths: () => core.knownFiles().map(({ path }) => path),
        sample: (path, cause) => this.reader.sample(path, cause),
        counted: (count) => core.apply({ kind: 'unread', count }),
        ended: (unread) => {
          log.floodEnded(unread);
          for (const folder of this.foldersInFlood.keys()) this.newFolders.cover(folder);
          this.foldersInFlood.clear();
        },
      },
      time,
    );
  }

  /** Whether every event so far has been dealt with. */
  get isIdle(): boolean {
    const waiting =
      this.queue.waiting.size + this.deletes.keys.size + this.newRules.keys.size + this.reader.heldFiles.length;
    return waiting === 0 && this.flood.isIdle && !this.newFolders.timer;
  }

  /** Applies new settings or workspace folders. */
  configure(settings: Settings): void {
    const { editor } = this.context;
    this.reader.configure(settings);
    this.reader.ignores.refresh();
    this.forgetLeftOut(() => true);
    this.newFolders.recheck((path) => !editor.paths.locate(path));
    for (const folder of editor.paths.folders) {
      const { repository } = this.reader.places.of(folder, '');
      if (repository) this.reader.git.lockOf(repository);
    }
  }

  changed(path: string, cause: 'create' | 'change'): void {
    this.newFolders.heardByEditor(path);
    this.admit(path, cause);
  }

  deleted(path: string): void {
    const file = this.context.editor.paths.locate(path);
    if (file) this.followRuleFile(file);
    if (file) this.deletes.add(file.key);
  }

  opened(file: Located): void {
    const { waiting } = this.queue;
    if (waiting.size < MAX_WAITING_BASELINES && !waiting.has(file.key) && !this.context.core.tracks(file.key))
      this.request(file, 'open');
  }

  saved(file: Located, by: Saver): void {
    this.reader.saves.add(file.key, by);
    this.request(file, 'save');
  }

  /** Drops every write that is still on its way to the core. */
  clear(): void {
    for (const stage of [this.deletes.keys, this.flood, this.queue, this.reader]) stage.clear();
  }

  dispose(): void {
    this.clear();
    this.newFolders.dispose();
    this.reader.git.dispose();
  }

  private admit(path: string, cause: 'create' | 'change'): void {
    if (this.flood.isFlooding && HAS_EXTENSION.test(path) && this.flood.absorbs(path, cause)) return;
    const { editor, core, log, time } = this.context;
    const file = editor.paths.locate(path);
    if (!file) return;
    this.followRuleFile(file);
    const { ignores } = this.reader;
    const why = cause === 'create' && !core.tracks(file.key) ? ignores.whyNew(file) : ignores.why(file);
    // A folder is no write, and one that is git-ignored may yet hold a worktree.
    const mayBeFolder = cause === 'create' && !HAS_EXTENSION.test(file.key) && !file.key.endsWith('/.gitignore');
    const stats = mayBeFolder && !ignores.byName.always(file.relative, file.folder.path) && statIfThere(path);
    if (stats && stats.isDirectory()) {
      if (this.flood.isFlooding) this.foldersInFlood.set(path, true);
      else this.newFolders.cover(path, stats);
    } else if (why) {
      log.notCounted(file, why);
    } else if (core.tracks(file.key)) {
      this.request(file, cause);
    } else {
      this.flood.offer({ file, cause, at: time.now() });
    }
  }

  private request(file: Located, cause: Cause): void {
    this.enqueue({ file, cause, at: this.context.time.now() });
  }

  private enqueue(request: ReadRequest): void {
    if (!this.queue.add(request)) this.context.log.notCounted(request.file, OVERLOADED);
  }

  private followRuleFile(file: Located): void {
    const name = RULE_FILE.exec(file.key)?.[1];
    if (!name) return;
    const { ignores } = this.reader;
    // Git does not read a `.gitignore` in a folder that it ignores.
    if (name === '.gitignore' && ignores.onFolderOf(file)) return;
    ignores.refresh();
    this.newRules.add(file.key.slice(0, -name.length - 1));
  }

  private forgetLeftOut(isWithin: (key: string) => boolean): void {
    const { core } = this.context;
    for (const file of core.knownFiles()) {
      if (isWithin(file.key) && this.reader.isLeftOut(file)) core.apply({ kind: 'forget', file });
    }
  }

  /** A file that is said to be gone may be back already. A read finds out, and keeps the news in line with its writes. */
  private recheck(isGone: (key: string) => boolean): void {
    const { core, editor } = this.context;
    for (const { key, path } of [...core.knownFiles(), ...this.reader.heldFiles]) {
      const file = isGone(key) && editor.paths.locate(path);
      if (file) this.request(file, 'change');
    }
    this.newFolders.recheck((path) => isGone(editor.paths.locate(path)?.key ?? ''));
  }

  private judgeFolder(path: string): 'watched' | 'gitignored' | 'ignored' {
    const { editor } = this.context;
    const { ignores } = this.reader;
    const folder = editor.paths.locate(path);
    if (!folder || editor.hides(folder)) return 'ignored';
    const relative = `${folder.relative}/`;
    if (ignores.byName.always(relative, folder.folder.path)) return 'ignored';
    return (ignores.byName.asOutput(relative) ?? ignores.byGit(folder, relative)) ? 'gitignored' : 'watched';
  }
}
