import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { appears } from '../editor/workbench';
import { range } from '../support/core';
import { createRepository, writeFiles } from '../support/files';
import { until } from '../support/until';
import { useEditor } from './editor';
import { OTHER_EXTENSION } from './otherExtension';

const TEXT = "echo one\necho two\necho three\necho four\necho 'walrus'\n";
const AUTO_SAVES = ['off', 'afterDelay'];
const KINDS = 'typed undone pasted commented moved formatted fixed renamed replaced hidden several reverted peeked';
const SETTINGS = {
  // A grace would let the sign of one save cover the next, as the test is faster than a person.
  'thrashWatch.saveGraceMs': 0,
  'files.autoSaveDelay': 100,
  'diffEditor.useInlineViewWhenSpaceIsLimited': false,
};
const AGENTS = {
  'agent-1.sh': ['Flip a line in the editor'],
  'agent-2.sh': ['Flip a word by a workspace edit'],
  'agent-3.sh': ['Flip a word by a workspace edit', { 'files.autoSave': 'afterDelay' }],
  'agent-4.sh': ['Flip a word by a workspace edit', { 'editor.formatOnSave': true }],
};

describe('saves in the editor', () => {
  const editor = useEditor({
    async prepare({ home, workspace }) {
      writeFiles(join(home, 'other'), OTHER_EXTENSION);
      const names = KINDS.split(' ').flatMap((kind) => AUTO_SAVES.map((autoSave) => `${kind}-${autoSave}.sh`));
      const all = [...names, ...Object.keys(AGENTS), 'formatted-on-save.sh'];
      await createRepository(workspace, Object.fromEntries(all.map((name) => [name, `${TEXT}# ${name}!\n`])));
      return { alongside: join(home, 'other') };
    },
  });

  for (const [file, [command, settings]] of Object.entries(AGENTS)) {
    it(`by an agent are a likely loop, and no other signal: ${command} ${JSON.stringify(settings ?? {})}`, async () => {
      await editor.set(settings);
      await editor.openFile(file);
      await editor.command(command);
      await editor.toast('The agent is done').waitFor();
      await editor.toast(`Likely loop in ${file}: line 5 rewritten`).waitFor();
      assert.equal(await editor.statusText(), `agent looping: ${file}`);
      assert.doesNotMatch(editor.newEvents().join(), /oscillation|churn/);
    });
  }

  const press = async (keys) => {
    for (const key of keys.split(' ')) await editor.page.keyboard.press(key);
  };
  const onDisk = (file) =>
    existsSync(join(editor.folder, file)) ? readFileSync(join(editor.folder, file), 'utf8') : '';
  const dirtyTab = () => editor.page.locator('.tab.active.dirty');

  /** Does something eight times, back and forth, and waits each time until ThrashWatch has dealt with its save. */
  async function eightTimes(file, act) {
    for (const i of range(8)) {
      const before = onDisk(file);
      await editor.change(file, async () => {
        await act(i % 2 === 1);
        await until(
          () => onDisk(file),
          (now) => now !== before && now !== '',
          `change ${i + 1} of ${file} to be saved`,
        );
      });
      await dirtyTab().waitFor({ state: 'hidden' });
    }
  }

  /** The words of a file's last line are in no other file. */
  async function replaceInFiles(file, words, matches) {
    await editor.command('Search: Replace in Files');
    const view = editor.page.locator('.search-view');
    await eightTimes(file, async (isBack) => {
      const [from, to] = isBack ? words.toReversed() : words;
      await view.getByPlaceholder('Search').fill(from);
      await view.getByPlaceholder('Replace').fill(to);
      await view.locator('.findInFileMatch', { hasText: from }).first().waitFor();
      await view.getByText(new RegExp(`^${matches} results? in`)).waitFor();
      await view.locator('.replace-container').getByLabel('Replace All').click();
      await editor.page.locator('.monaco-dialog-box').getByRole('button', { name: 'Replace' }).click();
    });
  }

  for (const autoSave of AUTO_SAVES) {
    /** A person's Ctrl+S does not come within the blink of an eye. */
    const save = async () => {
      if (autoSave !== 'off') return;
      await dirtyTab().waitFor();
      await editor.page.keyboard.press('Control', { delay: 300 });
      await press('ControlOrMeta+s');
    };
    const byHand = (act) => async (file) => {
      await editor.openFile(file);
      await eightTimes(file, async (isBack) => (await act(isBack), await save()));
    };
    const byKeys = (there, back = there) => byHand((isBack) => press(isBack ? back : there));

    const kinds = [
      ['typing', 'typed', byKeys('x', 'Backspace')],
      [
        'undo and redo',
        'undone',
        async (file) => {
          await editor.openFile(file);
          await editor.change(file, async () => (await press('x'), await save()));
          await byKeys('ControlOrMeta+z', 'ControlOrMeta+Shift+z')(file);
        },
      ],
      [
        'paste',
        'pasted',
        byHand(async (isBack) => {
          await editor.page.evaluate((text) => navigator.clipboard.writeText(text), isBack ? 'echo one' : 'pasted');
          await press('Home Shift+End ControlOrMeta+v');
        }),
      ],
      ['Toggle Comment', 'commented', byHand(() => editor.command('Toggle Line Comment'))],
      ['Move Line', 'moved', byKeys('Alt+ArrowDown', 'Alt+ArrowUp')],
      ['Format Document', 'formatted', byHand(() => editor.command('Format Document'))],
      [
        'a quick fix',
        'fixed',
        byHand(async () => {
          const fix = editor.page.locator('.action-widget').getByText('Use the other animal');
          // The editor drops the request if a change of its own comes in between.
          await until(async () => (await press('ControlOrMeta+.'), appears(fix)));
          await press('Enter');
        }),
      ],
      [
        'Rename',
        'renamed',
        byHand(async (isBack) => {
          await press('Home F2');
          await editor.page.locator('.rename-input:focus').fill(isBack ? 'echo' : 'print');
          await press('Enter');
        }),
      ],
      [
        'Replace in Files with one match',
        'replaced',
        async (file) => (await editor.openFile(file), replaceInFiles(file, [`${file}!`, `${file}?`], 1)),
      ],
      ['Replace in Files in a file that is not open', 'hidden', (file) => replaceInFiles(file, [file, 'unseen'], 1)],
      [
        'Replace in Files with many matches',
        'several',
        async (file) => {
          await editor.write(file, `a ${autoSave}1\nb ${autoSave}1\n`);
          await editor.write(`more-${file}`, `c ${autoSave}1\n`);
          await replaceInFiles(file, [`${autoSave}1`, `${autoSave}2`], 3);
        },
      ],
      [
        'the Settings editor',
        'set',
        async () => {
          await editor.command('Preferences: Open Workspace Settings');
          await editor.page.locator('.settings-editor .suggest-input-container').click();
          await press('ControlOrMeta+a');
          await editor.page.keyboard.insertText('@id:files.trimFinalNewlines');
          const box = editor.page.locator('[data-key="files.trimFinalNewlines"] .setting-value-checkbox');
          await eightTimes('.vscode/settings.json', () => box.click());
        },
      ],
      [
        'Revert Block in a diff',
        'reverted',
        async (file) => {
          await editor.openFile(file);
          // The button shows only beside a block that is tall enough.
          const addBlock = () => press('ControlOrMeta+Home # Space Enter Enter Enter');
          await editor.change(file, async () => (await addBlock(), await save()));
          const diff = editor.page.locator('.monaco-diff-editor');
          // The command does nothing until git's extension has noticed the change.
          await until(async () => (await diff.isVisible()) || void (await editor.command('Git: Open Changes')));
          await eightTimes(file, async (isBack) => {
            await diff.locator('.editor.modified .view-line').first().click();
            if (isBack) await addBlock();
            else await diff.getByLabel('Revert Block').click();
            await save();
          });
        },
      ],
      [
        'undo, and a command that takes it back and saves at once',
        'peeked',
        async (file) => {
          await editor.openFile(file);
          await eightTimes(file, async (isBack) => {
            if (isBack) await press('ControlOrMeta+z').then(save);
            else await editor.command('Change a line and save');
          });
        },
      ],
    ];

    for (const [name, kind, work] of kinds) {
      it(`by ${name} are no loop, with auto-save ${autoSave}`, async () => {
        await editor.set({ ...SETTINGS, 'files.autoSave': autoSave });
        await work(`${kind}-${autoSave}.sh`);
        await editor.assertCalm();
      });
    }
  }

  it('by Replace in Files with one match are no loop, with format on save', async () => {
    await editor.set({ ...SETTINGS, 'editor.formatOnSave': true });
    await editor.openFile('formatted-on-save.sh');
    await replaceInFiles('formatted-on-save.sh', ['on-save.sh!', 'on-save.sh?'], 1);
    await editor.assertCalm();
  });
});
