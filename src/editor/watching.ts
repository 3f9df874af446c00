import { realpath } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import * as vscode from 'vscode';
import { compileGlob, withinLimits } from '../globs';
import type { Settings } from '../settings';
import { Typing } from '../watch/author/typing';
import { Paths, type Folder, type Located } from '../watch/paths';
import { Pipeline } from '../watch/pipeline';
import type { Context, Editor } from '../watch/types';
import { isUnderReview } from './chatEvents';
import { onDocumentEvent } from './documentEvents';

const MAX_LINKS = 1000;

/** Feeds the editor's events to the pipeline. It lives for as long as ThrashWatch is enabled. */
export class Watching implements Editor, vscode.Disposable {
  paths: Paths;
  readonly pipeline: Pipeline;
  private readonly typing = new Typing();
  private readonly listeners: vscode.Disposable;
  /** The files that have a document, worked out when next needed. */
  private openKeys?: Set<string>;
  /** A save through a link, such as CLAUDE.md → AGENTS.md, gives its event under the target's name. */
  private readonly linkTargets = new LRUCache<string, string>({ max: MAX_LINKS });
  /** `files.watcherExclude`, compiled. */
  private hidden?: { json: string; globs: ((relative: string) => boolean)[] };
  private isDisposed = false;

  constructor(
    private settings: Settings,
    private readonly context: Omit<Context, 'editor'>,
  ) {
    const { workspace } = vscode;
    this.paths = new Paths(workspaceFolders(), context.platform);
    const pipeline = (this.pipeline = new Pipeline(settings, { ...context, editor: this }));
    const watcher = workspace.createFileSystemWatcher('**/*');
    const { guarded } = context.time;
    const onDisk = (handle: (path: string) => void): ((uri: vscode.Uri) => void) =>
      guarded((uri: vscode.Uri) => uri.scheme === 'file' && handle(uri.fsPath));
    this.listeners = vscode.Disposable.from(
      watcher,
      watcher.onDidCreate(onDisk((path) => pipeline.changed(path, 'create'))),
      watcher.onDidChange(onDisk((path) => pipeline.changed(path, 'change'))),
      watcher.onDidDelete(onDisk((path) => pipeline.deleted(path))),
      ...[workspace.onDidOpenTextDocument, workspace.onDidOpenNotebookDocument].map((event) =>
        event(({ uri }) => void this.onOpen(uri)),
      ),
      ...[workspace.onDidCloseTextDocument, workspace.onDidCloseNotebookDocument].map((event) =>
        event(() => (this.openKeys = undefined)),
      ),
      onDocumentEvent(
        guarded((uri, event) => {
          const save = this.typing.take(uri.path, event, context.time.now());
          const file = save && this.locate(uri);
          if (file) pipeline.saved(file, save);
        }),
      ),
      vscode.window.tabGroups.onDidChangeTabs(() => (this.openKeys = undefined)),
      workspace.onDidChangeWorkspaceFolders(() => void this.resolveFolders()),
    );
    void this.resolveFolders();
  }

  configure(settings: Settings): void {
    this.settings = settings;
    this.pipeline.configure(settings);
    this.takeBaselines();
  }

  /** Starts afresh from what the open files hold now. */
  reset(): void {
    this.pipeline.clear();
    this.takeBaselines();
  }

  isOpen(key: string): boolean {
    this.openKeys ??= new Set(documents().flatMap((uri) => this.locate(uri)?.key ?? []));
    return this.openKeys.has(key);
  }

  isAgentSaving(file: Located): boolean {
    const uri = this.uriOf(file);
    return !!uri && this.typing.awaitsSave(uri.path, this.context.time.now(), isUnderReview(uri));
  }

  namedByHook(file: Located): void {
    const uri = this.uriOf(file);
    if (uri) this.typing.reviews.namedAt.set(uri.path, this.context.time.now());
  }

  hides({ path, relative }: Located): boolean {
    const globs = vscode.workspace
      .getConfiguration('files', vscode.Uri.file(path))
      .get<Record<string, unknown>>('watcherExclude');
    const json = JSON.stringify(globs);
    if (this.hidden?.json !== json) {
      const { kept } = withinLimits(Object.keys(globs ?? {}).filter((glob) => globs?.[glob]));
      this.hidden = { json, globs: kept.map((glob) => compileGlob(glob, false)) };
    }
    return this.hidden?.globs.some((matches) => matches(`${relative}/`)) ?? false;
  }

  dispose(): void {
    this.isDisposed = true;
    this.listeners.dispose();
    this.pipeline.dispose();
  }

  private async resolveFolders(): Promise<void> {
    const folders = await Promise.all(
      workspaceFolders().map(async (folder) => ({
        ...folder,
        realPath: await realpath(folder.path).catch(() => undefined),
      })),
    );
    if (this.isDisposed) return;
    this.paths = new Paths(folders, this.context.platform);
    this.openKeys = undefined;
    this.configure(this.settings);
  }

  /** A restored tab has no document until it is first shown, but is open to its user. */
  private takeBaselines(): void {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    const inTabs = tabs.flatMap(({ input }) => (input instanceof vscode.TabInputText ? input.uri : []));
    for (const uri of [...documents(), ...inTabs]) void this.onOpen(uri);
  }

  private async onOpen(uri: vscode.Uri): Promise<void> {
    if (uri.scheme !== 'file') return;
    this.openKeys = undefined;
    const target = await realpath(uri.fsPath).catch(() => uri.fsPath);
    if (target === uri.fsPath) this.linkTargets.delete(target);
    else this.linkTargets.set(uri.fsPath, target);
    this.openKeys = undefined;
    const file = this.locate(uri);
    if (file && !this.isDisposed) this.pipeline.opened(file);
  }

  private uriOf({ key }: Located): vscode.Uri | undefined {
    return documents().find((uri) => this.locate(uri)?.key === key);
  }

  private locate(uri: vscode.Uri): Located | undefined {
    if (uri.scheme !== 'file') return undefined;
    return this.paths.locate(this.linkTargets.get(uri.fsPath) ?? uri.fsPath) ?? this.paths.locate(uri.fsPath);
  }
}

/** All that the editor may save. A custom editor need have no document. */
function documents(): vscode.Uri[] {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  const custom = tabs.flatMap(({ input }) => (input instanceof vscode.TabInputCustom ? input : []));
  return [...vscode.workspace.textDocuments, ...vscode.workspace.notebookDocuments, ...custom].map(({ uri }) => uri);
}

function workspaceFolders(): Folder[] {
  return (vscode.workspace.workspaceFolders ?? [])
    .filter(({ uri }) => uri.scheme === 'file')
    .map(({ name, uri }) => ({ name, path: uri.fsPath }));
}
