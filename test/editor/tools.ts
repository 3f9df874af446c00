import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { accessSync, constants, existsSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

export const ROOT = join(__dirname, '..', '..');

export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'thrashwatch');

/** A tool that is not there and cannot be fetched. Its message says in one line how to get it. */
export class MissingTool extends Error {}

export function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(isExecutable);
}

/** A git that knows reftable, which came with 2.45. */
export function currentGit() {
  if (process.env.THRASHWATCH_BRIDGE) return process.env.CURRENT_GIT;
  const [major, minor] = execFileSync('git', ['--version'], { encoding: 'utf8' }).match(/\d+/g).map(Number);
  return major > 2 || minor >= 45 ? 'git' : join(fromCondaForge('git', '2.56', 'git 2.45 or later'), 'bin', 'git');
}

/** Biome's own program. npm installs the one for this system, and starting it through Node would make it slow. */
export function biome() {
  if (process.env.THRASHWATCH_BRIDGE) return process.env.BIOME;
  const packages = join(ROOT, 'node_modules', '@biomejs');
  const build = readdirSync(packages)
    .sort()
    .find((name) => name.startsWith('cli-'));
  return join(packages, build, process.platform === 'win32' ? 'biome.exe' : 'biome');
}

export const powerShell = () =>
  onPath('pwsh', 'powershell') ?? join(fromCondaForge('powershell', '7', 'PowerShell'), 'bin', 'pwsh');

/** The folder of a program's install. `what` names the program for someone who would rather install it themselves. */
export function fromCondaForge(name, version, what, platform) {
  const conda = onPath('micromamba', 'mamba', 'conda');
  const create = 'create -y -q --override-channels -c conda-forge -p'.split(' ');
  return fetched(
    [name, version, platform].filter(Boolean).join('-'),
    'conda-forge',
    (prefix) => run(conda, ...create, prefix, ...(platform ? ['--platform', platform] : []), `${name}=${version}`),
    () => {
      if (!conda)
        throw new MissingTool(`This needs ${what}. Install it, or install micromamba, which then fetches it.`);
    },
  );
}

/**
 * Installs a program on first use. That may be cut short or run beside another install, so each has a folder of its
 * own, and a link names the first one that is whole. `checkFirst` throws if there is no use in trying.
 */
export function fetched(name, source, install, checkFirst) {
  const [whole, prefix] = [join(CACHE, name, 'whole'), join(CACHE, name, randomUUID().slice(0, 8))];
  if (existsSync(whole)) return realpathSync(whole);
  checkFirst?.();
  console.log(`Fetching ${name} into ${CACHE}…`);
  try {
    install(prefix);
    symlinkSync(prefix, whole, 'junction');
  } catch (error) {
    rmSync(prefix, { recursive: true, force: true });
    if (!existsSync(whole)) {
      console.log(error.message);
      throw new MissingTool(`${name} could not be fetched from ${source}. The log has the error.`);
    }
  }
  return realpathSync(whole);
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

export function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
