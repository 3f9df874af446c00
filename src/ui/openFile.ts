import * as vscode from 'vscode';
import type { FileRef } from '../core/basics/fileRef';
import { inert } from '../text/escape';

/** Opens the last of the files that still exists, at a line counted from 1 if one is given, or says that it is gone. */
export async function openFile(
  files: readonly FileRef[],
  line?: number,
  viewColumn?: vscode.ViewColumn,
): Promise<void> {
  for (const { path } of files.toReversed()) {
    const uri = vscode.Uri.file(path);
    // Unlike `showTextDocument`, this opens a notebook as a notebook.
    if (await isFile(uri)) return vscode.commands.executeCommand('vscode.open', uri, at(line, viewColumn));
  }
  void vscode.window.showInformationMessage(inert(`${files[0]!.label} is gone: it no longer exists on disk.`));
}

export const at = (line?: number, viewColumn?: vscode.ViewColumn): vscode.TextDocumentShowOptions => ({
  selection: line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, 0),
  viewColumn,
});

export const isFile = (uri: vscode.Uri): Thenable<boolean> =>
  vscode.workspace.fs.stat(uri).then(
    ({ type }) => (type & vscode.FileType.File) !== 0,
    () => false,
  );
