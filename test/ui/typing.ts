import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../support/until';

export const TYPED_FILES = {
  'typed.txt': 'abcdefghij',
  'formatted.json': '{}',
  'commented.sh': 'echo hello\n',
  'completed.txt': '\nalphabet\n',
  'replaced-1.txt': 'a walrus\n',
  'replaced-2.txt': 'one more walrus\n',
};

export function typingTests(editor) {
  const WATCHING_SAVES = { 'thrashWatch.includeEditorSaves': true, 'thrashWatch.saveGraceMs': 200 };

  /** Presses each group of keys, and waits for the save that follows. */
  async function type(file, groups, msPerKey = 30) {
    const onDisk = () => readFileSync(join(editor.folder, file), 'utf8');
    for (const keys of groups) {
      const before = onDisk();
      for (const key of keys.split(' ')) await editor.page.keyboard.press(key, { delay: msPerKey });
      await until(onDisk, (now) => now !== before && now !== '', `${keys} to be saved`);
      await editor.page.locator('.tab.active:not(.dirty)').waitFor();
    }
  }
  const withSave = (groups) => groups.map((keys) => `${keys} ControlOrMeta+s`);
  const BACK_AND_FORTH = [
    'x',
    'Backspace',
    'x',
    'Backspace',
    'Tab',
    'ControlOrMeta+z',
    'Delete',
    'ControlOrMeta+z',
    'Delete',
    'Delete',
  ];

  it('under auto-save stays calm, even with includeEditorSaves', async () => {
    await editor.set({ ...WATCHING_SAVES, 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 200 });
    await editor.openFile('typed.txt');
    await type('typed.txt', ['x', 'Backspace', 'x', 'Backspace', 'x', 'Backspace', 'Delete', 'Delete']);
    await editor.assertCalm();
  });

  it('with Backspace, Delete, Tab and undo alone before each save stays calm', async () => {
    await editor.set({ ...WATCHING_SAVES, 'thrashWatch.churnThreshold': 3, 'thrashWatch.burstThreshold': 4 });
    await editor.openFile('typed.txt');
    await type('typed.txt', withSave(BACK_AND_FORTH));
    await editor.assertCalm();
  });

  it('with Toggle Comment, and a save 1.3 s later, stays calm', async () => {
    await editor.set(WATCHING_SAVES);
    await editor.openFile('commented.sh');
    // The command does nothing until the editor has loaded the language.
    const isDirty = () => editor.page.locator('.tab.active.dirty').count();
    await until(async () => (await editor.page.keyboard.press('ControlOrMeta+/', { delay: 1300 }), isDirty()));
    await type('commented.sh', ['ControlOrMeta+s', ...withSave(['ControlOrMeta+/', 'ControlOrMeta+/'])], 1300);
    await editor.assertCalm();
  });

  it('with accepted completions stays calm', async () => {
    await editor.set({ ...WATCHING_SAVES, 'thrashWatch.churnThreshold': 2 });
    await editor.openFile('completed.txt');
    for (const keys of ['Tab', 'Tab']) {
      await editor.page.keyboard.press('Control+Space');
      await editor.page.locator('.suggest-widget.visible .monaco-list-row.focused').waitFor();
      await type('completed.txt', withSave([keys]), 400);
      await editor.page.keyboard.press('ControlOrMeta+End');
    }
    await editor.assertCalm();
  });

  it('with clicks in the Settings editor stays calm', async () => {
    await editor.set(WATCHING_SAVES);
    await editor.command('Preferences: Open Workspace Settings');
    await editor.page.locator('.settings-editor .suggest-input-container').click();
    await editor.page.keyboard.insertText('@id:files.trimFinalNewlines');
    const box = editor.page.locator('[data-key="files.trimFinalNewlines"] .setting-value-checkbox');
    const path = join(editor.folder, '.vscode', 'settings.json');
    for (const isOn of [true, false, true, false]) {
      await box.click();
      await until(() => (existsSync(path) && readFileSync(path, 'utf8').includes('true')) === isOn);
      await editor.write('between.tmp', '');
    }
    await editor.assertCalm();
  });

  it('with Replace in Files stays calm', async () => {
    await editor.set(WATCHING_SAVES);
    await editor.command('Search: Replace in Files');
    const view = editor.page.locator('.search-view');
    for (const [from, to] of [
      ['walrus', 'narwhal'],
      ['narwhal', 'walrus'],
      ['walrus', 'narwhal'],
    ]) {
      await view.getByPlaceholder('Search').fill(from);
      await view.getByPlaceholder('Replace').fill(to);
      await view.locator('.findInFileMatch', { hasText: from }).nth(1).waitFor();
      await view.locator('.replace-container').getByLabel('Replace All').click();
      await editor.page.locator('.monaco-dialog-box').getByRole('button', { name: 'Replace' }).click();
      await view.getByText(`Replaced 2 occurrences across 2 files with '${to}'`).waitFor();
      await editor.write('between.tmp', '');
    }
    await editor.assertCalm();
  });

  it('with format on save stays calm', async () => {
    await editor.set({ ...WATCHING_SAVES, 'editor.formatOnSave': true, 'files.insertFinalNewline': true });
    await editor.openFile('formatted.json');
    const [add, remove] = ['ControlOrMeta+a [ 1 , 2', 'ControlOrMeta+a [ 3 , 4'];
    await type('formatted.json', withSave([add, remove, add, remove, add, remove, add]));
    await editor.assertCalm();
  });
}
