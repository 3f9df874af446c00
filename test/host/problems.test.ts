import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { until } from '../support/until';
import { host } from './host';

const FILE = 'sub/a.txt';
const lines = Array.from({ length: 60 }, (_, i) => `line ${i + 1}`);
const versionWith = (changes) => lines.map((line, i) => changes[i + 1] ?? line).join('\n');
const problems = () => vscode.languages.getDiagnostics(host.uri(FILE));

async function loop() {
  mkdirSync(host.path('sub'));
  await host.write(FILE, ...[0, 1, 0, 1, 0].map((flip) => versionWith({ 3: `flip ${flip}` })));
}

describe('the Problems panel', () => {
  it('gets nothing by default, and a warning at the loop’s lines when asked', async () => {
    await loop();
    assert.deepEqual(problems(), []);
    await host.set('reportToProblems', true);
    assert.deepEqual(
      problems().map(({ severity, source, range }) => [severity, source, range.start.line, range.end.line]),
      [[vscode.DiagnosticSeverity.Warning, 'ThrashWatch', 2, 2]],
    );
  });

  it('follows the loop’s lines when the user adds lines above', async () => {
    await host.set('reportToProblems', true);
    await loop();
    const editor = await host.open(FILE);
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'above\n'.repeat(15)));
    await editor.document.save();
    await until(problems, ([shown]) => shown?.range.start.line === 17);
  });

  it('has an entry for each loop of a file', async () => {
    await host.set('reportToProblems', true);
    await loop();
    await host.write(FILE, ...[0, 1, 0, 1, 0].map((flip) => versionWith({ 3: 'flip 0', 40: `other ${flip}` })));
    await host.write(FILE, versionWith({ 3: 'flip 1', 40: 'other 0' }));
    assert.deepEqual(
      problems().map(({ range }) => range.start.line),
      [2, 39],
    );
  });

  it('gets nothing for a signal below a likely loop', async () => {
    await host.set('reportToProblems', true);
    mkdirSync(host.path('sub'));
    await host.flip(FILE);
    assert.deepEqual([host.signalsOf(FILE), problems()], [['oscillation'], []]);
  });

  for (const [name, end] of Object.entries({
    'the agent moves on': () =>
      host.write(
        FILE,
        versionWith({ 3: 'flip 0', 20: 'new' }),
        versionWith({ 3: 'flip 0', 20: 'new', 30: 'newer' }),
        versionWith({ 3: 'flip 0', 20: 'new', 30: 'newer', 40: 'newest' }),
      ),
    'a churn window passes': () => host.set('churnWindowMinutes', 0.02),
    'the file is muted': () => host.parts.monitor.apply({ kind: 'mute', file: host.events[0].file }),
    'history is reset': () => vscode.commands.executeCommand('thrashWatch.reset'),
    'ThrashWatch is turned off': () => host.set('enabled', false),
    'the setting is turned off': () => host.set('reportToProblems', false),
    'the user saves a fix': async () => {
      const editor = await host.open(FILE);
      editor.selection = new vscode.Selection(2, 0, 2, 0);
      await editor.edit((edit) => edit.insert(new vscode.Position(2, 0), '// '));
      await editor.document.save();
    },
    'the file is deleted': () => rmSync(host.path(FILE)),
    'its folder is moved away': () => renameSync(host.path('sub'), host.path('elsewhere')),
  })) {
    it(`is cleared when ${name}`, async () => {
      await host.set('reportToProblems', true);
      await loop();
      assert.equal(problems().length, 1);
      await end();
      await until(problems, (shown) => shown.length === 0);
    });
  }
});
