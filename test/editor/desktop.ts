import { join } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { CACHE } from './tools';

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Desktop VS Code, where there is a display and it can be downloaded. Naming a code-server version opts out. */
export async function desktopPath() {
  if (!hasDisplay() || process.env.CODE_SERVER_VERSION) return undefined;
  try {
    return await downloadAndUnzipVSCode({ cachePath: join(CACHE, 'desktop') });
  } catch (error) {
    console.log(`Desktop VS Code could not be downloaded (${error.message}). Using code-server.`);
    return undefined;
  }
}

export function desktopArgs(profile) {
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return [
    profile.workspace,
    ...profile.args,
    '--disable-workspace-trust',
    '--skip-welcome',
    '--skip-release-notes',
    ...asRoot,
  ];
}
