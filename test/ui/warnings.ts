import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { guesses, newEdits, range } from '../support/core';
import { manyFiles, writeFiles } from '../support/files';
import { until } from '../support/until';
import { CALM, plain } from './editor';

export function warningTests(editor) {
  const hasBackground = () => editor.status.evaluate((item) => item.classList.contains('warning-kind'));
  /** The widest of the usual fonts, DejaVu Sans, leaves room for "Source: ThrashW…". */
  const showsSource = (toast) =>
    toast.locator('.notification-list-item-source').evaluate((text) => text.clientWidth >= 0.8 * text.scrollWidth);

  // The editor takes a warning away after some seconds, so each is read as soon as it comes. Counts are held on
  // guesses: a flip that comes quickly after a slow one may be taken for a formatter's.
  it('guesses and a flip warn, and a likely loop warns again and colours the status bar', async () => {
    await editor.write('src/foo.ts', ...guesses(6));
    await editor.untilStatus('agent looping: foo.ts');
    const weak = editor.toast(/Line 40 of src\/foo\.ts was changed at least 5 times in .*\. This may be a loop\./);
    assert.deepEqual(await editor.buttonsOf(weak), ['Show details', 'Mute for this file', 'Warn less']);
    assert.deepEqual([await showsSource(weak), await hasBackground()], [true, false]);

    await editor.write('src/foo.ts', guesses(7).at(-1));
    await until(hasBackground);
    const likely = editor.toast(/Likely loop in src\/foo\.ts: line 40 changed at least 6 times in \d+ seconds?\./);
    assert.deepEqual(await editor.buttonsOf(likely), ['Show details', 'Mute for this file', 'Copy brief']);
    assert.ok(await showsSource(likely), 'The source is cut off.');
    await likely.getByText('Copy brief').click();
    await until(editor.clipboard, (text) => text.includes('src/foo.ts: Line 40 was changed at least 6 times'));
    assert.match(
      await (await editor.tooltip()).innerText(),
      /^Likely loop in src\/foo\.ts: line 40 changed at least 6 times in \d+ seconds?\.\s+Not a loop\s*$/,
    );
    await editor.flip('src/bar.ts');
    await editor.toast('src/bar.ts went back to an earlier version. This may be a loop.').waitFor();
    await editor.untilStatus('agent looping: foo.ts +1');
    assert.equal((await until(editor.newEvents, (lines) => lines.length >= 3)).length, 3);
  });

  for (const [how, look] of Object.entries({
    'the list': () => editor.status.click(),
    'its timeline': () => editor.command('ThrashWatch: Show Loop Timeline'),
  })) {
    it(`a loop that has ended waits in the status bar until the user opens ${how}`, async () => {
      await editor.write('past.ts', ...'ABABA');
      // Set any earlier, so short a window could end between two writes.
      await editor.set({ 'thrashWatch.churnWindowMinutes': 0.03 });
      await editor.untilStatus('agent: calm · 1 past loop');
      assert.equal(await hasBackground(), false);
      await look();
      await editor.untilStatus(CALM);
    });
  }

  it('Copy brief on a warning says what became of its loop', async () => {
    await editor.write('a.ts', ...'ABABA');
    const toast = editor.toast('Likely loop in a.ts');
    await toast.waitFor();
    await editor.status.click();
    await editor.rowButton('a.ts', 'Not a loop');
    await editor.untilStatus(CALM);
    await toast.getByText('Copy brief').click();
    await editor.toast('You said that this was not a loop').waitFor();
  });

  it('the calm tooltip shows life', async () => {
    await editor.write('quiet.ts', 'A', 'B');
    await until(
      async () => (await editor.tooltip()).innerText(),
      (text) => /2 writes seen, the last at \d\d:\d\d\./.test(text),
    );
  });

  it('Mute for this file calms the status bar', async () => {
    await editor.flip('a.ts');
    await editor.toast('a.ts').getByText('Mute for this file').click();
    await editor.untilStatus(CALM);
    await editor.write('a.ts', 'B\n');
    await editor.flip('b.ts');
    await editor.untilStatus('agent looping: b.ts');
  });

  for (const [where, click] of Object.entries({
    warning: (text) => editor.toast('a.ts').getByText(text).click(),
    tooltip: (text) => editor.clickInTooltip(text),
  })) {
    it(`the ${where} can switch to likely loops only`, async () => {
      await editor.flip('a.ts');
      await editor.toast('a.ts').waitFor();
      await click('Warn less');
      await editor.toast('To undo that').waitFor();
      await editor.untilStatus(CALM);
      assert.equal(editor.userSettings()['thrashWatch.warnOn'], 'likelyLoop');
    });
  }

  it('files that trip together share a warning, which leads to the list', async () => {
    for (const content of 'ABA') await Promise.all(['a.ts', 'b.ts'].map((file) => editor.write(file, content)));
    const toast = editor.toast('2 files');
    assert.deepEqual([await editor.buttonsOf(toast), await editor.toasts.count()], [['Show details', 'Warn less'], 1]);
    await toast.getByText('Show details').click();
    await until(
      () => editor.rows.count(),
      (count) => count === 2,
    );
  });

  for (const before of [undefined, 'anySignal']) {
    it(`Undo of Warn less, clicked on two warnings, restores ${before ?? 'no value at all'}`, async () => {
      if (before) await editor.setUserSettings({ 'thrashWatch.warnOn': before });
      await editor.flip('a.ts');
      await editor.toast('a.ts').waitFor();
      await editor.flip('b.ts');
      await editor.toast('b.ts').getByText('Warn less').click();
      await editor.untilStatus(CALM);
      await editor.toast('To undo that').hover();
      await editor.toast('To undo that').locator('.codicon-notifications-clear').click();
      await editor.toast('To undo that').waitFor({ state: 'hidden' });
      await editor.toast('a.ts').getByText('Warn less').click();
      await editor.toast('To undo that').getByText('Undo', { exact: true }).click();
      await until(editor.statusText, (text) => text.startsWith('agent looping: b.ts'));
      await until(editor.userSettings, (saved) => saved['files.autoSave'] && saved['thrashWatch.warnOn'] === before);
    });
  }

  it('ordinary work is busy, and gives no warning', async () => {
    await editor.write('src/cart.ts', ...newEdits(6));
    await editor.untilStatus('agent busy: cart.ts');
    assert.match(
      await (await editor.tooltip()).innerText(),
      /written 6 times in \d+ seconds?\. There is no sign of a loop/,
    );
    await editor.flip('a.ts');
    await editor.toast('a.ts').waitFor();
    assert.deepEqual([await editor.statusText(), await editor.toasts.count()], ['agent looping: a.ts', 1]);
  });

  it('a file in which only the time changes leads to Always ignore', async () => {
    await editor.set({ 'thrashWatch.warnOn': 'anySignal' });
    await editor.write('state.json', ...range(6).map((i) => `{ "at": "10:0${i}" }`));
    await editor.toast('Only the timestamps in it change').getByText('Always ignore…').click();
    await editor.rows.filter({ hasText: 'This file' }).click();
    await editor.untilStatus(CALM);
    rmSync(join(editor.folder, '.vscode', 'settings.json'));
  });

  it('a burst warns of many files', async () => {
    writeFiles(
      editor.folder,
      manyFiles(90, (i) => `src/${i}.txt`, String),
    );
    await editor.untilStatus('agent busy: many files');
    assert.deepEqual(await editor.buttonsOf(editor.toast('Many files')), ['Show details', 'Warn less']);
  });

  it('a file name carries no link, icon or markup', async () => {
    const name = '[x](command:a) $(bug) <i>www.a.com';
    await editor.flip(name);
    const toast = editor.toast('went back');
    await toast.waitFor();
    const assertIsText = async (where) => {
      assert.ok(
        plain(await where.textContent())
          .replaceAll('\u00a0', ' ')
          .includes(name),
        await where.textContent(),
      );
      assert.equal(
        await where
          .locator(
            '.codicon-bug, i, a[href*="a.com"], a[data-href*="a.com"], a[href="command:a"], a[data-href="command:a"]',
          )
          .count(),
        0,
      );
    };
    for (const find of [() => toast, () => editor.status, () => editor.tooltip()]) await assertIsText(await find());
    await editor.status.click();
    await assertIsText(editor.rows.filter({ hasText: 'revert' }));
    await editor.rowButton('revert', 'Show Loop Timeline');
    await assertIsText(editor.timeline.locator('h1'));
    await assertIsText(editor.page.locator('.tab.active'));
  });
}
