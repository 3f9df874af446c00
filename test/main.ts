import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildExtension, bundleForHost, packageExtension } from './editor/build';
import { scratchFolder } from './editor/cleanUp';
import { fetchEditor } from './editor/codeServer';
import { runInHost } from './editor/extensionHost';
import { createProfile } from './editor/profile';
import { currentGit, MissingTool, powerShell, ROOT, runScript } from './editor/tools';
import { report, runMocha, skipAll, sum, testsIn } from './support/mocha';
import { runWithNoBirths } from './watch/noBirths';

// npm test -- [unit] [watch] [hook] [host] [ui] [--grep TEXT] [--no-skips]
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { grep: { type: 'string' }, 'no-skips': { type: 'boolean' }, result: { type: 'string' } },
});

const runFolder = (name, options) => runMocha(testsIn(join(__dirname, name)), values.grep, options);

/** Fetches tools before the tests start, so that each comes once. The tests that need a missing one say so themselves. */
const tryToFetch = (...tools) => Promise.allSettled(tools.map(async (fetchTool) => fetchTool()));

const LAYERS = {
  unit: () => runFolder('unit'),
  // These mostly wait for events, so several files run at once.
  async watch() {
    await tryToFetch(currentGit);
    const options = { parallel: true, jobs: 6, require: [join(__dirname, 'watch', 'rig.ts')] };
    return sum(await Promise.all([runFolder('watch', options), runWithNoBirths(values.grep)]));
  },
  async hook() {
    buildExtension();
    await tryToFetch(powerShell);
    return runFolder('hook');
  },
  async host() {
    buildExtension();
    const bundle = (name, options) =>
      bundleForHost(join(__dirname, 'host', `${name}.ts`), join(ROOT, 'out', `${name}.js`), options);
    try {
      return await runInHost(createProfile(), ROOT, bundle('run'), { tests: bundle('suite'), grep: values.grep });
    } catch (error) {
      if (!(error instanceof MissingTool)) throw error;
      // With no editor there is no `vscode` to import. Any module can stand in, as only the titles are read.
      return skipAll([bundle('suite', { alias: { vscode: 'node:os' } })], error.message, values.grep);
    }
  },
  async ui() {
    await tryToFetch(fetchEditor);
    return runFolder('ui');
  },
};

/** The three lanes run side by side. `watch` goes by file times of a few milliseconds, so it waits for the first two. */
const LANES = [['host'], ['unit', 'hook'], ['ui']];

const failed = (failure) => ({ passed: 0, failures: [failure], skips: [] });

async function runHere(name) {
  try {
    return await LAYERS[name]();
  } catch (error) {
    return failed(`the ${name} tests\n${error.stack}`);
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
  return failed(`the ${name} tests ended with no result`);
}

async function runInLanes(names) {
  mkdirSync(join(ROOT, 'out'), { recursive: true });
  // Two layers must not both install the editor and its browser.
  if (names.includes('ui')) await tryToFetch(fetchEditor);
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
  const total = await (names.length > 1 ? runInLanes(names) : runHere(names[0]));
  if (values.result) return writeFileSync(values.result, JSON.stringify(total));
  if (values['no-skips'] && total.skips.length > 0) total.failures.push('--no-skips allows no test to be skipped.');
  if (total.passed + total.failures.length + total.skips.length === 0) total.failures.push('No test was found.');
  process.exitCode = report(total) ? 0 : 1;
});
