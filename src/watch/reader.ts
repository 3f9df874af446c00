import type { Stats } from 'node:fs';
import type { FileRef } from '../core/files/fileRef';
import { maxFileSizeBytes, type Settings } from '../settings';
import { Gate } from './author/gate';
import { Git } from './author/git';
import { Saves } from './author/saves';
import { statIfThere } from './disk';
import { TrackedFiles } from './git/tracked';
import { Ignores } from './ignore/ignores';
import { RuleFiles } from './ignore/ruleFiles';
import type { Located } from './paths';
import { Places } from './places';
import { isAttributeChange, read, whyNotRead } from './read';
import { Truncations } from './truncations';
import type { Cause, Context, Reading, ReadRequest, Writer } from './types';

const NOT_THE_AGENT = { user: 'your own save', git: 'written by git' };

const WRITERS: Partial<Record<Cause, Writer>> = { open: 'open', hook: 'agent' };

export const OVERLOADED = 'too many changes at once';

/** The second half of a write's way: read and hash → truncations → who wrote → the core. */
export class Reader {
  readonly places: Places;
  readonly git: Git;
  readonly saves: Saves;
  ignores: Ignores;
  private readonly tracked: TrackedFiles;
  private readonly gate: Gate;
  private readonly truncations: Truncations;
  /** When watching began, or began afresh. No earlier write is waited for. */
  private startedAt: number;

  constructor(
    private settings: Settings,
    private readonly context: Context,
    private readonly onFolder: (path: string, stats: Stats) => void,
    isFlooding: () => boolean,
  ) {
    const { editor, env, log, time } = context;
    this.startedAt = time.wall();
    this.places = new Places(new RuleFiles(editor.paths.ignoreCase, env, log));
    this.tracked = new TrackedFiles(editor.paths.ignoreCase, log, time);
    this.ignores = new Ignores(settings, editor.paths.ignoreCase, this.places, this.tracked, time);
    this.git = new Git(time);
    this.saves = new Saves(() => this.settings.saveGraceMs, editor, time);
    this.gate = new Gate(this.saves, this.git, time, isFlooding, (reading, writer) => this.deliver(reading, writer));
    this.truncations = new Truncations(time, (reading) => {
      if (!this.gate.add(reading)) log.notCounted(reading.file, OVERLOADED);
    });
  }

  /** The files that have been read, and have not reached the core yet. */
  get heldFiles(): FileRef[] {
    const emptied = [...this.truncations.waiting.values()].map(({ reading }) => reading);
    return [...emptied, ...[...this.gate.held.values()].flat()].map(({ file }) => file);
  }

  configure(settings: Settings): void {
    this.settings = settings;
    this.ignores = new Ignores(
      settings,
      this.context.editor.paths.ignoreCase,
      this.places,
      this.tracked,
      this.context.time,
    );
  }

  /** Says `false` if the file is busy, and should be tried again. */
  readFile(request: ReadRequest, isLastTry: boolean): boolean {
    const { core, log, salt, time } = this.context;
    const { file, cause, at } = request;
    const why = this.ignores.why(file, time.pollMs);
    const result = why ? { kind: 'refused' as const, why } : read(file.path, maxFileSizeBytes(this.settings), salt);
    if (result.kind === 'folder') {
      this.onFolder(file.path, result.stats);
    } else if (result.kind === 'refused') {
      if (result.isBusy && !isLastTry) return false;
      if (cause !== 'open') log.notCounted(file, result.why);
    } else if (result.content && !core.tracks(file.key) && isAttributeChange(cause, result.content.stats, time)) {
      log.notCounted(file, 'only its attributes changed');
    } else if (cause !== 'open' || !this.awaitsItsEvent(result.content?.stats)) {
      const writer = cause === 'save' ? this.saves.lastSaver(file.key) : WRITERS[cause];
      this.truncations.add({ ...this.places.settle(file), at, content: result.content, writer });
    }
    return true;
  }

  readNow(file: Located, cause: Cause): void {
    this.readFile({ file, cause, at: this.context.time.now() }, true);
    this.gate.hurry(file.key);
  }

  /** See `FloodHost`. */
  sample(path: string, cause: Cause): (() => boolean | undefined) | undefined {
    const file = this.context.editor.paths.locate(path);
    if (!file || this.ignores.byName.asOutput(file.relative)) return undefined;
    if (cause === 'create' ? this.ignores.whyNew(file) : this.ignores.why(file)) return undefined;
    const stats = statIfThere(path);
    if (!stats || whyNotRead(stats, maxFileSizeBytes(this.settings))) return () => false;
    if (isAttributeChange(cause, stats, this.context.time)) return () => false;
    const { repository } = this.places.settle(file);
    if (repository) this.git.lockOf(repository);
    return () => {
      const byGit = repository ? this.git.replaced(stats, repository, true) : false;
      return byGit === undefined ? undefined : !byGit;
    };
  }

  /** Whether the file lies outside the workspace, or is ignored. */
  isLeftOut({ path }: FileRef): boolean {
    const file = this.context.editor.paths.locate(path);
    return !file || this.ignores.why(file) !== undefined;
  }

  clear(): void {
    this.startedAt = this.context.time.wall();
    this.truncations.clear();
    this.gate.clear();
  }

  /** Taking a fresh version for a baseline would swallow the write whose event is on its way. */
  private awaitsItsEvent(stats: Stats | undefined): boolean {
    const { time } = this.context;
    return !stats || (stats.ctimeMs >= this.startedAt && Math.abs(time.wall() - stats.ctimeMs) < time.overdueMs);
  }

  private deliver({ file, at, content }: Reading, writer: Writer): void {
    const { core, log } = this.context;
    if (this.isLeftOut(file)) return;
    if (!content) return void core.apply({ kind: 'delete', file });
    const snapshot = { file, at, version: content.version, mtimeMs: content.stats.mtimeMs };
    if (writer === 'user' || writer === 'git') log.notCounted(file, NOT_THE_AGENT[writer]);
    if (writer !== 'agent' && writer !== 'editorAgent')
      return void core.apply({ ...snapshot, kind: 'baseline', author: writer });
    const isOutput = this.ignores.byName.asOutput(file.relative) !== undefined;
    const isWeighedOnly = isOutput || (writer === 'editorAgent' && !this.settings.includeEditorSaves);
    if (core.apply({ ...snapshot, kind: 'write', isWeighedOnly }).duplicate)
      log.notCounted(file, 'the same write again');
  }
}
