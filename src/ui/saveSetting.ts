import * as vscode from 'vscode';
import { SECTION, type Settings } from '../settings';
import { inert } from '../text/escape';
import { BUTTONS, WARNS_LESS } from '../text/forUser/warnings';

/** Saves to user settings, and says whether it did. A value that the workspace would override is not saved unseen. */
export async function saveUserSetting<Name extends keyof Settings>(
  name: Name,
  value: Settings[Name],
): Promise<boolean> {
  const override = vscode.workspace.getConfiguration(SECTION).inspect(name)?.workspaceValue;
  if (override === undefined || override === value) return saveSetting(name, value, vscode.ConfigurationTarget.Global);
  const message = `Nothing was changed, because this workspace's settings set ${SECTION}.${name} to ${JSON.stringify(override)}. That overrides your user settings.`;
  void vscode.window.showWarningMessage(inert(message), 'Open workspace settings').then((choice) => {
    if (choice)
      void vscode.commands.executeCommand('workbench.action.openWorkspaceSettings', { query: `${SECTION}.${name}` });
  });
  return false;
}

/** What `warnOn` was before Warn less. A second click, on a warning that was still showing, must not lose it. */
let beforeWarnLess: { value: unknown } | undefined;

export async function warnLess(): Promise<void> {
  const saved = (): unknown => vscode.workspace.getConfiguration(SECTION).inspect('warnOn')?.globalValue;
  if (saved() !== 'likelyLoop') beforeWarnLess = { value: saved() };
  if (!(await saveUserSetting('warnOn', 'likelyLoop'))) return;
  const before = beforeWarnLess;
  void vscode.window.showInformationMessage(WARNS_LESS, ...(before ? [BUTTONS.undo] : [])).then((choice) => {
    // The user may since have changed the setting, or deleted it.
    if (choice && saved() === 'likelyLoop')
      void saveSetting('warnOn', before?.value, vscode.ConfigurationTarget.Global);
  });
}

export async function saveSetting(
  name: keyof Settings,
  value: unknown,
  target: vscode.ConfigurationTarget,
  folder?: vscode.WorkspaceFolder,
): Promise<boolean> {
  try {
    await vscode.workspace.getConfiguration(SECTION, folder).update(name, value, target);
    return true;
  } catch (error) {
    void vscode.window.showErrorMessage(
      inert(`${SECTION}.${name} was not saved. ${error instanceof Error ? error.message : String(error)}`),
    );
    return false;
  }
}
