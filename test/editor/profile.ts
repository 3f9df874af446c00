import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './cleanUp';

const QUIET_EDITOR = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'files.autoSave': 'off',
  'git.openRepositoryInParentFolders': 'never',
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
};

/** A throwaway editor profile, with an empty workspace beside it. */
export function createProfile(settings = {}) {
  const home = scratchFolder();
  const [userData, extensions, workspace] = ['user-data', 'extensions', 'workspace'].map((name) => join(home, name));
  for (const folder of [join(userData, 'User'), extensions, workspace]) mkdirSync(folder, { recursive: true });
  const settingsFile = join(userData, 'User', 'settings.json');
  const setSettings = (more) =>
    writeFileSync(settingsFile, JSON.stringify({ ...QUIET_EDITOR, ...settings, ...more }, null, 2));
  setSettings({});
  return {
    home,
    userData,
    workspace,
    settingsFile,
    setSettings,
    args: ['--user-data-dir', userData, '--extensions-dir', extensions],
  };
}
