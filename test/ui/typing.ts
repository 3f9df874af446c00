import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../support/until';

export const TYPED_FILES = {
  'typed.txt': 'abcdefghij',
  'formatted.json': '{}',
  'completed.txt': '\nalphabet\n',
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

  it('with format on save stays calm', async () => {
    await editor.set({ ...WATCHING_SAVES, 'editor.formatOnSave': true, 'files.insertFinalNewline': true });
    await editor.openFile('formatted.json');
    const [add, remove] = ['ControlOrMeta+a [ 1 , 2', 'ControlOrMeta+a [ 3 , 4'];
    await type('formatted.json', withSave([add, remove, add, remove, add, remove, add]));
    await editor.assertCalm();
  });
}
