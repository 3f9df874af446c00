import assert from 'node:assert/strict';
import { join } from 'node:path';
import { writeFiles } from '../support/files';
import { until } from '../support/until';
import { useEditor } from './editor';

/** An extension that edits and saves through the editor, as Copilot does: seven flips a run. */
const AGENT = {
  'package.json': JSON.stringify({
    name: 'agent',
    publisher: 'test',
    version: '1.0.0',
    engines: { vscode: '^1.93.0' },
    main: 'main.js',
    contributes: { commands: [{ command: 'agent.run', title: 'Run the editor agent' }] },
  }),
  'main.js': `
    const vscode = require('vscode');
    exports.activate = () => vscode.commands.registerCommand('agent.run', async () => {
      const editor = vscode.window.activeTextEditor;
      for (let i = 0; i < 7; i++) {
        await editor.edit((edit) => edit.replace(editor.document.lineAt(0).range, editor.document.getText() === 'A' ? 'BB' : 'A'));
        await editor.document.save();
        await new Promise((resolve) => setTimeout(resolve, 500));
      }
      vscode.window.showInformationMessage('The agent is done');
    });`,
};

describe('an agent that edits through the editor', () => {
  const editor = useEditor({
    prepare({ home, workspace }) {
      writeFiles(join(home, 'agent'), AGENT);
      writeFiles(workspace, { 'agent.txt': '' });
      return { alongside: join(home, 'agent') };
    },
  });

  it('is offered to be watched, and then trips', async () => {
    await editor.set({ 'thrashWatch.saveGraceMs': 200 });
    await editor.openFile('agent.txt');
    await editor.command('Run the editor agent');
    await editor.toast('The agent is done').waitFor();
    assert.deepEqual(editor.newEvents(), []);
    await editor.toast('agent.txt keeps being saved').getByText('Watch editor agents').click();
    await until(() => editor.userSettings()['thrashWatch.includeEditorSaves']);
    await editor.command('Run the editor agent');
    await editor.untilStatus('agent looping: agent.txt');
  });
});
