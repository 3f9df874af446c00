import { LRUCache } from 'lru-cache';
import * as vscode from 'vscode';
import type { Clock } from '../clock';

interface SinceLastSave {
  isEdited: boolean;
  isByPerson: boolean;
  changedAt: number;
  /** When a change last landed in the editor that the user works in. */
  inSightAt?: number;
  /** A change within single lines has come, and the window has not yet answered the call that was sent to it then. */
  isUnanswered?: boolean;
  /** The save before was a person's. */
  readonly followsPerson?: boolean;
  /** That is the only sign of a person, so it does not pass on to the next save. */
  isSequel?: boolean;
}

const UNTOUCHED: SinceLastSave = { isEdited: false, isByPerson: false, changedAt: 0 };

const MAX_DOCUMENTS = 1000;

/** A key's change and its move of the cursor come together. A later move is someone reading. */
const KEY_STROKE_MS = 1000;

/** A program does its next step within this time, and a person takes longer. */
const AT_ONCE_MS = 250;

/** The Settings editor and its like write these for the user. */
const EDITOR_SETTINGS = /\/\.vscode\/[^/]+\.json$|\.code-workspace$/;

/** The left side of a diff that a person opens. An agent's diff has a scheme of its own. */
const OWN_DIFFS = ['git', 'file', 'vscode-local-history'];

const WORD = /[\p{L}\p{N}]/u;

/** Tells a person's save from an agent's. The API does not say who edits, so any sign of a person is enough. */
export class Typing implements vscode.Disposable {
  /** By path, which a notebook shares with its cells. */
  private readonly documents = new LRUCache<string, SinceLastSave>({ max: MAX_DOCUMENTS });
  /** The latest edit that put one name in place of another. It is dropped as soon as nothing can match it. */
  private replacement?: { edit: string; isRepeated: boolean; since: SinceLastSave; timer: NodeJS.Timeout };
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument((event) => this.onChange(event)),
    vscode.window.onDidChangeTextEditorSelection((event) => this.onSelection(event)),
    vscode.workspace.onWillSaveTextDocument((event) => this.onWillSave(event)),
  );

  constructor(private readonly clock: Clock) {}

  /** Whether the save that just happened was a person's. */
  takeSave({ path }: vscode.Uri): boolean {
    const since = this.documents.get(path);
    // Ctrl+S on a clean document writes it again; only a person does that.
    const isPersons = !since?.isEdited || since.isByPerson || EDITOR_SETTINGS.test(path);
    this.documents.set(path, { ...UNTOUCHED, followsPerson: isPersons && !since?.isSequel });
    return isPersons;
  }

  dispose(): void {
    clearTimeout(this.replacement?.timer);
    this.listeners.dispose();
  }

  private onChange({ document, contentChanges: changes, reason }: vscode.TextDocumentChangeEvent): void {
    if (!['file', 'vscode-notebook-cell'].includes(document.uri.scheme)) return;
    const since = this.of(document.uri);
    // A reload from disk changes the text too, but never makes it dirty.
    since.isEdited ||= document.isDirty || document.uri.scheme !== 'file';
    // Undo and redo.
    since.isByPerson ||= reason !== undefined;
    since.changedAt = this.clock.now();
    if (changes.length === 0) return;
    const editor = editorInSight(document);
    if (editor) since.inSightAt = since.changedAt;
    // Backspace, Delete, Tab and Toggle Comment write no word.
    if (editor && changes.some(({ range }) => isAtCursor(editor, range)))
      since.isByPerson ||= !changes.some(({ text }) => WORD.test(text));
    if (changes.some(({ range, text }) => !range.isSingleLine || text.includes('\n'))) return;
    this.noteReplacement(changes, since);
    if (!since.isByPerson && !since.isUnanswered) this.callWindow(since);
  }

  /**
   * Replace in Files with one match looks just like an extension's edit. But the window makes that edit and starts its
   * save in one go, before it can answer this call. An extension can ask for its save only after the call has left.
   * If the answer and the save arrive together, their order does not show, and the save passes for a person's.
   */
  private callWindow(since: SinceLastSave): void {
    since.isUnanswered = true;
    const answered = (): boolean => (since.isUnanswered = false);
    vscode.commands.executeCommand('noop').then(answered, answered);
  }

  /** Rename and Replace in Files make one small edit in several places at once, in one file or in several. */
  private noteReplacement(changes: readonly vscode.TextDocumentContentChangeEvent[], since: SinceLastSave): void {
    if (!changes.some(({ text }) => /\p{L}/u.test(text))) return;
    // The editor may cut each replacement into pieces, around the letters that stay.
    const pieces = new Set(changes.map(({ rangeLength, text }) => `${rangeLength} ${text}`));
    const [edit, isRepeated] = [[...pieces].join(), changes.length >= 2 * pieces.size];
    const before = this.replacement;
    since.isByPerson ||= isRepeated;
    if (before && before.since !== since && (before.edit === edit || before.isRepeated || isRepeated))
      since.isByPerson = before.since.isByPerson = true;
    clearTimeout(before?.timer);
    this.replacement = { edit, isRepeated, since, timer: setTimeout(() => (this.replacement = undefined), AT_ONCE_MS) };
  }

  private onSelection({ textEditor, kind }: vscode.TextEditorSelectionChangeEvent): void {
    const since = this.documents.get(textEditor.document.uri.path);
    if (since && kind === vscode.TextEditorSelectionChangeKind.Keyboard)
      since.isByPerson ||= this.clock.now() - since.changedAt <= KEY_STROKE_MS;
  }

  /** Copilot's saves skip this event, so its edits are never taken for a person's here. */
  private onWillSave({ document, reason }: vscode.TextDocumentWillSaveEvent): void {
    const since = this.of(document.uri);
    // Agents save their own edits, and do so at once. A quick fix or a Vim command waits for its user's save.
    since.isByPerson ||= reason !== vscode.TextDocumentSaveReason.Manual;
    since.isByPerson ||= this.clock.now() - (since.inSightAt ?? Infinity) > AT_ONCE_MS;
    since.isByPerson ||= since.isUnanswered === true;
    // A command that takes back what the user has just saved may save at once too, as git's Revert Change can.
    since.isSequel = !since.isByPerson && since.followsPerson && since.inSightAt !== undefined;
    since.isByPerson ||= since.isSequel === true;
  }

  private of({ path }: vscode.Uri): SinceLastSave {
    const since = this.documents.get(path) ?? { ...UNTOUCHED };
    this.documents.set(path, since);
    return since;
  }
}

/** The active editor, if it shows this document and is not an agent's diff, where Cline moves the cursor itself. */
function editorInSight(document: vscode.TextDocument): vscode.TextEditor | undefined {
  const { activeTextEditor: editor, tabGroups } = vscode.window;
  if (editor?.document !== document) return undefined;
  const input = tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputTextDiff && !OWN_DIFFS.includes(input.original.scheme) ? undefined : editor;
}

const isAtCursor = ({ selections }: vscode.TextEditor, { start, end }: vscode.Range): boolean =>
  selections.some((selection) =>
    [start, end].some(({ line }) => line >= selection.start.line && line <= selection.end.line),
  );
