import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEMO_FILE, DEMO_WORKSPACE, FIXES } from '../demo/agent';
import { openPage } from '../editor/browser';
import { LATEST_CODE_SERVER } from '../editor/fetchCodeServer';
import { isOffline, runOffline } from '../editor/offline';
import { createProfile } from '../editor/profile';
import { ROOT, runScript } from '../editor/tools';
import { openWorkbench } from '../editor/workbench';
import { createRepository, writeFiles } from '../support/files';
import { until } from '../support/until';

const MEDIA = join(ROOT, 'media');

/** Not shipped: these are for looking at after a change to the timeline's style. */
const THEMES = {
  light: 'Light Modern',
  'high-contrast': 'Default High Contrast',
  'high-contrast-light': 'Default High Contrast Light',
};

runScript(async () => {
  if (!isOffline) return void (process.exitCode = runOffline(process.argv.slice(1), LATEST_CODE_SERVER));
  await drawIcon();
  const profile = createProfile({
    'workbench.colorTheme': 'Dark Modern',
    'editor.minimap.enabled': false,
    'typescript.validate.enable': false,
    'thrashWatch.warnOn': 'likelyLoop',
    'thrashWatch.saveGraceMs': 0,
  });
  await createRepository(profile.workspace, DEMO_WORKSPACE);
  const editor = await openWorkbench(profile, { pageOptions: { viewport: { width: 1100, height: 640 } } });
  const { page } = editor;
  const shoot = async (path, clip) => {
    await sleep(1000); // Lets animations end.
    await page.screenshot({ path, clip });
    console.log(path);
  };

  await editor.command('View: Toggle Primary Side Bar Visibility');
  await editor.openFile('retry.ts');
  const loop = async (writes) => {
    for (const [i, files] of writes.entries()) {
      await sleep(3000 + 700 * (i % 3));
      writeFiles(profile.workspace, files);
    }
  };
  await loop(FIXES.slice(1, 6).map((fix) => ({ [DEMO_FILE]: fix })));
  await editor.toasts.first().waitFor();
  await shoot(join(MEDIA, 'warning.png'));

  await loop([...'ABABA'].map((version) => ({ 'scripts/debug.js': version })));
  await editor.toasts.filter({ hasText: 'debug.js' }).waitFor();
  rmSync(join(profile.workspace, 'scripts'), { recursive: true });
  await loop(
    [...FIXES.slice(6), ...FIXES.slice(0, 3)].map((fix, i) => ({
      'src/retry.test.ts': `const delayMs = ${i % 2 ? 200 : 400};\n`,
      [DEMO_FILE]: fix,
    })),
  );
  await loop([{ 'src/date.ts': 'A' }, { 'src/date.ts': 'B' }, { 'src/date.ts': 'A' }]);
  await until(editor.statusText, (text) => text.includes('retry'));
  await editor.command('Notifications: Clear All Notifications');
  await editor.status.click();
  await editor.rows.filter({ hasText: 'retry.ts' }).waitFor();
  await shoot(join(MEDIA, 'events.png'), { x: 240, y: 0, width: 620, height: 260 });

  await editor.rowButton('retry.ts', 'Show Loop Timeline');
  await page.setViewportSize({ width: 1100, height: 780 });
  await editor.timeline.getByText('Show changes').waitFor();
  await shoot(join(MEDIA, 'timeline.png'));
  for (const [name, theme] of Object.entries(THEMES)) {
    profile.setMachineSettings({ 'workbench.colorTheme': theme });
    await editor.timeline.locator(`body[data-vscode-theme-kind="vscode-${name}"]`).waitFor();
    await shoot(join(ROOT, 'out', `timeline-${name}.png`));
  }
  await editor.close();
});

async function drawIcon() {
  const { page, close } = await openPage();
  await page.setContent(readFileSync(join(MEDIA, 'icon.svg'), 'utf8'));
  await page.locator('svg').screenshot({ path: join(MEDIA, 'icon.png'), omitBackground: true });
  await close();
}
