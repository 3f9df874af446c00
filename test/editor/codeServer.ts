import { execFileSync } from 'node:child_process';
import { delimiter } from 'node:path';
import { chromiumPath, fetchChromium } from './browser';
import { startProgram } from './cleanUp';
import { codeServer } from './fetchCodeServer';

const FLAGS = ['--auth', 'none', '--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check'];

/** Fetches code-server and a browser to drive it with, and throws if either cannot be had. */
export function fetchEditor() {
  codeServer();
  fetchChromium();
  chromiumPath();
}

/** Starts code-server on a profile, and resolves once it listens. */
export async function startCodeServer(profile, { vsix, restricted = false, env: moreEnv } = {}) {
  const { bin, command } = codeServer();
  const env = {
    ...process.env,
    ...profile.env,
    ...moreEnv,
    // Its extension host crashes under any Node but its own.
    PATH: bin + delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: '{}',
    // Should it send telemetry in spite of its flag, this address leads nowhere.
    CS_TELEMETRY_URL: 'data:,',
    // Keep its logs and sockets in the profile, to go with it.
    XDG_DATA_HOME: profile.home,
    ...(process.platform === 'linux' && { TMPDIR: profile.home }),
  };
  // In VS Code's own terminal, this would make code-server talk to that window instead.
  delete env.VSCODE_IPC_HOOK_CLI;
  const [program, ...first] = [...command, ...profile.args];
  const installs = [vsix ?? []].flat().flatMap((path) => ['--install-extension', path]);
  if (vsix) execFileSync(program, [...first, ...installs], { env, stdio: 'pipe' });
  const args = [...first, ...FLAGS, ...(restricted ? [] : ['--disable-workspace-trust'])];
  const { child, stop } = startProgram(program, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });

  let output = '';
  const origin = await new Promise((resolve, reject) => {
    const listen = (chunk) => {
      output = (output + chunk).slice(-10_000);
      const found = /http:\/\/127\.0\.0\.1:\d+(?=\/)/.exec(output);
      if (found) resolve(found[0]);
    };
    child.stdout.on('data', listen);
    child.stderr.on('data', listen);
    child.on('error', reject).on('exit', () => reject(new Error(`code-server ended before it listened:\n${output}`)));
  });
  /** `paths` are options that a desktop takes on its command line, such as `extensionTestsPath`. */
  const urlOf = (open, paths) => {
    const url = `${origin}/?${open.endsWith('.code-workspace') ? 'workspace' : 'folder'}=${encodeURI(open)}`;
    if (!paths) return url;
    const payload = Object.entries(paths).map(([name, path]) => [
      name,
      `vscode-remote://${new URL(origin).host}${encodeURI(path)}`,
    ]);
    return `${url}&payload=${encodeURIComponent(JSON.stringify(payload))}`;
  };
  return { urlOf, stop, child };
}
