import * as vscode from 'vscode';
import { BoundedMap } from '../boundedMap';

interface SinceLastSave {
  edited: boolean;
  byPerson: boolean;
  changedAt: number;
  /** Where the cursor would be if the latest change came from Backspace or Tab. */
  keyStrokeAt?: vscode.Position;
}

const MAX_DOCUMENTS = 1000;

/** A key's change and its move of the cursor come together. A later move is someone reading. */
const KEY_STROKE_MS = 1000;

/** Tells a person's save from an agent's, by whether anyone typed before it. */
export class Typing implements vscode.Disposable {
  /** By path, which a notebook shares with its cells. */
  private readonly documents = new BoundedMap<string, SinceLastSave>(MAX_DOCUMENTS);
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument((event) => this.onChange(event)),
    vscode.window.onDidChangeTextEditorSelection((event) => this.onSelection(event)),
    // Agents save their own edits; what is left to auto-save is a person's paste or refactoring.
    vscode.workspace.onWillSaveTextDocument(({ document, reason }) => {
      if (reason !== vscode.TextDocumentSaveReason.Manual) this.of(document.uri).byPerson = true;
    }),
  );

  /** Whether the save that just happened wrote edits which no one typed. */
  takeSave(uri: vscode.Uri): 'typed' | 'untyped' {
    const since = this.documents.get(uri.path);
    this.documents.delete(uri.path);
    // Ctrl+S on a clean document writes it again; only a person does that.
    return since?.edited && !since.byPerson ? 'untyped' : 'typed';
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private onChange({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
    if (!['file', 'vscode-notebook-cell'].includes(document.uri.scheme)) return;
    const since = this.of(document.uri);
    // A reload from disk changes the text too, but never makes it dirty.
    since.edited ||= document.isDirty || document.uri.scheme !== 'file';
    since.byPerson ||= reason !== undefined;
    since.changedAt = Date.now();
    const change = contentChanges.at(-1);
    since.byPerson ||= change !== undefined && isForwardDelete(document, change);
    if (change)
      since.keyStrokeAt = /^[ \t]*$/.test(change.text)
        ? change.range.start.translate(0, change.text.length)
        : undefined;
  }

  /** Typing moves the cursor with the kind `Keyboard`; Backspace and Tab with no kind, as an agent's edit may. */
  private onSelection({ textEditor, kind, selections }: vscode.TextEditorSelectionChangeEvent): void {
    const since = this.documents.get(textEditor.document.uri.path);
    if (!since || Date.now() - since.changedAt > KEY_STROKE_MS) return;
    const { keyStrokeAt } = since;
    const isAtKeyStroke =
      kind === undefined && keyStrokeAt !== undefined && selections.some(({ active }) => active.isEqual(keyStrokeAt));
    since.byPerson ||= kind === vscode.TextEditorSelectionChangeKind.Keyboard || isAtKeyStroke;
  }

  private of(uri: vscode.Uri): SinceLastSave {
    const since = this.documents.get(uri.path) ?? { edited: false, byPerson: false, changedAt: 0 };
    this.documents.set(uri.path, since);
    return since;
  }
}

/** The Delete key leaves the cursor where it is, and so gives no selection event at all. */
function isForwardDelete(
  document: vscode.TextDocument,
  { text, range, rangeLength }: vscode.TextDocumentContentChangeEvent,
): boolean {
  const editor = vscode.window.activeTextEditor;
  const isWordOrLineEnd = range.isSingleLine || rangeLength <= 2;
  return (
    text === '' &&
    isWordOrLineEnd &&
    editor?.document === document &&
    editor.selections.some(({ active }) => active.isEqual(range.start))
  );
}
