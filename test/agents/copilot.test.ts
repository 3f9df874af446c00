import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { appears } from '../editor/workbench';
import { range, source } from '../support/core';
import { recorded } from '../support/recording';
import { until } from '../support/until';
import { CALM, useEditor } from '../ui/editor';
import { writeOtherExtension } from '../ui/otherExtension';
import { COPILOT } from './clis.mjs';
import { addModel, newChat, runCopilot, wakeCopilot } from './copilot';
import { toldAfter } from './model.mjs';
import { flips, guesses, honestEdit } from './steps';

const WAYS = {
  'with the file closed': {},
  'in front of the user': { isOpen: true },
  'under auto-save': { isOpen: true, settings: { 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 100 } },
};

/** The fourth flip makes a likely loop. Copilot's edit, its save and its hook overlap, so a note can be two edits late. */
function assertIsToldTwice(played) {
  const [first, second, ...more] = toldAfter(played);
  assert.ok(first >= 4 && first <= 6 && second >= 7 && second <= 11 && more.length === 0, toldAfter(played).join());
}

describe('Copilot in VS Code', function () {
  this.timeout(600_000);
  let model;
  const editor = useEditor({
    prepare: async (profile) => ((model = await addModel(profile)), { alongside: writeOtherExtension(profile) }),
  });
  before(() => wakeCopilot(editor));
  let files = 0;

  async function newFile({ isOpen, settings }) {
    const file = `app${++files}.js`;
    await editor.set({ 'js/ts.validate.enabled': false, ...settings });
    await editor.write(file, source({}, 50));
    await newChat(editor);
    if (isOpen) await editor.openFile(file);
    await editor.command('ThrashWatch: Reset History and Mutes');
    await editor.untilStatus(CALM);
    editor.logStart = editor.log().length;
    return file;
  }
  const run = (file, steps) => runCopilot(editor, model, [{ read: file }, ...steps]);
  const countedIn = (file) => editor.log().slice(editor.logStart).split(`] counted: ${file}`).length - 1;
  const signals = () => [...new Set(editor.newEvents().map((line) => /\] (.*?):/.exec(line)[1]))];

  it('stays calm over honest edits', async () => {
    const file = await newFile({ isOpen: true });
    await run(
      file,
      range(7).map((i) => honestEdit(file, i)),
    );
    assert.equal(
      await until(
        () => countedIn(file),
        (count) => count >= 7,
      ),
      7,
    );
    await editor.assertCalm();
  });

  it('is caught guessing', async () => {
    const file = await newFile({});
    await run(file, guesses(7)(file));
    await editor.untilStatus(`agent looping: ${file}`);
    assert.deepEqual(signals(), ['likely loop']);
  });

  it('is not blamed for the user’s Undo, of all its edits, of a file’s or of one', async () => {
    const { page } = editor;
    const file = await newFile({ isOpen: true, settings: { 'thrashWatch.saveGraceMs': 0 } });
    const undos = {
      async all() {
        await page.locator('.part.auxiliarybar').getByRole('button', { name: /^Undo/ }).last().click();
        const yes = page.locator('.monaco-dialog-box').getByRole('button', { name: 'Yes' });
        if (await appears(yes)) await yes.click();
      },
      file: () => page.locator('.chat-editor-overlay-widget').getByText('Undo').click(),
      async one() {
        await page.locator('.part.editor .view-line', { hasText: 'value3' }).first().hover();
        await page.locator('.chat-diff-change-content-widget.hover').getByText('Undo').click();
        await page.keyboard.press('Control', { delay: 300 });
        await editor.command('File: Save');
      },
    };
    for (const [i, kind] of ['all', 'file', 'all', 'file', 'one'].entries()) {
      await run(file, [{ ...guesses(1)(file)[0], to: `const value3 = ${i};` }]);
      await recorded(editor.profile, `Undo of Copilot’s edits: ${kind}`, 'user', async () => {
        await editor.change(file, undos[kind]);
        await until(() => readFileSync(join(editor.folder, file), 'utf8') === source({}, 50));
        await page.locator('.tab.active:not(.dirty)').waitFor();
      });
    }
    assert.equal(countedIn(file), 5);
    await editor.assertCalm();
  });

  it('is connected with no restart', async () => {
    await editor.pickAgent(COPILOT, 'Connect');
    await editor.toast('are connected. Restart Copilot CLI, if you use it').waitFor();
  });

  const STOPPING = { 'thrashWatch.tellAgents': true, 'thrashWatch.stopAgents': true };
  for (const [way, { isOpen, settings }] of Object.entries(WAYS)) {
    it(`is told of its flips and is not stopped, and its saves count as they did, ${way}`, async () => {
      const file = await newFile({ isOpen, settings: { ...STOPPING, ...settings } });
      const played = await recorded(editor.profile, `Copilot, ${way}`, 'editorAgent', () => run(file, flips(13)(file)));
      assertIsToldTwice(played);
      assert.deepEqual(
        [
          played.served - 1,
          await until(
            () => countedIn(file),
            (count) => count >= 13,
          ),
        ],
        [13, 13],
      );
      assert.deepEqual([await editor.statusText(), signals()], [`agent looping: ${file}`, ['likely loop', 'hook']]);
    });
  }

  it('has its subagent told, and goes on itself', async () => {
    const file = await newFile({ settings: STOPPING });
    const { subagent, ...parent } = await run(file, [
      { subagent: [{ read: file }, ...flips(13)(file)] },
      honestEdit(file, 0),
    ]);
    assertIsToldTwice(subagent);
    assert.equal(subagent.served - 1, 13);
    assert.deepEqual(
      [toldAfter(parent), readFileSync(join(editor.folder, file), 'utf8').includes('work(0)')],
      [[], true],
    );
    await editor.command('ThrashWatch: Connect an Agent…');
    await editor.rows.filter({ hasText: /Copilot CLI\s*connected, last heard/ }).waitFor();
  });
});
