import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { fetchEditor } from '../editor/codeServer';
import { createProfile } from '../editor/profile';
import { openWorkbench } from '../editor/workbench';
import { writeFiles } from '../support/files';
import { need } from '../support/needs';
import { until } from '../support/until';
import { packageTidier, tidy } from './tidier';

export const CALM = 'agent: calm';

/** Text as it is read, without the zero-width spaces that keep it inert. */
export const plain = (text) => text.replaceAll('\u200b', '');

/**
 * One editor with the packaged extension, shared by the tests of a `describe`. `prepare` fills the
 * workspace before the editor starts, and may return a `folder` to write in and options for `openWorkbench`.
 */
export function useEditor({ restricted, prepare } = {}) {
  const editor = {
    /** Does something to a file, and waits for its line in the log: two quick writes would reach the extension as one. */
    async change(file, action) {
      const lines = () =>
        editor
          .log()
          .split('\n')
          .filter((line) => /counted: (?!.*the same write again)/.test(line) && line.includes(basename(file))).length;
      const before = lines();
      await action();
      await until(lines, (now) => now > before, `the log to name ${file}`);
    },
    async write(file, ...contents) {
      for (const content of contents) await editor.change(file, () => writeFiles(editor.folder, { [file]: content }));
    },
    async setLogLevel(level) {
      const channel = editor.rows.filter({ hasText: 'ThrashWatch' });
      // The list is made when it opens, and the channel joins it a little after the status bar appears.
      await until(async () => {
        await editor.command('Developer: Set Log Level...');
        await editor.rows.filter({ hasText: /^Trace/ }).waitFor();
        await editor.page.locator('.quick-input-box input').fill('ThrashWatch');
        await editor.rows.filter({ hasText: /^Trace/ }).waitFor({ state: 'hidden' });
        return channel.count();
      });
      await channel.click();
      await editor.rows.filter({ hasText: new RegExp(`^${level}`) }).click();
      if (level !== 'Debug') return;
      // The editor starts its watcher a little after the status bar appears.
      const stamp = `start-${Date.now()}`;
      await until(() => {
        writeFiles(editor.folder, { [`${stamp}-${Math.floor(Date.now() / 500)}.tmp`]: '' });
        return editor.log().includes(stamp);
      });
    },
    setUserSettings: (settings) => tidy(editor.profile, settings),
    flip: (file) => editor.write(file, 'A\n', 'B\n', 'A\n'),
    userSettings: () => editor.profile.userSettings(),
    toast: (text) => editor.toasts.filter({ hasText: text }),
    buttonsOf: async (toast) => (await toast.waitFor(), toast.locator('.monaco-button').allInnerTexts()),

    /** Replaces the test's settings. A bad value that is new each time shows in the log when they have arrived. */
    async set(settings = {}) {
      editor.hasSettings = Object.keys(settings).length > 0;
      const stamp = `stamp-${Date.now()}`;
      editor.profile.setMachineSettings({ ...settings, 'thrashWatch.maxFileSizeKB': stamp });
      await until(() => editor.log().includes(stamp), Boolean, 'the settings to arrive');
    },

    /** Nothing has tripped since the test began, and that is not because the extension is dead. */
    async assertCalm() {
      await editor.flip('canary.txt');
      await until(editor.statusText, (text) => /^agent looping: canary\.txt( \(\w+\))?$/.test(text));
      const events = await until(editor.newEvents, (lines) => lines.length > 0);
      assert.deepEqual(
        events.filter((line) => !line.includes('canary.txt')),
        [],
      );
    },
    newEvents: () =>
      editor
        .log()
        .slice(editor.logStart)
        .match(/\[info\] (?!flood).*/g) ?? [],
  };

  before(async function () {
    need(this, fetchEditor);
    editor.profile = createProfile();
    const { folder = editor.profile.workspace, ...options } = (await prepare?.(editor.profile)) ?? {};
    Object.assign(
      editor,
      { folder },
      await openWorkbench(editor.profile, { ...options, restricted, more: [await packageTidier()] }),
    );
    await editor.setLogLevel('Debug');
  });

  beforeEach(async () => {
    if (editor.hasSettings !== false) await editor.set();
    const changed = Object.keys(editor.userSettings()).filter((key) => key.startsWith('thrashWatch.'));
    await tidy(editor.profile, Object.fromEntries(changed.map((key) => [key, null])), [
      'workbench.action.closeQuickOpen',
      'workbench.action.closeAllEditors',
      'thrashWatch.reset',
      'notifications.clearAll',
    ]);
    await editor.untilStatus(CALM);
    await editor.toasts.first().waitFor({ state: 'hidden' });
    editor.logStart = editor.log().length;
  });

  afterEach(async function () {
    if (this.currentTest.state !== 'failed') return;
    const name = `failed-${this.currentTest.title.replace(/\W+/g, '-')}`;
    writeFiles('out', { [`${name}.log`]: editor.log() });
    await editor.page.screenshot({ path: `out/${name}.png` });
  });

  after(() => editor.close?.());
  return editor;
}
