import * as vscode from 'vscode';
import { BoundedMap } from '../boundedMap';
import type { Clock } from '../clock';

interface SinceLastSave {
  isEdited: boolean;
  isByPerson: boolean;
  changedAt: number;
  /** When a change last landed at the cursor. */
  atCursorAt?: number;
}

const MAX_DOCUMENTS = 1000;

/** A key's change and its move of the cursor come together. A later move is someone reading. */
const KEY_STROKE_MS = 1000;

/** A program does its next step within this time, and a person takes longer. */
const AT_ONCE_MS = 250;

/** The Settings editor and its like write these for the user. */
const EDITOR_SETTINGS = /\/\.vscode\/[^/]+\.json$|\.code-workspace$/;

const WORD = /[\p{L}\p{N}]/u;

/** Tells a person's save from an agent's. The API does not say who edits, so any sign of a person is enough. */
export class Typing implements vscode.Disposable {
  /** By path, which a notebook shares with its cells. */
  private readonly documents = new BoundedMap<string, SinceLastSave>(MAX_DOCUMENTS);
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
    this.documents.delete(path);
    // Ctrl+S on a clean document writes it again; only a person does that.
    return !since?.isEdited || since.isByPerson || EDITOR_SETTINGS.test(path);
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
    if (changes.some(({ range }) => isAtCursor(document, range))) {
      since.atCursorAt = since.changedAt;
      // Backspace, Delete, Tab and Toggle Comment write no word.
      since.isByPerson ||= !changes.some(({ text }) => WORD.test(text));
    }
    this.noteReplacement(changes, since);
  }

  /** Rename and Replace in Files make one small edit in several places at once, in one file or in several. */
  private noteReplacement(changes: readonly vscode.TextDocumentContentChangeEvent[], since: SinceLastSave): void {
    const isSmall = changes.every(({ range, text }) => range.isSingleLine && !text.includes('\n'));
    if (!isSmall || !changes.some(({ text }) => /\p{L}/u.test(text))) return;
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
    // Agents save their own edits, and do so at once. A completion or a Vim command waits for its user's save.
    since.isByPerson ||= reason !== vscode.TextDocumentSaveReason.Manual;
    since.isByPerson ||= this.clock.now() - (since.atCursorAt ?? Infinity) > AT_ONCE_MS;
  }

  private of({ path }: vscode.Uri): SinceLastSave {
    const since = this.documents.get(path) ?? { isEdited: false, isByPerson: false, changedAt: 0 };
    this.documents.set(path, since);
    return since;
  }
}

/** A side of a diff has no column. That is where Cline shows its edits, with the cursor on them. */
function isAtCursor(document: vscode.TextDocument, { start, end }: vscode.Range): boolean {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document !== document || (document.uri.scheme === 'file' && editor.viewColumn === undefined))
    return false;
  return editor.selections.some((selection) =>
    [start, end].some(({ line }) => line >= selection.start.line && line <= selection.end.line),
  );
}
