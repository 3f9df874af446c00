import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MARK } from '../host/mark';
import { openPage } from './browser';
import { fetchEditor, startCodeServer } from './codeServer';
import { startDesktop } from './desktop';

/**
 * Runs `suite` inside a real extension host that has `extension` loaded. The suite finds `options`
 * in THRASHWATCH_RUN, and leaves its result as JSON in the `resultFile` named there.
 */
export async function runInHost(profile, extension, suite, options = {}) {
  const resultFile = join(profile.home, 'result.json');
  const env = { THRASHWATCH_RUN: JSON.stringify({ ...options, resultFile }) };
  const desktop = await startDesktop(profile, {
    args: [`--extensionDevelopmentPath=${extension}`, `--extensionTestsPath=${suite}`],
    env,
    hasStarted: () => profile.logNames().some((name) => name.endsWith('exthost.log')),
    onLine: (line) => (line.includes(MARK) || /\bError\b/.test(line)) && console.log(line.replace(MARK, '')),
  });
  await (desktop?.ended ?? runInCodeServer(profile, extension, suite, env));
  return JSON.parse(readFileSync(resultFile, 'utf8'));
}

async function runInCodeServer(profile, extension, suite, env) {
  fetchEditor();
  // Today's editor takes a test suite only with this option, which older ones pass over.
  const server = await startCodeServer(profile, { env: { ...env, VSCODE_OPTIONS: 'enable-smoke-test-driver' } });
  const { page, close } = await openPage();
  try {
    let onExit;
    const exited = new Promise((resolve, reject) => {
      onExit = (code) =>
        code === 0 ? resolve() : reject(new Error(`The suite in the extension host ended with code ${code}.`));
      page.on('crash', () => reject(new Error('The browser page crashed.')));
      setTimeout(() => reject(new Error('The suite in the extension host never ended.')), 20 * 60_000).unref();
    });
    await page.exposeFunction('codeAutomationLog', (type, args) => {
      const text = args.join(' ');
      if (text.startsWith(MARK) || type === 'error') console.log(text.replace(MARK, ''));
    });
    await page.exposeFunction('codeAutomationExit', onExit);
    await page.goto(
      server.urlOf(profile.workspace, { extensionDevelopmentPath: extension, extensionTestsPath: suite }),
    );
    await exited;
  } finally {
    await close();
    server.stop();
  }
}
