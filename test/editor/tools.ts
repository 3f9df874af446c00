import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

export const ROOT = join(__dirname, '..', '..');

export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'thrashwatch');

export const CODE_SERVER_VERSION = process.env.CODE_SERVER_VERSION || '4.114.0';

/** Today's VS Code, which comes with Copilot. */
export const LATEST_CODE_SERVER = '4.139.1';

/** conda-forge has code-server up to 4.114. */
export const isFromNpm = (version) => Number(version.split('.')[1]) > 114;

const RUFF_VERSION = '0.14';

/** A tool that the launcher cannot fetch. Its message is all that the user needs to see. */
export class MissingTool extends Error {}

export function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(isExecutable);
}

/** The command that starts code-server, and the folder of the Node that it needs. It is fetched on first use. */
export function codeServer(version = CODE_SERVER_VERSION) {
  if (process.platform === 'win32') {
    throw new MissingTool(
      'This needs code-server, which has no Windows build. Run it in WSL: `wsl --install` sets that up.',
    );
  }
  if (!isFromNpm(version)) {
    const bin = join(fromCondaForge('code-server', version), 'bin');
    return { bin, command: [join(bin, 'code-server')] };
  }
  const node = fromCondaForge('nodejs', '24');
  const folder = fetched(`code-server-${version}`, 'npm', (into) => installCodeServer(version, node, into));
  return { bin: join(node, 'bin'), command: [join(node, 'bin', 'node'), join(folder, 'package/out/node/entry.js')] };
}

/** Its own install script fetches from elsewhere, so this takes the same steps with npm alone. */
function installCodeServer(version, node, folder) {
  const env = { ...process.env, PATH: join(node, 'bin') + delimiter + process.env.PATH, npm_config_nodedir: node };
  const npm = (cwd, args) => execFileSync('npm', args.split(' '), { cwd: join(folder, cwd), env, stdio: 'pipe' });
  mkdirSync(folder, { recursive: true });
  npm('', `pack code-server@${version}`);
  run('tar', '-xzf', join(folder, `code-server-${version}.tgz`), '-C', folder);
  for (const cwd of ['package', 'package/lib/vscode', 'package/lib/vscode/extensions'])
    npm(cwd, 'install --omit=dev --ignore-scripts');
  npm('package/lib/vscode', 'rebuild @vscode/spdlog');
}

/** A git that knows reftable, which came with 2.45. */
export function currentGit() {
  if (process.env.THRASHWATCH_BRIDGE) return process.env.CURRENT_GIT;
  const [major, minor] = execFileSync('git', ['--version'], { encoding: 'utf8' }).match(/\d+/g).map(Number);
  return major > 2 || minor >= 45 ? 'git' : join(fromCondaForge('git', '2.56'), 'bin', 'git');
}

export const ruff = () =>
  process.env.RUFF ?? onPath('ruff') ?? join(fromCondaForge('ruff', RUFF_VERSION), 'bin', 'ruff');

export const powerShell = () => onPath('pwsh', 'powershell') ?? join(fromCondaForge('powershell', '7'), 'bin', 'pwsh');

/** The folder of a program's install. */
export function fromCondaForge(name, version, platform) {
  return fetched([name, version, platform].filter(Boolean).join('-'), 'conda-forge', (prefix) => {
    const conda = onPath('micromamba', 'mamba', 'conda');
    if (!conda)
      throw new Error('That needs micromamba: `brew install micromamba`, or see https://mamba.readthedocs.io.');
    const create = 'create -y -q --override-channels -c conda-forge -p'.split(' ');
    run(conda, ...create, prefix, ...(platform ? ['--platform', platform] : []), `${name}=${version}`);
  });
}

/**
 * Installs a program on first use. That may be cut short or run beside another install, so each has a folder of its
 * own, and a link names the first one that is whole.
 */
function fetched(name, source, install) {
  const [whole, prefix] = [join(CACHE, name, 'whole'), join(CACHE, name, randomUUID().slice(0, 8))];
  if (existsSync(whole)) return realpathSync(whole);
  console.log(`Fetching ${name} into ${CACHE}…`);
  try {
    install(prefix);
    symlinkSync(prefix, whole, 'junction');
  } catch (error) {
    rmSync(prefix, { recursive: true, force: true });
    if (!existsSync(whole)) throw new MissingTool(`${name} could not be fetched from ${source}. ${error.message}`);
  }
  return realpathSync(whole);
}

/** A Chromium or Chrome on this machine. Where there is none, root on Debian gets it installed. */
export function chromiumPath() {
  const find = () =>
    process.env.CHROMIUM ||
    onPath('chromium', 'chromium-browser', 'google-chrome') ||
    ['Chromium', 'Google Chrome'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`).find(isExecutable);
  if (!find()) installFromDebian('chromium');
  const path = find();
  if (path && isExecutable(path)) return path;
  throw new MissingTool(
    'This needs Chromium or Chrome. Install it (`sudo apt-get install chromium`), or set CHROMIUM to its path.',
  );
}

/** Does nothing unless this is root on Debian. */
export function installFromDebian(...packages) {
  if (process.getuid?.() !== 0 || !onPath('apt-get')) return;
  console.log(`Installing ${packages.join(' and ')}…`);
  run('apt-get', 'update', '-qq');
  run('apt-get', 'install', '-qq', '-y', ...packages);
}

/** Runs a script's body, and ends the process with its result. */
export function runScript(main) {
  main().then(
    () => process.exit(),
    (error) => {
      console.error(error instanceof MissingTool ? error.message : error);
      process.exit(1);
    },
  );
}

function run(command, ...args) {
  execFileSync(command, args, {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
