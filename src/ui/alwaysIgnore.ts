import * as vscode from 'vscode';
import type { FileRef } from '../core/files/fileRef';
import { SECTION, withGlob } from '../settings';
import { inert } from '../text/escape';
import { ignoreChoices } from '../text/ignoreChoices';
import { saveSetting } from './saveSetting';

/** Asks what to ignore, and adds it to the `exclude` of the file's workspace folder alone. */
export async function alwaysIgnore(file: FileRef): Promise<void> {
  const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file.path));
  // A workspace file may gain folders later, so even its only folder gets a list of its own.
  const isInWorkspaceFile = vscode.workspace.workspaceFile !== undefined;
  const choice = await vscode.window.showQuickPick(ignoreChoices(file), {
    title: inert(`Always ignore ${file.label}`),
    placeHolder: inert(`Adds a glob to ${SECTION}.exclude in the settings of ${folder?.name ?? 'this folder'}`),
  });
  if (!choice) return;

  const { workspaceValue, workspaceFolderValue } =
    vscode.workspace.getConfiguration(SECTION, folder).inspect('exclude') ?? {};
  // A folder's list adds to the workspace's. A workspace's list replaces the user's, so it starts as a copy of that.
  const inherited: unknown = vscode.workspace.getConfiguration(SECTION).get('exclude');
  const before = isInWorkspaceFile ? workspaceFolderValue : (workspaceValue ?? inherited);
  const after = withGlob(before, choice.glob);
  if (after === undefined) {
    const message = `${SECTION}.exclude is not a list of globs, so it was left as it is. Correct it, and try again.`;
    return void vscode.window.showErrorMessage(message);
  }
  const { Workspace, WorkspaceFolder } = vscode.ConfigurationTarget;
  await saveSetting('exclude', after, isInWorkspaceFile ? WorkspaceFolder : Workspace, folder);
}
