import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import type { FileRef } from '../../core/basics/fileRef';
import { inert } from '../../text/escape';
import { fileName } from '../../text/names';
import { at, isFile } from '../openFile';

/** The little that is used of the editor's own git extension. */
interface GitApi {
  getRepository(uri: vscode.Uri): GitApiRepository | null;
  toGitUri(uri: vscode.Uri, commit: string): vscode.Uri;
}

interface GitApiRepository {
  readonly rootUri: vscode.Uri;
  getCommit(ref: string): Promise<{ hash: string }>;
  getObjectDetails(commit: string, path: string): Promise<unknown>;
}

/** Where the editor shows the file as of its last commit. There is none for a new file, or with git turned off. */
export async function lastCommitOf(file: FileRef): Promise<vscode.Uri | undefined> {
  const uri = vscode.Uri.file(file.path);
  // The git extension says all of these by throwing.
  try {
    const git = vscode.extensions.getExtension<{ getAPI(version: 1): GitApi }>('vscode.git')!.exports.getAPI(1);
    if (!(await isFile(uri))) return undefined;
    const repository = git.getRepository(uri);
    const isOpen = repository && repository.rootUri.fsPath.length >= file.tree.root.length;
    if (!isOpen && file.tree.gitDir) return await throughMainRepository(git, file, file.tree.gitDir);
    await repository!.getObjectDetails('HEAD', file.path);
    return git.toGitUri(uri, 'HEAD');
  } catch {
    return undefined;
  }
}

/**
 * Opening a worktree would add it to the user's Source Control view. There is no need: its commits lie in the main
 * repository, which knows its HEAD as `worktrees/NAME/HEAD`.
 */
async function throughMainRepository(git: GitApi, file: FileRef, gitDir: string): Promise<vscode.Uri> {
  const main = git.getRepository(vscode.Uri.file(gitDir)) ?? git.getRepository(vscode.Uri.file(file.path))!;
  const { hash } = await main.getCommit(`worktrees/${basename(gitDir)}/HEAD`);
  const path = join(main.rootUri.fsPath, file.inTree);
  await main.getObjectDetails(hash, path);
  return git.toGitUri(vscode.Uri.file(path), hash);
}

/** Compares the file with the commit that is its last by now. */
export async function showChanges(file: FileRef, line?: number, viewColumn?: vscode.ViewColumn): Promise<void> {
  const [committed, name] = [await lastCommitOf(file), inert(fileName(file))];
  if (!committed) return void vscode.window.showInformationMessage(`${name} is gone, or is not in the last commit.`);
  const [current, title] = [vscode.Uri.file(file.path), `${name} (since the last commit)`];
  await vscode.commands.executeCommand('vscode.diff', committed, current, title, at(line, viewColumn));
}
