import * as vscode from 'vscode';
import type { FileRef } from '../core/files/fileRef';
import { inert } from '../text/escape';
import { fileName } from '../text/names';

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

/** The little that is used of the editor's own git extension. */
interface Git {
  getRepository(uri: vscode.Uri): { getObjectDetails(commit: string, path: string): Promise<unknown> } | null;
  toGitUri(uri: vscode.Uri, commit: string): vscode.Uri;
}

/** Where the editor shows the file as of its last commit. There is none for a new file, or with git turned off. */
export async function lastCommitOf({ path }: FileRef): Promise<vscode.Uri | undefined> {
  const uri = vscode.Uri.file(path);
  try {
    const git = vscode.extensions.getExtension<{ getAPI(version: 1): Git }>('vscode.git')!.exports.getAPI(1);
    await git.getRepository(uri)!.getObjectDetails('HEAD', path);
    return (await isFile(uri)) ? git.toGitUri(uri, 'HEAD') : undefined;
  } catch {
    return undefined;
  }
}

export function showChanges(file: FileRef, committed: vscode.Uri, line?: number, viewColumn?: vscode.ViewColumn): void {
  const title = inert(`${fileName(file)} (since the last commit)`);
  void vscode.commands.executeCommand(
    'vscode.diff',
    committed,
    vscode.Uri.file(file.path),
    title,
    at(line, viewColumn),
  );
}

const at = (line?: number, viewColumn?: vscode.ViewColumn): vscode.TextDocumentShowOptions => ({
  selection: line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, 0),
  viewColumn,
});

const isFile = (uri: vscode.Uri): Thenable<boolean> =>
  vscode.workspace.fs.stat(uri).then(
    ({ type }) => (type & vscode.FileType.File) !== 0,
    () => false,
  );
