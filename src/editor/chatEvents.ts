import * as vscode from 'vscode';
import type { Review } from '../watch/author/reviews';
import type { DocumentEvent } from '../watch/author/typing';
import { sha1Of } from '../watch/hash/version';

// The editor's chat keeps documents of its own under the path of each file that Copilot has edited.

/** What Undo would bring back, for text and for a notebook. */
const ORIGINALS = ['chat-editing-text-model', 'chat-editing-notebook-snapshot-model'];

/** The chat opens these to count an edit's lines as it shows the edit. A way back is not shown. */
const SNAPSHOT = 'chat-editing-snapshot-text-model';

/** Tells `take` of the signs that an edit is Copilot's own, or that it is not. */
export function onChatEvent(take: (uri: vscode.Uri, event: DocumentEvent) => void): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(({ uri }) => uri.scheme === SNAPSHOT && take(uri, { kind: 'copilot' })),
    // A new file has no snapshot. The chat makes it empty, and then fills it.
    vscode.workspace.onDidCreateFiles(({ files }) => files.forEach((uri) => take(uri, { kind: 'copilot' }))),
    // Copilot edits, adds or deletes a cell. A way back puts new cells in the place of the old.
    vscode.workspace.onDidChangeNotebookDocument(({ notebook: { uri }, contentChanges, cellChanges }) => {
      const isEdit = contentChanges.length > 0 || cellChanges.some(({ document }) => document);
      if (uri.scheme !== 'file' || !isEdit || !isUnderReview(uri)) return;
      const isRestored = contentChanges.some(({ addedCells, removedCells }) => addedCells[0] && removedCells[0]);
      take(uri, { kind: isRestored ? 'restored' : 'copilot' });
    }),
  );
}

/** Whether Copilot has edited the file in a chat that is still open. */
export const isUnderReview = (uri: vscode.Uri): boolean =>
  [...vscode.workspace.textDocuments, ...vscode.workspace.notebookDocuments].some(isOriginalOf(uri));

export function reviewOf(document: vscode.TextDocument): Review | undefined {
  const original = vscode.workspace.textDocuments.find(isOriginalOf(document.uri));
  return original && { saved: sha1Of(document.getText()), original: sha1Of(original.getText()) };
}

const isOriginalOf =
  ({ path }: vscode.Uri) =>
  ({ uri }: { readonly uri: vscode.Uri }): boolean =>
    ORIGINALS.includes(uri.scheme) && uri.path === path;
