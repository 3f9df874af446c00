import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildExtension, bundleForHost } from './editor/build';
import { runInHost } from './editor/extensionHost';
import { isOffline, runOffline } from './editor/offline';
import { createProfile } from './editor/profile';
import {
  CODE_SERVER_VERSION,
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
const { values, positionals } = parseArgs({ allowPositionals: true, options: { grep: { type: 'string' } } });

const testsIn = (folder) =>
  readdirSync(join(__dirname, folder))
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
    const results = await Promise.all([runMocha(testsIn('watch'), values.grep, options), runWithNoBirths(values.grep)]);
    return { passed: results[0].passed + results[1].passed, failures: results.flatMap(({ failures }) => failures) };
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

runScript(async () => {
  if (isFromNpm(CODE_SERVER_VERSION) && !isOffline) {
    await fetchTools();
    return void (process.exitCode = runOffline(process.argv.slice(1), CODE_SERVER_VERSION));
  }
  const total = { passed: 0, failures: [] };
  for (const name of positionals.length > 0 ? positionals : Object.keys(LAYERS)) {
    console.log(`\n== ${name} ==`);
    try {
      if (!LAYERS[name])
        throw new MissingTool(`There are no "${name}" tests: choose from ${Object.keys(LAYERS).join(', ')}.`);
      const { passed, failures } = await LAYERS[name]();
      total.passed += passed;
      total.failures.push(...failures);
    } catch (error) {
      total.failures.push(`the ${name} tests\n${error instanceof MissingTool ? error.message : error.stack}`);
    }
  }
  // A log may be cut to its end.
  for (const failure of total.failures) console.log(`FAILED: ${failure}\n`);
  console.log(`${total.passed} passed, ${total.failures.length} failed`);
  process.exitCode = total.failures.length > 0 || total.passed === 0 ? 1 : 0;
});
