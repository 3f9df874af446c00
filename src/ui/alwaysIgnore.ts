import * as vscode from 'vscode';
import type { FileRef } from '../core/files/fileRef';
import { SECTION, withGlob, withoutGlob } from '../settings';
import { inert } from '../text/escape';
import { ignoreChoices, ignored } from '../text/ignoreChoices';
import { BUTTONS } from '../text/warnings';
import { saveSetting } from './saveSetting';

/** Asks what to ignore, and adds it to the `exclude` of the file's workspace folder alone. */
export async function alwaysIgnore(file: FileRef): Promise<void> {
  const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file.path));
  // A workspace file may gain folders later, so even its only folder gets a list of its own.
  const isInWorkspaceFile = vscode.workspace.workspaceFile !== undefined;
  const place = `${file.label.slice(0, -file.relative.length)}.vscode/settings.json`;
  const choice = await vscode.window.showQuickPick(ignoreChoices(file), {
    title: inert(`Always ignore ${file.label}`),
    placeHolder: inert(`Adds a glob to ${SECTION}.exclude in ${place}`),
  });
  if (!choice) return;

  const { Workspace, WorkspaceFolder } = vscode.ConfigurationTarget;
  const save = (value: unknown): Promise<boolean> =>
    saveSetting('exclude', value, isInWorkspaceFile ? WorkspaceFolder : Workspace, folder);
  const saved = (): unknown =>
    vscode.workspace.getConfiguration(SECTION, folder).inspect('exclude')?.[
      isInWorkspaceFile ? 'workspaceFolderValue' : 'workspaceValue'
    ];
  const before = saved();
  // A folder's list adds to the workspace's. A workspace's list replaces the user's, so it starts as a copy of that.
  const isCopy = before === undefined && !isInWorkspaceFile;
  const copied: unknown = isCopy ? vscode.workspace.getConfiguration(SECTION).get('exclude') : undefined;
  const after = withGlob(before ?? copied, choice.glob);
  if (after === undefined) {
    const message = `${SECTION}.exclude is not a list of globs, so it was left as it is. Correct it, and try again.`;
    return void vscode.window.showErrorMessage(message);
  }
  if (!(await save(after))) return;
  const message = ignored(choice.glob, place, isCopy && Object.keys(after).length > 1);
  if (!(await vscode.window.showInformationMessage(message, BUTTONS.undo))) return;
  // The click may come much later, and must not take back what was added since.
  await save(JSON.stringify(saved()) === JSON.stringify(after) ? before : withoutGlob(saved(), choice.glob));
}
