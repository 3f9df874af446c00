import * as vscode from 'vscode';
import type { FileRef } from '../core/files/fileRef';
import { inert } from '../text/escape';

/** Opens a file, at a line counted from 1 if one is given, or says that it is gone. */
export async function openFile(file: FileRef, line?: number, viewColumn?: vscode.ViewColumn): Promise<void> {
  const uri = vscode.Uri.file(file.path);
  const isThere = await vscode.workspace.fs.stat(uri).then(
    ({ type }) => (type & vscode.FileType.File) !== 0,
    () => false,
  );
  if (!isThere)
    return void vscode.window.showInformationMessage(inert(`${file.label} is gone: it no longer exists on disk.`));
  const selection = line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, 0);
  // Unlike `showTextDocument`, this opens a notebook as a notebook.
  await vscode.commands.executeCommand('vscode.open', uri, {
    selection,
    viewColumn,
  } satisfies vscode.TextDocumentShowOptions);
}
