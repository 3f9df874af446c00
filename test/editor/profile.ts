import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../support/files';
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
  const userHome = join(home, "it's my home");
  for (const folder of [extensions, workspace, userHome]) mkdirSync(folder);
  const write = (scope, values) =>
    writeFiles(join(userData, scope), { 'settings.json': JSON.stringify(values, null, 2) });
  const logs = join(userData, 'logs');
  const profile = {
    home,
    userHome,
    userData,
    workspace,
    args: ['--user-data-dir', userData, '--extensions-dir', extensions],
    /** The editor empties the file and then fills it, so a look in between finds no settings. */
    userSettings: () => JSON.parse(readFileSync(join(userData, 'User', 'settings.json'), 'utf8') || '{}'),
    /** The editor's home is a scratch one, so nothing that it runs can touch the real one. */
    env: {
      ...{ HOME: userHome, USERPROFILE: userHome, XDG_CONFIG_HOME: join(userHome, '.config') },
      ...{ CLAUDE_CONFIG_DIR: '', CODEX_HOME: '', GEMINI_CLI_HOME: '', COPILOT_HOME: '' },
    },
    logNames: () => (existsSync(logs) ? readdirSync(logs, { recursive: true }) : []),
    /** VS Code's own copies of the Output channel, oldest first. There is one once ThrashWatch has started. */
    logFiles: () =>
      profile
        .logNames()
        .filter((name) => name.endsWith('ThrashWatch.log'))
        .sort()
        .map((name) => join(logs, name)),
    restoreUserSettings: (more) => write('User', { ...QUIET_EDITOR, ...settings, ...more }),
    /** code-server does not notice its user settings change on disk, but does notice these. */
    setMachineSettings: (values) => write('Machine', values),
  };
  profile.restoreUserSettings();
  profile.setMachineSettings({});
  return profile;
}
