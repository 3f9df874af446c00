import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { chromium } from 'playwright-core';
import { installFromDebian, isExecutable, MissingTool, onPath } from './tools';

const MAC_APPS = ['Chromium', 'Google Chrome'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

const installed = () =>
  process.env.CHROMIUM ||
  onPath('chromium', 'chromium-browser', 'google-chrome') ||
  [...MAC_APPS, chromium.executablePath()].find(isExecutable);

/** Installs a browser if there is none: Debian's for root, and otherwise Playwright's, which needs no rights. */
export function fetchChromium() {
  // The processes that this one starts are not to try again.
  if (process.env.THRASHWATCH_TRIED_CHROMIUM) return;
  process.env.THRASHWATCH_TRIED_CHROMIUM = '1';
  if (!installed()) installFromDebian('chromium');
  if (!installed()) {
    console.log('Fetching Chromium with Playwright…');
    const playwright = join(dirname(require.resolve('playwright-core')), 'cli.js');
    spawnSync(process.execPath, [playwright, 'install', '--no-shell', 'chromium'], { stdio: 'ignore' });
  }
}

/** A Chromium or Chrome that starts on this machine. */
export function chromiumPath() {
  const path = installed();
  if (path && spawnSync(path, ['--version']).status === 0) return path;
  throw new MissingTool(
    'This needs Chromium or Chrome. Install it (`sudo apt-get install chromium`), or set CHROMIUM to its path.',
  );
}

/** A headless page that can reach this machine and nothing else. */
export async function openPage(options = {}) {
  const browser = await chromium.launch({
    executablePath: chromiumPath(),
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  // Generous, because a wait ends as soon as its condition holds.
  context.setDefaultTimeout(60_000);
  return { page: await context.newPage(), close: () => browser.close() };
}
