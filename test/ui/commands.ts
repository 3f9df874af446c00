import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../support/files';
import { until } from '../support/until';
import { CALM } from './editor';

export function commandTests(editor) {
  const workspaceSettings = () => join(editor.folder, '.vscode', 'settings.json');
  afterEach(() => rmSync(workspaceSettings(), { force: true }));

  async function flipAndList(file) {
    await editor.flip(file);
    await until(editor.statusText, (text) => text !== CALM);
    await editor.status.click();
    await editor.rows.filter({ hasText: file }).waitFor();
  }

  it('Show Loop Events says when there are none', async () => {
    await editor.command('ThrashWatch: Show Loop Events');
    assert.match(await editor.toasts.innerText(), /no loop events/);
  });

  it('a row gives the counts and the verdict, and opens its file', async () => {
    await flipAndList('src/a.ts');
    assert.match(
      await editor.rows.innerText(),
      /1 revert · 0 churn alerts · 0 bursts · \d+ seconds? ago\s+Productive, confidence 18, not yet a likely loop/,
    );
    await editor.page.keyboard.press('Enter');
    await editor.page.locator('.tab.active', { hasText: 'a.ts' }).waitFor();
  });

  it('a row says when its file is gone', async () => {
    await flipAndList('src/gone.ts');
    rmSync(join(editor.folder, 'src', 'gone.ts'));
    await editor.rows.click();
    await editor.toast('src/gone.ts is gone').waitFor();
  });

  it('a row mutes and unmutes', async () => {
    await flipAndList('a.ts');
    await editor.rowButton('a.ts', 'Mute');
    await editor.untilStatus(CALM);
    await editor.rowButton('muted', 'Unmute');
    await editor.untilStatus('agent looping: a.ts');
  });

  it('Always ignore… keeps the entries that applied before', async () => {
    await editor.set({ 'thrashWatch.exclude': ['*.log'] });
    await flipAndList('src/a.gen');
    await editor.rowButton('src/a.gen', 'Always ignore…');
    await editor.rows.filter({ hasText: 'Its extension' }).click();
    await editor.untilStatus(CALM);
    assert.deepEqual(JSON.parse(readFileSync(workspaceSettings(), 'utf8')), {
      'thrashWatch.exclude': ['*.log', '*.gen'],
    });
  });

  it('Toggle Enabled saves to user settings, and says when the workspace overrides it', async () => {
    await editor.command('ThrashWatch: Toggle Enabled');
    await editor.untilStatus('agent: off');
    assert.equal(editor.userSettings()['thrashWatch.enabled'], false);
    writeFiles(editor.folder, { '.vscode/settings.json': '{ "thrashWatch.enabled": true }' });
    await editor.untilStatus(CALM);
    await editor.command('ThrashWatch: Toggle Enabled');
    await editor.toast('a workspace setting overrides that').waitFor();
  });

  it('a bad setting is one line in the log', async () => {
    await editor.set({ 'thrashWatch.historyLength': 5000 });
    await editor.set({ 'thrashWatch.historyLength': 5000, 'thrashWatch.churnThreshold': 7 });
    assert.deepEqual(editor.log().match(/thrashWatch\.historyLength.*/g), [
      'thrashWatch.historyLength must be a whole number from 2 to 100, not 5000. Using 100.',
    ]);
  });

  it('Copy Loop Brief copies a brief, and with no loop leaves the clipboard alone', async () => {
    await editor.page.evaluate(() => navigator.clipboard.writeText('mine'));
    await editor.command('ThrashWatch: Copy Loop Brief');
    await editor.toast('no loop').waitFor();
    assert.equal(await editor.clipboard(), 'mine');
    await editor.write('src/a.ts', ...'ABABA');
    await editor.untilStatus('agent looping: a.ts');
    await editor.command('ThrashWatch: Copy Loop Brief');
    assert.match(
      await until(editor.clipboard, (text) => text !== 'mine'),
      /src\/a\.ts, line 1: 5 attempts[^]*A → B → A → B → A/,
    );
  });

  it('Show Log shows why a change was not counted, at the Debug level only', async () => {
    await editor.write('quiet.bin', '\0');
    await editor.command('Developer: Set Log Level...');
    await editor.page.locator('.quick-input-box input').fill('ThrashWatch');
    await editor.rows.filter({ hasText: 'ThrashWatch' }).click();
    await editor.rows.filter({ hasText: /^Debug/ }).click();
    await until(
      async () => (await editor.write('loud.bin', '\0'), editor.log().includes('not counted: loud.bin: binary')),
    );
    assert.doesNotMatch(editor.log(), /quiet\.bin/);
    await editor.command('ThrashWatch: Show Log');
    await editor.page
      .locator('.panel .view-line', { hasText: /\[(debug|info|warning)\]/ })
      .first()
      .waitFor();
    await editor.command('View: Toggle Panel Visibility');
  });
}
