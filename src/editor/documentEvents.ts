import * as vscode from 'vscode';
import type { DocumentEvent } from '../watch/author/typing';
import { isUnderReview, onChatEvent, reviewOf } from './chatEvents';

/** The left side of a diff that a person opens. An agent's diff has a scheme of its own. */
const OWN_DIFFS = ['git', 'file', 'vscode-local-history'];

/** Tells `take` of all that bears on whose save it is. A notebook shares its path with its cells. */
export function onDocumentEvent(take: (uri: vscode.Uri, event: DocumentEvent) => void): vscode.Disposable {
  const { workspace, window } = vscode;
  const willSave = (uri: vscode.Uri, reason: vscode.TextDocumentSaveReason): void =>
    take(uri, { kind: 'willSave', isAuto: reason !== vscode.TextDocumentSaveReason.Manual });
  return vscode.Disposable.from(
    workspace.onDidChangeTextDocument(({ document, contentChanges, reason }) => {
      const { uri } = document;
      // The cells of the chat's copy of a notebook have the same path, and a query.
      const isCell = uri.scheme === 'vscode-notebook-cell' && uri.query === '';
      if (uri.scheme !== 'file' && !isCell) return;
      const edits = contentChanges.map(({ range: { start, end }, rangeLength, text }) => {
        return { first: start.line, last: end.line, removed: rangeLength, text };
      });
      // A reload from disk changes the text too, but never makes it dirty.
      const isDirty = document.isDirty || isCell;
      take(uri, { kind: 'change', edits, isDirty, isUndo: reason !== undefined, cursors: cursorsIn(document) });
    }),
    window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
      if (kind === vscode.TextEditorSelectionChangeKind.Keyboard) take(textEditor.document.uri, { kind: 'key' });
    }),
    workspace.onWillSaveTextDocument(({ document, reason }) => willSave(document.uri, reason)),
    workspace.onWillSaveNotebookDocument(({ notebook, reason }) => willSave(notebook.uri, reason)),
    workspace.onDidSaveTextDocument((document) => take(document.uri, { kind: 'save', review: reviewOf(document) })),
    workspace.onDidSaveNotebookDocument(({ uri }) =>
      take(uri, { kind: 'save', review: isUnderReview(uri) ? {} : undefined }),
    ),
    onChatEvent(take),
    onCustomSave((uri) => take(uri, { kind: 'save' })),
  );
}

/** The selected lines, if the user works in this document. An agent's diff, where it moves the cursor, is not that. */
function cursorsIn(document: vscode.TextDocument): { first: number; last: number }[] | undefined {
  const { activeTextEditor: editor, tabGroups } = vscode.window;
  const input = tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputCustom && input.uri.path === document.uri.path) return [];
  const isAgentDiff = input instanceof vscode.TabInputTextDiff && !OWN_DIFFS.includes(input.original.scheme);
  if (editor?.document !== document || isAgentDiff) return undefined;
  return editor.selections.map(({ start, end }) => ({ first: start.line, last: end.line }));
}

/** A custom editor with no text document announces no save. Its tab only stops being dirty. */
function onCustomSave(take: (uri: vscode.Uri) => void): vscode.Disposable {
  const dirty = new WeakSet<vscode.Tab>();
  return vscode.window.tabGroups.onDidChangeTabs(({ changed }) => {
    for (const tab of changed) {
      const uri = tab.input instanceof vscode.TabInputCustom && tab.input.uri;
      if (!uri || vscode.workspace.textDocuments.some((document) => document.uri.path === uri.path)) continue;
      if (tab.isDirty) dirty.add(tab);
      else if (dirty.delete(tab)) take(uri);
    }
  });
}
