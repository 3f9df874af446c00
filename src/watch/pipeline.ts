import type { Stats } from 'node:fs';
import { LRUCache } from 'lru-cache';
import type { FileRef } from '../core/basics/fileRef';
import { maxFileSizeBytes, type Settings } from '../settings';
import { Gate } from './author/gate';
import { Git } from './author/git';
import { Saves } from './author/saves';
import type { Save } from './author/whoSaved';
import { statIfThere } from './disk';
import { FloodGuard } from './events/flood';
import { HAS_EXTENSION, Intake } from './events/intake';
import { MAX_HANDLES, NewFolders } from './events/newFolders';
import { OnDemand } from './events/onDemand';
import { Subtrees } from './events/subtrees';
import { TrackedFiles } from './git/tracked';
import { Ignores } from './ignore/ignores';
import { RuleFiles } from './ignore/ruleFiles';
import type { Located } from './paths';
import { Places } from './places';
import { OldFiles } from './read/oldFiles';
import { Reader } from './read/reader';
import { ReadQueue } from './read/readQueue';
import { Truncations } from './read/truncations';
import type { Cause, Context, Reading, ReadRequest, Stage, Writer } from './types';

/**
 * Builds the stages of a write's way side by side, and has each hand on to the next:
 * intake → flood guard → read queue → reader → truncations → gate → the core.
 */
export class Pipeline {
  readonly newFolders: NewFolders;
  private readonly flood: FloodGuard;
  readonly onDemand: OnDemand;
  private readonly places: Places;
  private readonly ignores: Ignores;
  private readonly git: Git;
  private readonly saves: Saves;
  private readonly intake: Intake;
  private readonly queue: ReadQueue;
  private readonly reader: Reader;
  private readonly truncations: Truncations;
  private readonly gate: Gate;
  private readonly oldFiles: OldFiles;
  /** A folder's delete is reported for the folder only. */
  private readonly deletes: Subtrees;
  private readonly foldersInFlood = new LRUCache<string, true>({ max: MAX_HANDLES });

  constructor(
    private settings: Settings,
    private readonly context: Context,
  ) {
    const { core, editor, env, log, platform, time } = context;
    const { ignoreCase } = platform;
    this.places = new Places(new RuleFiles(ignoreCase, env, log), platform);
    this.ignores = new Ignores(settings, ignoreCase, this.places, new TrackedFiles(ignoreCase, log, time), time);
    this.deletes = new Subtrees(time.guarded((isGone) => this.recheck(isGone)));
    this.git = new Git(context);
    this.oldFiles = new OldFiles(context);
    this.saves = new Saves(() => this.settings.saveGraceMs, editor, time);

    this.intake = new Intake(context, this.ignores, {
      file: (file, cause) =>
        core.hasHistory(file.key) ? this.enqueue({ file, cause }) : this.flood.offer({ file, cause, at: time.now() }),
      folder: (path, stats) => this.cover(path, stats),
      newRules: time.guarded((isWithin) => this.applyRules(isWithin)),
    });
    this.flood = new FloodGuard(time, {
      read: (request) => this.enqueue(request),
      knownPaths: () => core.knownFiles().map(({ path }) => path),
      sample: (path, cause) => this.sample(path, cause),
      counted: (count) => core.apply({ kind: 'unread', count }),
      ended: (unread) => {
        log.floodEnded(unread);
        for (const folder of this.foldersInFlood.keys()) this.newFolders.cover(folder);
        this.foldersInFlood.clear();
      },
    });
    this.queue = new ReadQueue(time, (request, isLastTry) => this.read(request, isLastTry));
    this.reader = new Reader(context, this.places, () => maxFileSizeBytes(this.settings), {
      file: (reading) => this.truncations.add(reading),
      folder: (path, stats) => this.cover(path, stats),
    });
    this.truncations = new Truncations(time, (reading) => {
      if (!this.gate.add(reading)) log.notCounted(reading.file, { kind: 'overloaded' });
    });
    this.gate = new Gate(this.saves, this.git, time, {
      release: (reading, writer) => this.deliver(reading, writer),
      guard: (file, work) => this.guard(file, work),
    });

    // These two also find writes: in folders that the editor has lost, and ahead of their events.
    this.newFolders = new NewFolders(context, {
      judge: (path) => this.intake.judgeFolder(path),
      changed: (path, cause) => this.admit(path, cause),
    });
    this.onDemand = new OnDemand(context, this.ignores, {
      knownFiles: () => this.knownFiles,
      readNow: (file) => {
        if (editor.isAgentSaving(file)) this.saves.add(file.key, { by: 'editorAgent' });
        this.read({ file, cause: 'change', at: time.now() }, true);
        this.gate.hurry(file.key);
      },
    });
  }

  /** Whether every event so far has been dealt with. */
  get isIdle(): boolean {
    const isDrained = this.onTheirWay.length === 0 && !this.flood.isFlooding;
    return isDrained && [this.deletes, this.intake, this.newFolders].every(({ isIdle }) => isIdle);
  }

  /** Applies new settings or workspace folders. */
  configure(settings: Settings): void {
    const { paths } = this.context.editor;
    this.ignores.configure((this.settings = settings));
    this.applyRules(() => true);
    this.newFolders.recheck((path) => !paths.locate(path));
    for (const folder of paths.folders) {
      const { repository } = this.places.of(folder, '');
      if (repository) this.git.lockOf(repository);
    }
  }

  changed(path: string, cause: 'create' | 'change'): void {
    this.newFolders.heardByEditor(path);
    this.admit(path, cause);
  }

