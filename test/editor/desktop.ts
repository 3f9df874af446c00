import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { startProgram } from './cleanUp';
import { CACHE } from './tools';

/** Chromium's sandbox aborts as root, and on Ubuntu 24.04 in any copy that the system did not install. */
const FLAGS = [
  '--no-sandbox',
  '--disable-gpu-sandbox',
  '--disable-updates',
  '--disable-workspace-trust',
  '--skip-welcome',
  '--skip-release-notes',
  // A scratch home has no keychain, and macOS would ask where it is.
  '--use-inmemory-secretstorage',
  '--use-mock-keychain',
];

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/**
 * Starts desktop VS Code on a profile, and resolves once `hasStarted` says so. Where there is no desktop, or it does
 * not start, this says why and resolves to nothing. Naming a code-server version opts out, and `REQUIRE_DESKTOP`
 * makes it an error.
 */
export async function startDesktop(profile, { args, env, hasStarted, onLine }) {
  const { CODE_SERVER_VERSION, REQUIRE_DESKTOP } = process.env;
  if (!REQUIRE_DESKTOP && (!hasDisplay() || CODE_SERVER_VERSION)) return undefined;
  try {
    const program = process.env.VSCODE || (await download());
    // No shell comes in between, so a space in a path does no harm.
    const { child, stop } = startProgram(program, [profile.workspace, ...profile.args, ...FLAGS, ...args], {
      // VS Code's own terminal may set ELECTRON_RUN_AS_NODE, which would start the editor as plain Node.
      env: { ...process.env, ...profile.env, ...env, ELECTRON_RUN_AS_NODE: undefined },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      createInterface(stream).on('line', (line) => {
        output = `${output}\n${line}`.slice(-5000);
        onLine?.(line);
      });
    }
    const ended = once(child, 'close');
    for (const deadline = Date.now() + 120_000; !hasStarted();) {
      const hasEnded = await Promise.race([ended, sleep(200)]);
      if (hasStarted() || (!hasEnded && Date.now() < deadline)) continue;
      stop();
      throw new Error(`${hasEnded ? `It ended with ${hasEnded[0] ?? hasEnded[1]}` : 'It hung'}, and said:${output}`);
    }
    return { child, ended };
  } catch (error) {
    if (REQUIRE_DESKTOP) throw error;
    console.log(`Desktop VS Code did not start. ${error.message}\nUsing code-server.`);
    return undefined;
  }
}

async function download() {
  const path = await downloadAndUnzipVSCode({ cachePath: join(CACHE, 'desktop') });
  // On a Mac this gives the name `Electron`, which is gone since VS Code 1.131. The folder holds just the one program.
  return existsSync(path) ? path : join(dirname(path), readdirSync(dirname(path))[0]);
}
