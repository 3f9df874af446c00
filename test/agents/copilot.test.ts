import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../support/core';
import { recorded } from '../support/recording';
import { until } from '../support/until';
import { CALM, useEditor } from '../ui/editor';
import { writeOtherExtension } from '../ui/otherExtension';
import { tidy } from '../ui/tidier';
import { COPILOT } from './clis.mjs';
import { addModel, ASK, newChat, restoreCheckpoint, runCopilot, toggleChat, undo, wakeCopilot } from './copilot';
import { NEW_FILES_ONLY, NOTEBOOK, stepsWith, TEXT } from './copilotTools';
import { toldAfter } from './model.mjs';
import { flips, guesses, honestEdit } from './steps';

const [AGENT, USER] = ['editorAgent', 'user'];

/** Each tool is tried in another setting. */
const TOOLS = {
  apply_patch: { isOpen: true },
  replace_string_in_file: { isOpen: true, settings: { 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 100 } },
  multi_replace_string_in_file: {},
  edit_notebook_file: {},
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

  /** Starts a new chat on a new file. */
  async function begin(tool, { isOpen, settings } = {}) {
    const isNotebook = tool === 'edit_notebook_file';
    const file = `app${++files}.${isNotebook ? 'ipynb' : 'js'}`;
    const path = join(editor.folder, file);
    await editor.set({ 'js/ts.validate.enabled': false, ...settings });
    if (!NEW_FILES_ONLY.includes(tool)) await editor.write(file, isNotebook ? NOTEBOOK : TEXT);
    if (isOpen) await editor.openFile(file);
    await newChat(editor);
    await tidy(editor.profile, {}, ['thrashWatch.reset']);
    await editor.untilStatus(CALM);
    editor.logStart = editor.log().length;
    const run = (edits, { text, ask } = {}) =>
      runCopilot(editor, model, stepsWith(tool, path, edits, { model, text }), ask);
    return { file, path, run, onDisk: () => readFileSync(path, 'utf8') };
  }
  const signals = () => [...new Set(editor.newEvents().map((line) => /\] (.*?):/.exec(line)[1]))];
  const countedIn = (file) => editor.log().slice(editor.logStart).split(`] counted: ${file}`).length - 1;
  async function assertCounted(file, writes) {
    await until(
      () => countedIn(file),
      (count) => count >= writes,
    );
    assert.equal(countedIn(file), writes);
  }

  for (const [tool, setting] of Object.entries(TOOLS)) {
    it(`stays calm over honest edits, and is then caught guessing, with ${tool}`, async () => {
      const { file, run } = await begin(tool, setting);
      const honest = range(7).map((i) => honestEdit(file, i));
      const text = honest.reduce((text, { from, to }) => text.replace(from, to), TEXT);
      await run(honest);
      await assertCounted(file, 7);
      assert.deepEqual([await editor.statusText(), signals()], [CALM, []]);
      await run(guesses(8)(file), { text });
      await editor.untilStatus(`agent looping: ${file}`);
      await assertCounted(file, 15);
      assert.deepEqual(signals(), ['likely loop']);
    });

    it(`is not blamed when the user goes back and asks again, with ${tool}`, async () => {
      const { file, run, onDisk } = await begin(tool, setting);
      const [first, edit] = [honestEdit(file, 0), guesses(1)(file)];
      const text = TEXT.replace(first.from, first.to);
      // A notebook that has gone back to a checkpoint is saved as a clean one, if at all.
      const round = tool === 'edit_notebook_file' ? [AGENT] : [AGENT, USER];
      const by = [AGENT, ...round, ...round, ...round, AGENT, USER];
      await recorded(editor.profile, `Copilot’s ${tool}, and each way back`, by, async () => {
        await run([first]);
        await run(edit, { text });
        await restoreCheckpoint(editor);
        await run(edit, { text });
        await restoreCheckpoint(editor);
        await run(edit, { text });
        await run(edit, { text, ask: ASK.byEditingTheLastRequest });
        await assertCounted(file, 5);
        await editor.change(file, () => undo(editor));
        await until(() => onDisk().includes(first.from));
      });
      await editor.assertCalm();
      assert.equal(countedIn(file), 5);
    });
  }

  for (const tool of NEW_FILES_ONLY) {
    it(`stays calm over a new file and its Undo, and is caught guessing, with ${tool}`, async () => {
      const { file, path, run } = await begin(tool);
      await recorded(editor.profile, `Copilot’s ${tool}`, AGENT, async () => {
        await run([honestEdit(file, 0)]);
        await assertCounted(file, 1);
      });
      await undo(editor);
      await until(() => !existsSync(path));
      assert.deepEqual([await editor.statusText(), signals()], [CALM, []]);
      await run(guesses(8)(file));
      await editor.untilStatus(`agent looping: ${file}`);
    });
  }

  it('is not blamed for the Undo of a file’s edits or of one, in the editor', async () => {
    const { page } = editor;
    const { file, run, onDisk } = await begin('apply_patch', { isOpen: true });
    const undoFile = () => page.locator('.chat-editor-overlay-widget').getByText('Undo').click();
    async function undoOne() {
      await page.locator('.part.editor .view-line', { hasText: 'value3' }).first().hover();
      await page.locator('.chat-diff-change-content-widget.hover').getByText('Undo').click();
      await page.keyboard.press('Control', { delay: 300 });
      await editor.command('File: Save');
    }
    await recorded(editor.profile, 'Copilot, and Undo in the editor', [AGENT, USER, AGENT, USER], async () => {
      for (const [i, goBack] of [undoFile, undoOne].entries()) {
        await run(guesses(1)(file));
        await assertCounted(file, i + 1);
        await editor.change(file, goBack);
        await until(() => onDisk() === TEXT);
        await page.locator('.tab.active:not(.dirty)').waitFor();
      }
    });
    await editor.assertCalm();
    assert.equal(countedIn(file), 2);
  });

  it('is no longer looping once the user has undone its edits, and its next edit is no part of the loop', async () => {
    const { file, run, onDisk } = await begin('apply_patch', { isOpen: true });
    await run(guesses(8)(file));
    await editor.untilStatus(`agent looping: ${file}`);
    await tidy(editor.profile, {}, ['notifications.clearAll']);
    await editor.change(file, () => undo(editor));
    await until(() => onDisk() === TEXT);
    await editor.untilStatus(CALM);
    await run(guesses(1)(file));
    await assertCounted(file, 9);
    assert.equal(await editor.statusText(), CALM);
  });

  it('is counted when it edits as a person does: one name in two places, and no word at the cursor', async () => {
    const { file, path: filePath } = await begin('apply_patch', { isOpen: true });
    const replacements = [7, 9].map((n) => ({ filePath, oldString: `compute(${n})`, newString: `work(${n})` }));
    await recorded(editor.profile, 'Copilot, editing as a person does', AGENT, async () => {
      await runCopilot(editor, model, [
        { call: ['multi_replace_string_in_file', { explanation: 'A new name.', replacements }] },
        { file, from: 'compute(1);', to: 'compute(1)' },
      ]);
      await assertCounted(file, 2);
    });
  });

  it('is caught flipping with its chat out of sight, by every other write', async () => {
    const { file, run } = await begin('apply_patch');
    const by = range(7).map((i) => (i % 2 ? USER : AGENT));
    await recorded(editor.profile, 'Copilot, flipping with its chat out of sight', by, async () => {
      await run(flips(7)(file), { ask: ASK.andHideTheChat });
      await editor.untilStatus(`agent looping: ${file}`);
      await assertCounted(file, 4);
    });
    await toggleChat(editor);
  });

  it('is connected with no restart', async () => {
    await editor.pickAgent(COPILOT, 'Connect');
    await editor.toast('have not been heard from yet. Restart Copilot CLI, if you use it').waitFor();
  });

  const STOPPING = { 'thrashWatch.tellAgents': true, 'thrashWatch.stopAgents': true };
  for (const [tool, { isOpen, settings }] of Object.entries(TOOLS)) {
    it(`is told of its flips and is not stopped, and each of them counts, with ${tool}`, async () => {
      const { file, run } = await begin(tool, { isOpen, settings: { ...STOPPING, ...settings } });
      const played = await recorded(editor.profile, `Copilot’s ${tool}, flipping`, AGENT, async () => {
        const played = await run(flips(13)(file));
        await assertCounted(file, 13);
        return played;
      });
      assertIsToldTwice(played);
      assert.equal(played.served - 1, 13);
      assert.deepEqual([await editor.statusText(), signals()], [`agent looping: ${file}`, ['likely loop', 'hook']]);
    });
  }

  for (const tool of NEW_FILES_ONLY) {
    it(`is told of its flips, with ${tool}`, async () => {
      const { file, run } = await begin(tool, { settings: STOPPING });
      assert.notDeepEqual(toldAfter(await run(flips(7)(file))), []);
    });
  }

  it('is told of its flips with its chat out of sight', async () => {
    const { file, run } = await begin('apply_patch', { settings: STOPPING });
    const played = await run(flips(9)(file), { ask: ASK.andHideTheChat });
    await toggleChat(editor);
    assert.notDeepEqual(toldAfter(played), []);
  });

  it('has its subagent told, and goes on itself', async () => {
    const { file, onDisk } = await begin('replace_string_in_file', { settings: STOPPING });
    const { subagent, ...parent } = await runCopilot(editor, model, [
      { read: file },
      { subagent: [{ read: file }, ...flips(13)(file)] },
      honestEdit(file, 0),
    ]);
    assertIsToldTwice(subagent);
    assert.equal(subagent.served - 1, 13);
    assert.deepEqual([toldAfter(parent), onDisk().includes('work(0)')], [[], true]);
    await editor.command('ThrashWatch: Connect an Agent…');
    await editor.rows.filter({ hasText: /Copilot in VS Code was last heard/ }).waitFor();
  });
});