  deleted(path: string): void {
    const file = this.context.editor.paths.locate(path);
    if (file) this.intake.followRuleFile(file);
    // It may be a whole workspace folder, or a folder above one.
    this.deletes.add(file?.key ?? this.context.platform.keyOf(path));
  }

  opened(file: Located): void {
    const isWanted = this.queue.hasRoomForBaseline(file.key) && !this.context.core.hasHistory(file.key);
    if (isWanted && !this.ignores.why(file)) this.enqueue({ file, cause: 'open' });
  }

  saved(file: Located, save: Save): void {
    if (this.ignores.why(file)) return;
    if (save.takesBack) this.context.core.apply({ kind: 'takenBack', file });
    this.enqueue({ file, cause: 'save', saver: this.saves.add(file.key, save) });
  }

  /** Drops every write that is still on its way to the core. */
  clear(): void {
    for (const { key } of this.onTheirWay) this.drop(key);
    for (const stage of [this.deletes, this.flood, this.truncations]) stage.clear();
    this.reader.restart();
  }

  dispose(): void {
    this.clear();
    this.newFolders.dispose();
    this.git.dispose();
  }

  private get stages(): Stage[] {
    return [this.flood, this.queue, this.truncations, this.gate];
  }

  private get onTheirWay(): FileRef[] {
    return this.stages.flatMap(({ files }) => files);
  }

  private get knownFiles(): FileRef[] {
    return [...this.context.core.knownFiles(), ...this.onTheirWay];
  }

  private admit(path: string, cause: 'create' | 'change'): void {
    if (!(this.flood.isFlooding && HAS_EXTENSION.test(path) && this.flood.absorbs(path, cause)))
      this.intake.admit(path, cause);
  }

  private cover(folder: string, stats: Stats): void {
    if (this.flood.isFlooding) this.foldersInFlood.set(folder, true);
    else this.newFolders.cover(folder, stats);
  }

  private enqueue(request: Omit<ReadRequest, 'at'>): void {
    const { log, time } = this.context;
    if (!this.queue.add({ at: time.now(), ...request, isOneOfMany: this.flood.isFlooding }))
      log.notCounted(request.file, { kind: 'overloaded' });
  }

  /** See `FloodHost`. */
  private sample(path: string, cause: Cause): (() => boolean | undefined) | undefined {
    const { ignores, context } = this;
    const file = context.editor.paths.locate(path);
    if (!file || ignores.isOutput(file) || ignores.why(file, cause === 'create')) return undefined;
    const stats = this.reader.peek(path, cause);
    if (!stats) return () => false;
    const { repository } = this.places.settle(file);
    if (repository) this.git.lockOf(repository);
    return () => {
      const byGit = repository ? this.git.replaced(path, stats, repository, true) : false;
      return byGit === undefined ? undefined : !byGit;
    };
  }

  /** Says `false` if the file is busy, and should be tried again. */
  private read(request: ReadRequest, isLastTry: boolean): boolean {
    return this.guard(request.file, () => this.reader.readFile(request, isLastTry)) ?? true;
  }

  /** A bug that one file's text brings out costs that file its history, which may be half updated, and nothing else. */
  private guard<T>(file: FileRef, work: () => T): T | undefined {
    const { core, log } = this.context;
    try {
      return work();
    } catch (error) {
      log.bug(`${file.label}, which starts afresh`, error);
      this.drop(file.key);
      core.apply({ kind: 'unwatch', file });
      return undefined;
    }
  }

  private deliver({ file, at, content }: Reading, writer: Writer): void {
    const { core, log } = this.context;
    if (!content) return void core.apply({ kind: 'delete', file });
    const snapshot = { file, at, version: content.version, mtimeMs: content.stats.mtimeMs };
    if (writer === 'user' || writer === 'git') log.notCounted(file, { kind: writer });
    if (writer !== 'agent' && writer !== 'editorAgent')
      return void core.apply({ ...snapshot, kind: 'baseline', author: writer });
    const isWeighedOnly =
      this.ignores.isOutput(file) || (writer === 'editorAgent' && !this.settings.includeEditorSaves);
    const wasThere = !core.hasHistory(file.key) && this.oldFiles.wasThere(file, content.stats);
    if (core.apply({ ...snapshot, kind: 'write', isWeighedOnly, wasThere }).duplicate)
      log.notCounted(file, { kind: 'duplicate' });
  }

  /** When the rules change, the files that they now leave out are taken out of every stage. */
  private applyRules(isWithin: (key: string) => boolean): void {
    const { core } = this.context;
    for (const file of this.onTheirWay) if (isWithin(file.key) && this.intake.fateOf(file)) this.drop(file.key);
    for (const file of core.knownFiles()) {
      const kind = isWithin(file.key) && this.intake.fateOf(file);
      if (kind) core.apply({ kind, file });
    }
  }

  private drop(key: string): void {
    for (const stage of this.stages) stage.drop(key);
  }

  /**
   * A file that is said to be gone may be back already. A read finds out, and keeps the news in line with its writes.
   */
  private recheck(isGone: (key: string) => boolean): void {
    const { paths } = this.context.editor;
    for (const known of this.knownFiles.filter(({ key }) => isGone(key))) {
      const file = paths.locate(known.path);
      if (!statIfThere(known.tree.root)) this.context.core.apply({ kind: 'treeRemoved', file: known });
      if (file) this.enqueue({ file, cause: 'change' });
    }
    this.newFolders.recheck((path) => isGone(paths.locate(path)?.key ?? ''));
  }
}
