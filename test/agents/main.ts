// npm run test:agents -- [--grep TEXT]
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { LATEST_CODE_SERVER } from '../editor/fetchCodeServer';
import { isOffline, runOffline } from '../editor/offline';
import { CACHE, MissingTool, onPath, runScript } from '../editor/tools';
import { report, runMocha } from '../support/mocha';
import { CLIS } from './clis.mjs';

const { values } = parseArgs({ options: { grep: { type: 'string' } } });

runScript(async () => {
  if (process.platform !== 'linux' || process.arch !== 'x64' || !onPath('unshare') || !onPath('ip'))
    throw new MissingTool('This needs Linux on x64, with `unshare` and `ip`, to cut the agents off from the network.');
  const runFile = async (name) => Number(!report(await runMocha([join(__dirname, name)], values.grep)));
  if (isOffline) return void (process.exitCode = await runFile('copilot.test.ts'));
  install(join(CACHE, 'agents'));
  const failed = (await runFile('real.test.ts')) + runOffline(process.argv.slice(1), LATEST_CODE_SERVER);
  process.exitCode = Number(failed > 0);
});

function install(folder) {
  const isThere = (spec) => {
    const [, name, version] = /(.+)@(.+)/.exec(spec);
    const manifest = join(folder, 'node_modules', name, 'package.json');
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
  };
  const specs = Object.values(CLIS).map(({ npm }) => npm);
  if (specs.every(isThere)) return;
  console.log(`Installing the agents into ${folder}…`);
  mkdirSync(folder, { recursive: true });
  // An install script would run an agent's code with the network and the real home.
  execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--no-bin-links', ...specs], {
    stdio: 'inherit',
  });
}
