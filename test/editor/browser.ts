import { chromium } from 'playwright-core';
import { chromiumPath } from './tools';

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
