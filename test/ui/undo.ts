import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CALM } from './editor';

export function undoTests(editor) {
  /** The editor saves settings in turn, so whatever the click saves is on disk once a later save shows. */
  async function undo(toast) {
    await editor.toast(toast).getByText('Undo', { exact: true }).click();
    await editor.toast(toast).waitFor({ state: 'hidden' });
    await editor.command('ThrashWatch: Toggle Enabled');
    await editor.untilStatus('agent: off');
  }

  it('of Always ignore makes no settings file once .vscode has been deleted', async () => {
    await editor.flip('undone.gen');
    await editor.untilStatus('agent looping: undone.gen');
    await editor.status.click();
    await editor.rowButton('undone.gen', 'Always ignore…');
    await editor.rows.filter({ hasText: 'This file' }).click();
    await editor.toast('undone.gen" to thrashWatch.exclude').waitFor();
    rmSync(join(editor.folder, '.vscode'), { recursive: true });
    await undo('undone.gen" to thrashWatch.exclude');
    assert.equal(existsSync(join(editor.folder, '.vscode')), false);
  });

  it('of Warn less keeps what the user has chosen since', async () => {
    await editor.flip('undone.txt');
    await editor.toast('undone.txt').getByText('Warn less').click();
    await editor.untilStatus(CALM);
    await editor.setUserSettings({ 'thrashWatch.warnOn': 'anySignal' });
    await undo('To undo that');
    assert.equal(editor.userSettings()['thrashWatch.warnOn'], 'anySignal');
  });
}
