import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { name, publisher } from '../../package.json';
import { until } from '../support/until';

export const CALM = '$(pulse) agent: calm';
export const looping = (subject) => `$(warning) agent looping: ${subject}`;

const workspace = vscode.workspace.workspaceFolders[0].uri.fsPath;
const changedSettings = new Map();
let folders = 0;
let markers = 0;

/** The running extension, and what it has done since the test began. Each test has a folder of its own. */
export const host = {
  parts: undefined,
  folder: '',
  inputs: [],
  events: [],
  warnings: [],
  offers: [],
  skips: [],
  statuses: new Set(),

  get status() {
    return this.parts.statusBar.item.text;
  },
  get pipeline() {
    return this.parts.watch.watching.pipeline;
  },
  path: (file) => join(host.folder, file),
  uri: (file) => vscode.Uri.file(host.path(file)),
  isAbout: (file) => (entry) => entry.file?.path === host.uri(file).fsPath,
  writesTo: (file) => host.inputs.filter(host.isAbout(file)).filter(({ kind }) => kind === 'write').length,
  signalsOf: (file) => host.events.filter(host.isAbout(file)).map(({ signals }) => signals.join('+')),
  whyNot: (file) => [...new Set(host.skips.filter(host.isAbout(file)).map(({ why }) => why))],

  async set(key, value, section = 'thrashWatch') {
    changedSettings.set(key, section);
    await vscode.workspace.getConfiguration(section).update(key, value, vscode.ConfigurationTarget.Global);
  },

  /** Does something to a file, and waits until the extension has counted it or said why not. */
  async change(file, action) {
    const reactions = () => [...this.inputs, ...this.skips].filter(this.isAbout(file)).length;
    const before = reactions();
    await action(this.path(file));
    await until(reactions, (now) => now > before, `a reaction to ${file}`);
    await this.settle();
  },

  async write(file, ...contents) {
    for (const content of contents) await this.change(file, (path) => writeFileSync(path, content));
  },

  flip: (file) => host.write(file, 'A\n', 'B\n', 'A\n'),

  /** Waits until all that has happened on disk has been dealt with. Events keep their order, so a marker comes last. */
  async settle() {
    const marker = join(workspace, `marker-${markers++}.tmp`);
    const { pipeline } = this;
    await until(() => !pipeline.flood.isFlooding);
    writeFileSync(marker, '');
    await until(
      () => this.skips.some(({ file }) => file.path === vscode.Uri.file(marker).fsPath),
      Boolean,
      'the marker',
    );
    const isBusy = () =>
      pipeline.looks.size + pipeline.gate.files.length + pipeline.deletes.size > 0 ||
      pipeline.flood.isFlooding ||
      pipeline.flood.batch.length > 0;
    await until(
      () => !isBusy() && !pipeline.newFolders?.isWalking && !pipeline.newFolders?.timer,
      Boolean,
      'the pipeline to drain',
    );
  },

  /** Forgets the test's set-up. */
  async begin() {
    await this.settle();
    await vscode.commands.executeCommand('thrashWatch.reset');
    await this.settle();
    for (const list of [this.inputs, this.events, this.warnings, this.offers, this.skips]) list.length = 0;
    this.statuses = new Set([this.status]);
  },

  /** Nothing has been signalled, not for a moment; and that is not because the extension is dead. */
  async assertCalm(canary = 'canary.txt') {
    await this.settle();
    assert.deepEqual(
      this.events.map(({ file, signals }) => [file?.label ?? 'burst', signals]),
      [],
    );
    assert.deepEqual([...this.statuses], [CALM]);
    await this.flip(canary);
    assert.deepEqual(this.signalsOf(canary), ['oscillation']);
  },

  async open(file) {
    const editor = await vscode.window.showTextDocument(this.uri(file));
    await this.settle();
    return editor;
  },
};

before(async () => {
  host.parts = await vscode.extensions.getExtension(`${publisher}.${name}`).activate();
  host.parts.monitor.onDidApply(({ input, outcome }) => {
    if (!outcome.duplicate) host.inputs.push(input);
    host.events.push(...outcome.events);
    host.warnings.push(...(outcome.warnings ?? []));
    if (outcome.editorAgentIn) host.offers.push(outcome.editorAgentIn);
    host.statuses.add(host.status);
  });
  const { log } = host.parts;
  const notCounted = log.notCounted.bind(log);
  log.notCounted = (file, why) => {
    host.skips.push({ file, why: why() });
    notCounted(file, why);
  };
  // The editor starts its watcher a little after the extension host.
  await until(() => {
    if (host.skips.length === 0) writeFileSync(join(workspace, `start-${Math.floor(Date.now() / 500)}.tmp`), '');
    return host.skips.length > 0;
  });
});

beforeEach(async () => {
  host.folder = join(workspace, `test-${++folders}`);
  mkdirSync(host.folder);
  await host.begin();
});

afterEach(async () => {
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  for (const [key, section] of changedSettings) await host.set(key, undefined, section);
  changedSettings.clear();
});
