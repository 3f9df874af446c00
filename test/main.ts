import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildExtension, bundleForHost, packageExtension } from './editor/build';
import { scratchFolder } from './editor/cleanUp';
import { runInHost } from './editor/extensionHost';
import { isOffline, runOffline } from './editor/offline';
import { createProfile } from './editor/profile';
import {
  chromiumPath,
  CODE_SERVER_VERSION,
  codeServer,
  currentGit,
  isFromNpm,
  MissingTool,
  powerShell,
  ROOT,
  ruff,
  runScript,
} from './editor/tools';
import { runMocha } from './support/mocha';
import { runWithNoBirths } from './watch/noBirths';

// npm test -- [unit] [watch] [hook] [host] [ui] [--grep TEXT]
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { grep: { type: 'string' }, result: { type: 'string' } },
});

const testsIn = (folder) =>
  readdirSync(join(__dirname, folder), { recursive: true })
    .sort()
    .filter((name) => name.endsWith('.test.ts'))
    .map((name) => join(__dirname, folder, name));

/** Fetched before the tests start, so that each comes once. One that cannot be had fails only its own tests. */
const fetchTools = () => Promise.allSettled([currentGit, ruff, powerShell].map(async (fetchTool) => fetchTool()));

const LAYERS = {
  unit: () => runMocha(testsIn('unit'), values.grep),
  // These mostly wait for events, so several files run at once.
  async watch() {
    await fetchTools();
    const options = { parallel: true, jobs: 6, require: [join(__dirname, 'watch', 'rig.ts')] };
    return sum(await Promise.all([runMocha(testsIn('watch'), values.grep, options), runWithNoBirths(values.grep)]));
  },
  hook() {
    buildExtension();
    return runMocha(testsIn('hook'), values.grep);
  },
  host() {
    buildExtension();
    const bundle = (name) => bundleForHost(join(__dirname, 'host', `${name}.ts`), join(ROOT, 'out', `${name}.js`));
    return runInHost(createProfile(), ROOT, bundle('run'), { tests: bundle('suite'), grep: values.grep });
  },
  ui: () => runMocha(testsIn('ui'), values.grep),
};

/** The three lanes run side by side. `watch` goes by file times of a few milliseconds, so it waits for the first two. */
const LANES = [['host'], ['unit', 'hook'], ['ui']];

const sum = (results) => ({
  passed: results.reduce((total, { passed }) => total + passed, 0),
  failures: results.flatMap(({ failures }) => failures),
});

async function runHere(name) {
  try {
    return await LAYERS[name]();
  } catch (error) {
    return {
      passed: 0,
      failures: [`the ${name} tests\n${error instanceof MissingTool ? error.message : error.stack}`],
    };
  }
}

/** Runs a layer in a process of its own. Its log is printed when it ends, and stays in `out`. */
async function runApart(name, vsix) {
  const [logFile, result] = [join(ROOT, 'out', `test-${name}.log`), join(scratchFolder(), 'result.json')];
  const [log, startedAt] = [openSync(logFile, 'w'), Date.now()];
  const args = [...process.execArgv, __filename, name, '--result', result, '--grep', values.grep ?? ''];
  const env = { ...process.env, THRASHWATCH_VSIX: vsix };
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', log, log] });
  process.on('exit', () => child.kill());
  await once(child, 'exit');
  console.log(`\n== ${name}, in ${Math.round((Date.now() - startedAt) / 1000)} s ==\n${readFileSync(logFile, 'utf8')}`);
  if (existsSync(result)) return JSON.parse(readFileSync(result, 'utf8'));
  return { passed: 0, failures: [`the ${name} tests ended with no result`] };
}

async function runInLanes(names) {
  mkdirSync(join(ROOT, 'out'), { recursive: true });
  // Two layers must not both install the browser. One that needs a missing tool says so itself.
  if (names.includes('ui')) await Promise.allSettled([chromiumPath, codeServer].map(async (fetchTool) => fetchTool()));
  const [vsix, results] = [await packageExtension(), []];
  console.log('Each layer prints its log when it ends. Until then, follow it in out/test-LAYER.log.');
  const runLane = async (lane) => {
    for (const name of lane) if (names.includes(name)) results.push(await runApart(name, vsix));
  };
  const [host, unitAndHook, ui] = LANES.map(runLane);
  await Promise.all([ui, Promise.all([host, unitAndHook]).then(() => runLane(['watch']))]);
  return sum(results);
}

runScript(async () => {
  const names = positionals.length > 0 ? positionals : Object.keys(LAYERS);
  const unknown = names.find((name) => !LAYERS[name]);
  if (unknown) throw new MissingTool(`There are no "${unknown}" tests: choose from ${Object.keys(LAYERS).join(', ')}.`);
  if (isFromNpm(CODE_SERVER_VERSION) && !isOffline) {
    await fetchTools();
    return void (process.exitCode = runOffline(process.argv.slice(1), CODE_SERVER_VERSION));
  }
  const total = await (names.length > 1 ? runInLanes(names) : runHere(names[0]));
  if (values.result) return writeFileSync(values.result, JSON.stringify(total));
  // A log may be cut to its end.
  for (const failure of total.failures) console.log(`FAILED: ${failure}\n`);
  console.log(`${total.passed} passed, ${total.failures.length} failed`);
  process.exitCode = total.failures.length > 0 || total.passed === 0 ? 1 : 0;
});
