import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { createProfile } from '../editor/profile';
import { openWorkbench } from '../editor/workbench';
import { writeFiles } from '../support/files';
import { until } from '../support/until';

/** The pace of the test's agent. Writes much closer than this reach an extension as one. */
const PACE_MS = 500;

export const CALM = 'agent: calm';

/** Text as it is read, without the zero-width spaces that keep it inert. */
export const plain = (text) => text.replaceAll('\u200b', '');

/**
 * One editor with the packaged extension, shared by the tests of a `describe`. `prepare` fills the
 * workspace before the editor starts, and may return a `folder` to write in and options for `openWorkbench`.
 */
export function useEditor({ restricted, prepare } = {}) {
  const editor = {
    async write(file, ...contents) {
      for (const content of contents) {
        writeFiles(editor.folder, { [file]: content });
        await sleep(PACE_MS);
      }
    },
    flip: (file) => editor.write(file, 'A\n', 'B\n', 'A\n'),
    userSettings: () => editor.profile.userSettings(),
    toast: (text) => editor.toasts.filter({ hasText: text }),
    buttonsOf: async (toast) => (await toast.waitFor(), toast.locator('.monaco-button').allInnerTexts()),

    /** Replaces the test's settings. A bad value that is new each time shows in the log when they have arrived. */
    async set(settings = {}) {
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

  // The editor starts its watcher a little after the status bar appears.
  const untilWatching = () => until(async () => (await editor.flip('start.txt'), (await editor.statusText()) !== CALM));

  before(async () => {
    editor.profile = createProfile();
    const { folder = editor.profile.workspace, ...options } = (await prepare?.(editor.profile)) ?? {};
    Object.assign(editor, { folder }, await openWorkbench(editor.profile, { ...options, restricted }));
    await untilWatching();
  });

  beforeEach(async () => {
    await editor.set();
    if (Object.keys(editor.userSettings()).some((key) => key.startsWith('thrashWatch.'))) {
      editor.profile.restoreUserSettings();
      await editor.page.reload();
      await untilWatching();
    }
    await editor.command('ThrashWatch: Reset History and Mutes');
    await editor.untilStatus(CALM);
    await editor.command('View: Close All Editors');
    await editor.command('Notifications: Clear All Notifications');
    editor.logStart = editor.log().length;
  });

  afterEach(async function () {
    if (this.currentTest.state === 'failed')
      await editor.page.screenshot({ path: `out/failed-${this.currentTest.title.replace(/\W+/g, '-')}.png` });
  });

  after(() => editor.close?.());
  return editor;
}
