import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { name, publisher } from '../../package.json';
import { until } from '../support/until';
import { openPage } from './browser';
import { packageExtension, packageFolder } from './build';
import { startCodeServer } from './codeServer';

export const appears = (locator) =>
  locator.waitFor({ timeout: 3000 }).then(
    () => true,
    () => false,
  );

/** Opens code-server with the packaged extension installed, and works it as a user does. */
export async function openWorkbench(
  profile,
  { open = profile.workspace, restricted, pageOptions, alongside, more = [] } = {},
) {
  const vsix = [await packageExtension(), ...more, ...(alongside ? [await packageFolder(alongside)] : [])];
  const server = await startCodeServer(profile, { vsix, restricted });
  const { page, close } = await openPage(pageOptions);
  await page.goto(server.urlOf(open));

  const status = page.locator(`.statusbar-item[id*="${publisher}.${name}" i]`).filter({ hasText: 'agent' });
  const toasts = page.locator('.notification-toast');
  const rows = page.locator('.quick-input-list .monaco-list-row:visible');
  const input = page.locator('.quick-input-box input');
  await status.waitFor();

  const quickOpen = async (text, label) => {
    const row = rows.filter({ has: page.getByText(label, { exact: true }) }).first();
    // A list keeps the entries that it opened with, which may be from before a file was made.
    await until(async () => {
      await page.keyboard.press('Escape');
      await page.locator('.command-center').click();
      // A webview that takes the focus late closes the box again.
      await input.fill(text, { timeout: 3000 }).catch(() => {});
      return appears(row);
    });
    await row.click();
  };
  const log = () =>
    profile
      .logFiles()
      .map((file) => readFileSync(file, 'utf8'))
      .join('');
  return {
    page,
    status,
    toasts,
    rows,
    timeline: page.frameLocator('iframe.webview').frameLocator('#active-frame'),
    statusText: async () => (await status.innerText()).trim(),
    command: (title) => quickOpen(`>${title}`, title),
    async openFile(name, shownIn = `.monaco-editor.focused[data-uri$="${name}"]`) {
      await quickOpen(name, name);
      await page.locator(shownIn).first().waitFor();
    },
    async tooltip() {
      const hover = page.locator('.workbench-hover');
      // An update of the item under the pointer cancels its tooltip, so point at it again.
      await until(async () => {
        await page.mouse.move(600, 300);
        await status.hover();
        return appears(hover);
      });
      return hover;
    },
    /** The tooltip can close on the pointer's way to the link, as when a warning comes. */
    clickInTooltip(text) {
      const click = async () => (await this.tooltip()).getByText(text).click({ timeout: 3000 });
      return until(() =>
        click().then(
          () => true,
          () => false,
        ),
      );
    },
    /** Clicks a button on a QuickPick row, which shows its buttons only under the pointer. */
    async rowButton(text, name) {
      const row = rows.filter({ hasText: text });
      await row.hover();
      await row.getByLabel(name, { exact: true }).click();
    },
    /** Runs Connect an Agent…, and answers its question with a button. Returns the question. */
    async pickAgent(agent, button) {
      await this.command('ThrashWatch: Connect an Agent…');
      await rows.filter({ has: page.getByText(agent, { exact: true }) }).click();
      const dialog = page.locator('.monaco-dialog-box');
      const question = await dialog.innerText();
      await dialog.getByRole('button', { name: button, exact: true }).click();
      return question;
    },
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
    log,
    untilStatus(text) {
      return until(this.statusText, (shown) => shown === text, `the status bar to say "${text}"`);
    },
    /** ThrashWatch carries on after a bug of its own, but whatever ran it fails. */
    async close() {
      const bugs = log().match(/\[error\] .*/g) ?? [];
      await close();
      server.stop();
      assert.deepEqual(bugs, []);
    },
  };
}
