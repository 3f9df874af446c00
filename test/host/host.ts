import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { name, publisher } from '../../package.json';
import { Observer } from '../support/observer';
import { until } from '../support/until';

const changedSettings = new Map();
let folders = 0;

/** The extension as it runs in the editor. */
class Host extends Observer {
  /** The errors that were caught. A test that leaves one here fails. */
  bugs = [];

  get status() {
    return this.parts.statusBar.item.text;
  }

  get pipeline() {
    return this.parts.watch.watching.pipeline;
  }

  uri = (file) => vscode.Uri.file(this.path(file));

  async reset() {
    await vscode.commands.executeCommand('thrashWatch.reset');
    // The open files are read anew.
    if (vscode.window.tabGroups.activeTabGroup.tabs.length > 0) await this.hearAll();
  }

  async set(key, value, section = 'thrashWatch') {
    changedSettings.set(key, section);
    await vscode.workspace.getConfiguration(section).update(key, value, vscode.ConfigurationTarget.Global);
  }

  async open(file) {
    const editor = await vscode.window.showTextDocument(this.uri(file));
    await this.settle();
    return editor;
  }
}

export const host = new Host();

before(async () => {
  host.workspace = vscode.workspace.workspaceFolders[0].uri.fsPath;
  host.parts = await vscode.extensions.getExtension(`${publisher}.${name}`).activate();
  host.parts.monitor.onDidApply('the tests', ({ input, outcome }) => host.record(input, outcome));
  const { log } = host.parts;
  const bug = log.bug.bind(log);
  log.bug = (where, error) => {
    host.bugs.push(`${where}: ${error.stack}`);
    bug(where, error);
  };
  const notCounted = log.notCounted.bind(log);
  log.notCounted = (file, why) => {
    host.skips.push({ file, why });
    notCounted(file, why);
  };
  // The editor starts its watcher a little after the extension host.
  await until(() => {
    if (host.skips.length === 0) writeFileSync(join(host.workspace, `start-${Math.floor(Date.now() / 500)}.tmp`), '');
    return host.skips.length > 0;
  });
});

beforeEach(async () => {
  host.folder = join(host.workspace, `test-${++folders}`);
  mkdirSync(host.folder);
  await host.begin();
});

afterEach(async () => {
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  for (const [key, section] of changedSettings) await host.set(key, undefined, section);
  changedSettings.clear();
  assert.deepEqual(host.bugs.splice(0), []);
});
