// npm run test:windows -- [unit] [watch] [hook] [--grep TEXT]
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildSync } from 'esbuild';
import { buildExtension } from '../editor/build';
import { scratchFolder, startProgram } from '../editor/cleanUp';
import {
  biome,
  CACHE,
  currentGit,
  fromCondaForge,
  installFromDebian,
  MissingTool,
  onPath,
  ROOT,
  runScript,
} from '../editor/tools';
import { report, sum, testsIn } from '../support/mocha';
import { inWine, serveBridge } from './bridge';

const SILENCE_MS = 120_000;

/** Without its preloader, Debian's Wine now and then finds a page that it needs taken, and cannot start a program. */
const WINE_PACKAGES = ['wine', 'wine64', 'wine64-preloader'];
const hasWine = () =>
  onPath('wine') && fs.existsSync('/usr/lib/wine/wine64') === fs.existsSync('/usr/lib/wine/wine64-preloader');

const LAYERS = ['unit', 'watch', 'hook'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { grep: { type: 'string', default: '' } },
});

runScript(async () => {
  if (process.platform === 'linux' && !hasWine()) installFromDebian(...WINE_PACKAGES);
  if (process.platform !== 'linux' || !hasWine())
    throw new MissingTool(
      `This needs Linux with Wine (\`sudo apt-get install ${WINE_PACKAGES.join(' ')}\`). On Windows, run \`npm test\`.`,
    );
  const unknown = positionals.find((layer) => !LAYERS.includes(layer));
  if (unknown) throw new MissingTool(`There are no "${unknown}" tests: choose from ${LAYERS.join(', ')}.`);
  const node = join(fromCondaForge('nodejs', '22', 'Node for Windows', 'win-64'), 'node.exe');
  const project = buildProject();
  const [home, prefix, bridge, temp] = [scratchFolder(), scratchFolder(), scratchFolder(), scratchFolder()];
  const env = {
    ...{ PATH: process.env.PATH, HOME: home, LANG: 'C.UTF-8', WINEPREFIX: prefix, WINEDEBUG: '-all' },
    ...{ WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=', THRASHWATCH_BRIDGE: inWine(bridge) },
    ...{ THRASHWATCH_TEMP: inWine(temp), CURRENT_GIT: currentGit(), BIOME: biome() },
  };
  process.prependListener('exit', () => spawnSync('wineserver', ['-k'], { env }));
  execFileSync('wineboot', ['-i'], { env, stdio: 'ignore' });
  execFileSync('winecfg', ['-v', 'win10'], { env, stdio: 'ignore' });
  serveBridge(bridge, home);

  async function run(files) {
    const folder = scratchFolder();
    const [resultFile, logFile] = [join(folder, 'result.json'), join(folder, 'log')];
    // Node under Wine can write to a file, but not to a pipe of Linux's.
    const log = fs.openSync(logFile, 'w');
    const args = [
      node,
      inWine(join(project, 'test', 'windows', 'inWine.js')),
      inWine(resultFile),
      values.grep,
      ...files.map(inWine),
    ];
    const { child, stop } = startProgram('wine', args, { cwd: project, env, stdio: ['ignore', log, log] });
    // If Wine's server crashes, its programs hang, and not even a test's timeout fires.
    const watchdog = setInterval(() => Date.now() - fs.fstatSync(log).mtimeMs > SILENCE_MS && stop(), 5000);
    await once(child, 'exit');
    clearInterval(watchdog);
    console.log(fs.readFileSync(logFile, 'utf8'));
    if (fs.existsSync(resultFile)) return JSON.parse(fs.readFileSync(resultFile, 'utf8'));
    return { passed: 0, skips: [], failures: [`the run of ${files.join(', ')} ended with no result`] };
  }
  const results = [];
  for (const layer of positionals.length > 0 ? positionals : LAYERS)
    results.push(await run(testsIn(join(project, 'test', layer), 'js')));
  const total = sum(results);
  process.exitCode = report(total) && total.passed > 0 ? 0 : 1;
});

/** A copy of the project in plain JavaScript, as tsx cannot start under Wine. */
function buildProject() {
  buildExtension();
  const project = scratchFolder();
  for (const name of ['package.json', 'README.md', 'docs', 'dist', 'src', 'test'])
    fs.cpSync(join(ROOT, name), join(project, name), { recursive: true });
  buildSync({
    absWorkingDir: ROOT,
    entryPoints: ['src/**/*.ts', 'test/**/*.ts'],
    outdir: project,
    format: 'cjs',
    logLevel: 'error',
  });
  // Wine follows Linux's links without showing them.
  fs.mkdirSync(join(project, 'node_modules', '@parcel'), { recursive: true });
  for (const name of fs.readdirSync(join(ROOT, 'node_modules')).filter((each) => each !== '@parcel'))
    fs.symlinkSync(join(ROOT, 'node_modules', name), join(project, 'node_modules', name));
  const parcel = (folder, name) => join(folder, 'node_modules', '@parcel', name);
  fs.cpSync(parcel(ROOT, 'watcher'), parcel(project, 'watcher'), { recursive: true });

  const { version } = JSON.parse(fs.readFileSync(join(parcel(ROOT, 'watcher'), 'package.json'), 'utf8'));
  const installed = join(CACHE, `watcher-win32-${version}`);
  const args = [
    'install',
    '--prefix',
    installed,
    '--force',
    '--ignore-scripts',
    `@parcel/watcher-win32-x64@${version}`,
  ];
  if (!fs.existsSync(parcel(installed, 'watcher-win32-x64'))) execFileSync('npm', args, { stdio: 'ignore' });
  fs.symlinkSync(parcel(installed, 'watcher-win32-x64'), parcel(project, 'watcher-win32-x64'));
  return project;
}
