import assert from 'node:assert/strict';
import { symlinkSync, writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { need, symbolicLinks } from '../support/needs';
import { CALM, looping } from '../support/observer';
import { until } from '../support/until';
import { host } from './host';

/** Opens a file with no history. Its write is heard first, as that of an open file would wait out the save grace. */
async function openExisting(file, content) {
  await host.write(file, content);
  const editor = await host.open(file);
  await host.begin();
  return editor;
}

/** Edits as Copilot and Cline do: through the editor, with no key pressed. */
async function saveAsAgent(file, ...contents) {
  // In front of the user, a save that a busy machine delays would pass for the user's.
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(), { preview: false });
  const document = await vscode.workspace.openTextDocument(host.uri(file));
  for (const content of contents) {
    const edit = new vscode.WorkspaceEdit();
    edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), content);
    await vscode.workspace.applyEdit(edit);
    await host.change(file, () => document.save());
  }
}

/** Types, as far as the API can: an edit with no word in it, at the cursor. */
async function type(file, content) {
  const editor = await vscode.window.showTextDocument(host.uri(file));
  const all = () => new vscode.Range(0, 0, editor.document.lineCount, 0);
  editor.selection = new vscode.Selection(0, 0, 0, 0);
  await editor.edit((edit) => edit.delete(all()));
  await editor.edit((edit) => edit.replace(all(), content));
  return editor.document;
}

async function saveAsUser(file, ...contents) {
  for (const content of contents) await host.change(file, async () => (await type(file, content)).save());
}

describe('saves', () => {
  it('by the user are not counted', async () => {
    await openExisting('a.ts', 'A');
    await saveAsUser('a.ts', ...'BABABA');
    assert.ok(host.whyNot('a.ts').includes('your own save'));
    await host.assertCalm();
  });

  for (const graceMs of [1500, 0]) {
    it(`by an agent are weighed once each, for a likely loop alone, with a grace of ${graceMs} ms`, async () => {
      await host.set('saveGraceMs', graceMs);
      await openExisting('a.ts', 'start');
      await saveAsAgent('a.ts', ...'ABABAB');
      assert.deepEqual([host.writesTo('a.ts'), [...new Set(host.signalsOf('a.ts'))]], [6, ['likelyLoop']]);
    });
  }

  it('are known by their hash, even with no grace', async () => {
    await host.set('saveGraceMs', 0);
    await openExisting('a.ts', 'A');
    await saveAsUser('a.ts', ...'BABA');
    await host.assertCalm();
  });

  it('explain a change just after them, such as a formatter’s', async () => {
    await host.set('saveGraceMs', 60_000);
    await openExisting('a.ts', 'A');
    await saveAsUser('a.ts', 'B');
    await host.write('a.ts', 'A', 'B', 'A');
    await saveAsAgent('a.ts', ...'BABABA');
    await host.assertCalm();
  });

  it('explain a change just before them', async () => {
    await host.set('saveGraceMs', 60_000);
    const { document } = await openExisting('a.ts', 'A');
    writeFileSync(host.path('a.ts'), 'B');
    await until(() => !host.pipeline.isIdle && document.getText() === 'B');
    await saveAsUser('a.ts', 'C');
    assert.equal(host.writesTo('a.ts'), 0);
    await host.assertCalm();
  });

  it('are not waited for when the file has no document', async () => {
    await host.set('saveGraceMs', 60_000);
    await host.flip('a.ts');
    assert.equal(host.status, looping('a.ts'));
  });

  it('through a link are not counted', async function () {
    need(this, symbolicLinks);
    await host.write('AGENTS.md', 'start');
    symlinkSync('AGENTS.md', host.path('CLAUDE.md'));
    await host.open('CLAUDE.md');
    for (const content of 'ABABAB')
      await host.change('AGENTS.md', async () => (await type('CLAUDE.md', content)).save());
    await host.assertCalm();
  });

  it('of a notebook are not counted', async () => {
    await host.write('a.ipynb', JSON.stringify({ cells: [], metadata: {}, nbformat: 4, nbformat_minor: 2 }));
    const notebook = await vscode.workspace.openNotebookDocument(host.uri('a.ipynb'));
    await vscode.window.showNotebookDocument(notebook);
    await host.begin();
    for (let i = 0; i < 7; i++) {
      const cell = new vscode.NotebookCellData(vscode.NotebookCellKind.Markup, `cell ${i}`, 'markdown');
      const edit = new vscode.WorkspaceEdit();
      edit.set(notebook.uri, [vscode.NotebookEdit.insertCells(0, [cell])]);
      await vscode.workspace.applyEdit(edit);
      await host.change('a.ipynb', () => notebook.save());
    }
    assert.equal(host.writesTo('a.ipynb'), 0);
    await host.assertCalm();
  });

  it('by an agent trip with includeEditorSaves on', async () => {
    await host.set('includeEditorSaves', true);
    await openExisting('a.ts', 'start');
    await saveAsAgent('a.ts', 'A', 'B', 'A');
    assert.equal(host.writesTo('a.ts'), 3);
    assert.equal(host.status, looping('a.ts'));
  });

  it('of a Rename are the user’s, even with includeEditorSaves', async () => {
    await host.set('includeEditorSaves', true);
    const { document } = await openExisting('a.txt', '\none\none\n');
    for (const name of ['two', 'one', 'two']) {
      const edit = new vscode.WorkspaceEdit();
      for (const line of [1, 2]) edit.replace(document.uri, document.lineAt(line).range, name);
      await host.change('a.txt', async () => {
        await vscode.workspace.applyEdit(edit, { isRefactoring: true });
        await document.save();
      });
    }
    await host.assertCalm();
  });

  it('by an agent that deletes a line away from the cursor trip too', async () => {
    await host.set('includeEditorSaves', true);
    const editor = await openExisting('a.ts', '1\n2\n3\n4\n5\n');
    editor.selection = new vscode.Selection(4, 1, 4, 1);
    for (let i = 0; i < 3; i++) {
      await editor.edit((edit) => edit.delete(new vscode.Range(0, 0, 1, 0)));
      await host.change('a.ts', () => editor.document.save());
    }
    assert.equal(host.writesTo('a.ts'), 3);
  });
});

describe('the first revert', () => {
  for (const [how, prepare] of Object.entries({
    'is open': () => openExisting('a.ts', 'A'),
    'was saved by the user': async () => {
      await openExisting('a.ts', 'start');
      await saveAsUser('a.ts', 'A');
      await host.set('saveGraceMs', 0);
    },
  })) {
    it(`of a file that ${how} is listed, and only the next return trips`, async () => {
      await prepare();
      await host.write('a.ts', 'B', 'A');
      assert.deepEqual(host.signalsOf('a.ts'), ['firstRevert']);
      assert.deepEqual([...host.statuses], [CALM]);
      assert.equal(host.parts.monitor.reports.listing(Date.now()).signals[0].alarm.reverts.count, 1);
      await host.write('a.ts', 'B');
      assert.equal(host.status, looping('a.ts'));
    });
  }
});
