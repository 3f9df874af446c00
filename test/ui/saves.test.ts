import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { appears } from '../editor/workbench';
import { range } from '../support/core';
import { createRepository } from '../support/files';
import { RECORD_SAVES, recorded } from '../support/recording';
import { until } from '../support/until';
import { useEditor } from './editor';
import { writeOtherExtension } from './otherExtension';

const TEXT = "echo one\necho two\necho three\necho four\necho 'walrus'\n";
const KINDS = 'typed undone pasted commented moved formatted fixed renamed several reverted peeked plain';
const NOTEBOOK = {
  cells: [{ cell_type: 'code', source: ['one'], metadata: {}, outputs: [], execution_count: null }],
  metadata: {},
  nbformat: 4,
  nbformat_minor: 2,
};

// test/unit/watch/author/typing.test.ts holds every kind to what was recorded here. Unless they record, these only prove the wiring.
const WIRING = ['typed', 'moved', 'several', 'plain', 'cell', 'text', 'binary'];
const AUTO_SAVES = RECORD_SAVES ? ['off', 'afterDelay'] : ['off'];
const TIMES = RECORD_SAVES ? 2 : 4;

const SETTINGS = {
  // A grace would let the sign of one save cover the next, as the test is faster than a person.
  'thrashWatch.saveGraceMs': 0,
  'thrashWatch.includeEditorSaves': true,
  'files.autoSaveDelay': 100,
  'diffEditor.useInlineViewWhenSpaceIsLimited': false,
};
const AGENTS = {
  'agent-1.sh': ['Flip a line in the editor'],
  'agent-2.sh': ['Flip a word by a workspace edit'],
  'agent-3.sh': ['Flip a word by a workspace edit', { 'files.autoSave': 'afterDelay' }],
  'agent-formatted.sh': ['Flip a word by a workspace edit', { 'editor.formatOnSave': true }],
};

describe('saves in the editor', () => {
  const editor = useEditor({
    async prepare(profile) {
      const names = AUTO_SAVES.flatMap((autoSave) => [
        ...KINDS.split(' ').map((kind) => `${kind}-${autoSave}.sh`),
        ...['text', 'binary'].map((kind) => `${kind}-${autoSave}.${kind}form`),
      ]);
      const files = [...names, ...Object.keys(AGENTS), 'fixed-and-formatted.sh'].map((name) => [name, TEXT]);
      const notebooks = AUTO_SAVES.map((autoSave) => [`cell-${autoSave}.ipynb`, JSON.stringify(NOTEBOOK)]);
      await createRepository(profile.workspace, Object.fromEntries([...files, ...notebooks]));
      return { alongside: writeOtherExtension(profile) };
    },
  });

  for (const [file, [command, settings]] of Object.entries(AGENTS).slice(0, RECORD_SAVES ? undefined : 1)) {
    it(`by an agent are a likely loop, and no other signal: ${command} ${JSON.stringify(settings ?? {})}`, async () => {
      await editor.set({ 'thrashWatch.saveGraceMs': 0, ...settings });
      await editor.openFile(file);
      await recorded(
        editor.profile,
        `an agent: ${command} ${JSON.stringify(settings ?? {})}`,
        'editorAgent',
        async () => {
          await editor.command(command);
          await editor.toast('The agent is done').waitFor();
        },
      );
      await editor.toast(`Likely loop in ${file}`).waitFor();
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

  /** Does something back and forth, and waits each time until ThrashWatch has dealt with its save. */
  async function backAndForth(file, act) {
    for (const i of range(TIMES)) {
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

  async function replaceInFiles(file, words, matches) {
    await editor.command('Search: Replace in Files');
    const view = editor.page.locator('.search-view');
    await backAndForth(file, async (isBack) => {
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
    const save = async (how = () => press('ControlOrMeta+s')) => {
      if (autoSave !== 'off') return;
      await dirtyTab().waitFor();
      await editor.page.keyboard.press('Control', { delay: 300 });
      await how();
    };
    const byHand = (act, how) => async (file) => {
      await editor.openFile(file);
      await backAndForth(file, async (isBack) => (await act(isBack), await save(how)));
    };
    const inCustomEditor = async (file) => {
      await editor.openFile(file, 'iframe.webview');
      await backAndForth(
        file,
        async () => (await editor.timeline.getByText('Flip').click(), save(() => editor.command('File: Save'))),
      );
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
      [
        'Move Line and a save at once',
        'moved',
        async (file) => {
          await editor.openFile(file);
          await backAndForth(file, (isBack) => press(`Alt+Arrow${isBack ? 'Up' : 'Down'} ControlOrMeta+s`));
        },
      ],
      [
        'Save without Formatting',
        'plain',
        byHand(
          () => editor.command('Swap the animal'),
          () => editor.command('File: Save without Formatting'),
        ),
      ],
      ['a custom editor of text', 'text', inCustomEditor, '.textform'],
      ['a custom editor with no document', 'binary', inCustomEditor, '.binaryform'],
      [
        'a paste into a notebook’s cell',
        'cell',
        async (file) => {
          await editor.openFile(file, '.notebookOverlay .cell-editor-part .view-line');
          await editor.page.locator('.notebookOverlay .cell-editor-part .view-line').first().click();
          await backAndForth(file, async (isBack) => {
            await editor.page.evaluate((text) => navigator.clipboard.writeText(text), isBack ? 'one' : 'two');
            await press('Home Shift+End ControlOrMeta+v');
            await save();
          });
        },
        '.ipynb',
      ],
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
          await backAndForth('.vscode/settings.json', () => box.click());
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
          await backAndForth(file, async (isBack) => {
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
          await editor.change(file, async () => (await press('x'), await save()));
          await backAndForth(file, async (isBack) => {
            if (isBack) await press('ControlOrMeta+z').then(() => save());
            else await editor.command('Change a line and save');
          });
        },
      ],
    ];

    const check = (title, settings, work) =>
      it(`by ${title} are no loop`, async () => {
        await editor.set({ ...SETTINGS, ...settings });
        await recorded(editor.profile, title, 'user', work);
        await editor.assertCalm();
      });
    for (const [name, kind, work, ending = '.sh'] of kinds.filter(([, kind]) => RECORD_SAVES || WIRING.includes(kind)))
      check(`${name}, with auto-save ${autoSave}`, { 'files.autoSave': autoSave }, () =>
        work(`${kind}-${autoSave}${ending}`),
      );
    const [, , quickFix] = kinds.find(([, kind]) => kind === 'fixed');
    if (RECORD_SAVES && autoSave === 'off')
      check('a quick fix, with format on save', { 'editor.formatOnSave': true }, () =>
        quickFix('fixed-and-formatted.sh'),
      );
  }
});
