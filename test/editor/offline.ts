import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { chromiumPath, fetchChromium } from './browser';
import { scratchFolder } from './cleanUp';
import { codeServer } from './fetchCodeServer';
import { CACHE, installFromDebian, MissingTool, onPath } from './tools';

export const isOffline = 'THRASHWATCH_OFFLINE' in process.env;

/**
 * Runs a script with loopback as its only network, a scratch home and an environment built from nothing, and returns
 * its exit code. Today's VS Code tries to send telemetry whatever its flags say, and it comes with an agent.
 */
export function runOffline(args, version) {
  if (!onPath('ip')) installFromDebian('iproute2');
  if (!onPath('unshare') || !onPath('ip'))
    throw new MissingTool(
      `code-server ${version} needs Linux with \`unshare\` and \`ip\`, to be cut off from the network.`,
    );
  codeServer(version);
  fetchChromium();
  const env = {
    ...{ PATH: process.env.PATH, HOME: scratchFolder(), XDG_CACHE_HOME: dirname(CACHE), LANG: 'C.UTF-8' },
    ...{ CHROMIUM: chromiumPath(), CODE_SERVER_VERSION: version, THRASHWATCH_OFFLINE: '1' },
    ...(process.env.RECORD_SAVES && { RECORD_SAVES: process.env.RECORD_SAVES }),
  };
  const isolation = [
    ...(process.getuid() ? ['--map-root-user'] : []),
    '--net',
    'sh',
    '-c',
    'ip link set lo up && exec "$@"',
    '-',
  ];
  return (
    spawnSync('unshare', [...isolation, process.execPath, ...process.execArgv, ...args], { env, stdio: 'inherit' })
      .status ?? 1
  );
}
