import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFolder } from '../editor/build';
import { scratchFolder } from '../editor/cleanUp';
import { writeFiles } from '../support/files';
import { until } from '../support/until';

// An extension that tidies up between two tests. By the Command Palette and a reload, that took longer than the tests.

const manifest = {
  name: 'tidier',
  publisher: 'test',
  version: '1.0.0',
  engines: { vscode: '^1.93.0' },
  main: 'main.js',
  activationEvents: ['onStartupFinished'],
  capabilities: { untrustedWorkspaces: { supported: true } },
};

function activate({ commands, workspace, ConfigurationTarget }, fs, request) {
  let done;
  setInterval(async () => {
    const text = fs.existsSync(request) && fs.readFileSync(request, 'utf8');
    if (!text || text === done) return;
    done = text;
    const { settings, ids } = JSON.parse(text);
    for (const [key, value] of Object.entries(settings))
      await workspace.getConfiguration().update(key, value ?? undefined, ConfigurationTarget.Global);
    for (const id of ids) await commands.executeCommand(id);
    fs.writeFileSync(`${request}.done`, text);
  }, 30);
}

let packaged;

export function packageTidier() {
  if (packaged) return packaged;
  const folder = scratchFolder();
  const start = `(${activate})(require('vscode'), require('fs'), require('os').homedir() + '/../tidy.json')`;
  writeFiles(folder, {
    'package.json': JSON.stringify(manifest),
    'main.js': `const __name = (named) => named; exports.activate = () => ${start};`,
  });
  return (packaged = packageFolder(folder));
}

/** Saves user settings, where `null` takes one out, and then runs commands by their ids. */
export async function tidy({ home }, settings, ids = []) {
  const [request, text] = [join(home, 'tidy.json'), JSON.stringify({ settings, ids, at: performance.now() })];
  writeFileSync(request, text);
  await until(
    () => existsSync(`${request}.done`) && readFileSync(`${request}.done`, 'utf8') === text,
    Boolean,
    'the tidying',
  );
  // The editor of a reloaded page must not do it again.
  writeFileSync(request, '');
}
