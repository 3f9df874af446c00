import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { guesses, newEdits } from '../support/core';
import { manyFiles, writeFiles } from '../support/files';
import { until } from '../support/until';
import { CALM } from './editor';

export function commandTests(editor) {
  const workspaceSettings = () => join(editor.folder, '.vscode', 'settings.json');
  afterEach(() => rmSync(join(editor.folder, '.vscode'), { force: true, recursive: true }));

  async function flipAndList(file) {
    await editor.flip(file);
    await until(editor.statusText, (text) => text !== CALM);
    await editor.status.click();
    await editor.rows.filter({ hasText: basename(file) }).waitFor();
  }

  it('Show Loop Events says when there are none', async () => {
    await editor.command('ThrashWatch: Show Loop Events');
    assert.match(await editor.toasts.innerText(), /no loop events/);
  });

  it('a row gives the name, the folder, the state, the time and the counts, and opens its file', async () => {
    await editor.write('src/a.ts', ...guesses(6));
    await editor.untilStatus('agent looping: a.ts');
    await editor.status.click();
    await editor.rows.filter({ hasText: 'a.ts' }).waitFor();
    assert.match(
      await editor.rows.innerText(),
      /a\.ts\s*src · may be a loop · under a minute ago\s+Line 40 changed at least 5 times in \d+ seconds? · 1 churn alert/,
    );
    await editor.page.keyboard.press('Enter');
    await editor.page.locator('.tab.active', { hasText: 'a.ts' }).waitFor();
  });

  it('the list has sections, and a past loop keeps its brief', async () => {
    await editor.write('busy.ts', ...newEdits(6));
    await editor.flip('noisy.ts');
    await editor.write('past.ts', ...guesses(7));
    rmSync(join(editor.folder, 'past.ts'));
    await until(editor.statusText, (text) => !text.includes('past.ts'));
    await editor.write('now.ts', ...'ABABA');
    await until(editor.statusText, (text) => text === 'agent looping: now.ts');
    await editor.status.click();
    await editor.rowButton('noisy.ts', 'Mute');
    const rows = await until(
      () => editor.rows.allInnerTexts(),
      (texts) => texts.at(-1).includes('muted'),
    );
    assert.match(
      // A section's name comes after the text of its first row.
      rows.map((text) => text.trim()).join(),
      /^now\.ts[^]*looping now,past\.ts\s*deleted[^]*past loops,busy\.ts\s*no sign of a loop[^]*busy,noisy\.ts[^]*muted$/,
    );
    assert.equal(await editor.rows.filter({ hasText: 'busy.ts' }).getByLabel('Copy Loop Brief').count(), 0);
    await editor.rowButton('past.ts', 'Copy Loop Brief');
    await until(editor.clipboard, (text) => text.includes('past.ts: Line 40 was changed at least 6 times'));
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

  it('Not a loop closes a loop, and a new one trips', async () => {
    await editor.write('a.ts', ...'ABABA');
    await editor.status.click();
    await editor.rowButton('a.ts', 'Not a loop');
    await editor.untilStatus(CALM);
    await editor.rows.filter({ hasText: 'not a loop' }).waitFor();
    await editor.write('a.ts', ...'BABAB');
    await editor.untilStatus('agent looping: a.ts');
    await until(
      () => editor.rows.allInnerTexts(),
      ([now, before, ...more]) => /looping now/.test(now) && /not a loop/.test(before) && more.length === 0,
    );
  });

  it('a single revert has a brief, and Not a loop in its row, its tooltip and its timeline', async () => {
    for (const [file, dismiss] of Object.entries({
      'row.ts': async () => (await editor.status.click(), editor.rowButton('row.ts', 'Not a loop')),
      'tooltip.ts': () => editor.clickInTooltip('Not a loop'),
      'timeline.ts': async () => {
        await editor.toast('timeline.ts').getByText('Show details').click();
        await editor.timeline.getByRole('button', { name: 'Not a loop' }).click();
      },
    })) {
      await editor.flip(file);
      await editor.command('ThrashWatch: Copy Loop Brief');
      await until(editor.clipboard, (text) => text.includes(`may be a loop:\n- ${file}`));
      await dismiss();
      await editor.untilStatus(CALM);
      await editor.page.keyboard.press('Escape');
    }
  });

  it('an open list follows the loops, moves a row only to another section, and keeps the selection', async () => {
    const untilRows = (pattern) => until(async () => pattern.test((await editor.rows.allInnerTexts()).join()));
    const selected = () => editor.page.locator('.quick-input-list .monaco-list-row.focused').innerText();
    for (const file of ['one.ts', 'two.ts', 'three.ts']) await editor.write(file, ...'ABABA');
    await editor.status.click();
    await untilRows(/three[^]*two[^]*one/);
    await editor.page.keyboard.press('ArrowDown');
    await editor.write('one.ts', 'B');
    await untilRows(/three[^]*two[^]*one[^]*1 churn alert/);
    rmSync(join(editor.folder, 'two.ts'));
    await untilRows(/three[^]*one[^]*two\.ts\s*deleted/);
    await until(selected, (text) => text.includes('two.ts'));
    await editor.set({ 'thrashWatch.enabled': false });
    await untilRows(/no longer watched[^]*no longer watched/);
  });

  it('Always ignore… keeps the entries that applied before', async () => {
    await editor.set({ 'thrashWatch.exclude': ['*.log'] });
    await flipAndList('src/a.gen');
    await editor.rowButton('a.gen', 'Always ignore…');
    await editor.rows.filter({ hasText: 'Its extension' }).click();
    await editor.untilStatus(CALM);
    assert.deepEqual(JSON.parse(readFileSync(workspaceSettings(), 'utf8')), {
      'thrashWatch.exclude': ['*.log', '*.gen'],
    });
    const toast = editor.toast(
      'Added "*.gen" to thrashWatch.exclude in .vscode/settings.json. The globs from your user settings were copied',
    );
    await toast.getByText('Undo', { exact: true }).click();
    await until(() => !existsSync(join(editor.folder, '.vscode')));
    await editor.set();
    await editor.flip('src/b.gen');
    await editor.untilStatus('agent looping: b.gen');
  });

  it('Always ignore… keeps an exclude that was written like files.exclude', async () => {
    const before = { 'thrashWatch.exclude': { 'docs/**': true }, 'thrashWatch.churnThreshold': 'arrived' };
    writeFiles(editor.folder, { '.vscode/settings.json': JSON.stringify(before) });
    await until(() => editor.log().includes('"arrived"'));
    await editor.flip('docs/a.md');
    await flipAndList('b.gen');
    assert.equal(await editor.statusText(), 'agent looping: b.gen');
    await editor.rowButton('b.gen', 'Always ignore…');
    await editor.rows.filter({ hasText: 'Its extension' }).click();
    await editor.untilStatus(CALM);
    assert.deepEqual(JSON.parse(readFileSync(workspaceSettings(), 'utf8'))['thrashWatch.exclude'], {
      'docs/**': true,
      '*.gen': true,
    });
    assert.doesNotMatch(await editor.toast('Added "*.gen"').innerText(), /copied/);
  });

  it('Toggle Enabled saves to user settings, and changes nothing where the workspace rules', async () => {
    await editor.command('ThrashWatch: Toggle Enabled');
    await editor.untilStatus('agent: off');
    assert.equal(editor.userSettings()['thrashWatch.enabled'], false);
    writeFiles(editor.folder, { '.vscode/settings.json': '{ "thrashWatch.enabled": true }' });
    await editor.untilStatus(CALM);
    writeFiles(editor.folder, { '.vscode/settings.json': '{ "thrashWatch.enabled": false }' });
    await editor.untilStatus('agent: off');
    await editor.command('ThrashWatch: Toggle Enabled');
    await editor.toast('set thrashWatch.enabled to false').getByText('Open workspace settings').click();
    await editor.page.locator('.settings-editor').waitFor();
    assert.equal(editor.userSettings()['thrashWatch.enabled'], false);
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
    await editor.write('src/a.ts', ...guesses(7));
    await editor.untilStatus('agent looping: a.ts');
    await editor.command('ThrashWatch: Copy Loop Brief');
    assert.match(
      await until(editor.clipboard, (text) => text !== 'mine'),
      /src\/a\.ts: Line 40 was changed at least 6 times[^]*look like guesses at one place/,
    );
  });

  it('Show Log shows why a change was not counted, at the Debug level only', async () => {
    await editor.setLogLevel('Info');
    writeFiles(editor.folder, { 'quiet.bin': '\0', ...manyFiles(90, (i) => `quiet-${i}.txt`, String) });
    await editor.untilStatus('agent busy: many files');
    await editor.setLogLevel('Debug');
    await editor.write('loud.bin', '\0');
    assert.match(editor.log(), /not counted: loud\.bin: binary/);
    assert.doesNotMatch(editor.log(), /quiet\.bin/);
    await editor.command('ThrashWatch: Show Log');
    await editor.page
      .locator('.panel .view-line', { hasText: /\[(debug|info|warning)\]/ })
      .first()
      .waitFor();
    await editor.command('View: Toggle Panel Visibility');
  });
}
