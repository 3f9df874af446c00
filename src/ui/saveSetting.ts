import * as vscode from 'vscode';
import { listOf, SECTION, type Settings } from '../settings';
import { inert } from './text/escape';

const section = (): vscode.WorkspaceConfiguration => vscode.workspace.getConfiguration(SECTION);

/** Saves to user settings, and says so if the workspace's own value wins all the same. */
export async function saveUserSetting<Name extends keyof Settings>(name: Name, value: Settings[Name]): Promise<void> {
  if (!(await save(name, value, vscode.ConfigurationTarget.Global))) return;
  const override = section().inspect(name)?.workspaceValue;
  if (override === undefined || override === value) return;
  const message = `${SECTION}.${name} is now ${JSON.stringify(value)} in your user settings, but a workspace setting overrides that with ${JSON.stringify(override)}.`;
  void vscode.window.showWarningMessage(inert(message), 'Open workspace settings').then((choice) => {
    if (choice)
      void vscode.commands.executeCommand('workbench.action.openWorkspaceSettings', { query: `${SECTION}.${name}` });
  });
}

/** A workspace's list replaces the user's, so it starts from whatever applies now. */
export async function addWorkspaceExclude(glob: string): Promise<void> {
  const entries = listOf(section().get('exclude')) ?? [];
  await save('exclude', entries.includes(glob) ? entries : [...entries, glob], vscode.ConfigurationTarget.Workspace);
}

async function save(name: keyof Settings, value: unknown, target: vscode.ConfigurationTarget): Promise<boolean> {
  try {
    await section().update(name, value, target);
    return true;
  } catch (error) {
    void vscode.window.showErrorMessage(
      inert(`${SECTION}.${name} was not saved. ${error instanceof Error ? error.message : String(error)}`),
    );
    return false;
  }
}
