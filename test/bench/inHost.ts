import { createHook } from 'node:async_hooks';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as vscode from 'vscode';
import { until } from '../support/until';
import { usageOf } from '../support/usage';
import { editAndCall, hookCost } from './hookCost';
import { writeCosts } from './writeCost';

/** Runs in a process of its own, so that its work is not the extension host's. */
const WRITER = `
  const [folder, count, folders, round = ''] = process.argv.slice(1);
  const body = Array.from({ length: 230 }, (_, i) => ('const value' + i + ' = compute(' + i + ');').padEnd(39)).join('\\n');
  for (let i = 0; i < count; i++) {
    require('fs').writeFileSync(folder + '/' + (i % folders) + '/file' + round + i + '.txt', i + '\\n' + body);
    // The editor drops events once 30,000 are waiting, and passes on 2,500 a second.
    if (i % 10000 === 9999 && i + 1 < count) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4000);
  }`;

/** Rewrites the files of an ignored folder, a tenth of them every 100 ms, for 5 seconds. */
const REWRITER = `
  const [folder, count, folders] = process.argv.slice(1);
  let round = 0;
  const timer = setInterval(() => {
    for (let i = round % 10; i < count; i += 10) require('fs').writeFileSync(folder + '/' + (i % folders) + '/file' + i + '.txt', round + '\\n');
    if (++round === 50) clearInterval(timer);
  }, 100);`;

const workspace = vscode.workspace.workspaceFolders[0].uri.fsPath;

export async function run() {
  const { subject, files, folders, pairs, isIgnored, hasAlerts, resultFile, ...hook } = JSON.parse(
    process.env.THRASHWATCH_RUN,
  );
  await untilQuiet();
  const { heard, parts, ...startUp } = await vscode.extensions.getExtension('bench.probe').activate();
  await until(async () => (writeFileSync(join(workspace, 'start.tmp'), ''), await sleep(500), heard.count > 0));
  if (subject === 'start') return writeFileSync(resultFile, JSON.stringify(startUp));
  if (subject === 'writes')
    return writeFileSync(resultFile, JSON.stringify(writeCosts([16, 100, 1024].map((kb) => kb * 1024))));
  if (subject === 'hook') return writeFileSync(resultFile, JSON.stringify(await measureHook(parts, hook)));
  if (subject === 'ratio')
    return writeFileSync(
      resultFile,
      JSON.stringify(await alternate(heard, parts, { files, folders, pairs, isIgnored })),
    );
  const flood = await measureFlood(heard, files, folders);
  const result = { ...startUp, ...flood };
  result.usage = usageOf(parts.monitor.reports);
  result.sawBurst = parts.monitor.view.burst !== undefined;
  if (hasAlerts) {
    result.alertMs = await measureAlerts(heard, parts);
    result.idleTimers = await countIdleTimers(parts, () => writeFileSync(join(workspace, 'last.txt'), 'last'));
  }
  writeFileSync(resultFile, JSON.stringify(result));
}

const cpuMs = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1000;

/** The editor's own start-up must be over before anything is measured. */
async function untilQuiet() {
  const idleCpuMs = async () => {
    const before = cpuMs();
    await sleep(3000);
    return cpuMs() - before;
  };
  await until(idleCpuMs, (ms) => ms < 100);
}

async function measureFlood(heard, files, folders) {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const kept = () => (collect(), process.memoryUsage());
  // Some 8 s after start-up or a collection, V8 tidies its heap, at a cost of up to half the floor.
  kept();
  await sleep(20_000);
  const before = { memory: process.memoryUsage(), cpu: cpuMs(), events: heard.count };
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  await promisify(execFile)(process.execPath, ['-e', WRITER, join(workspace, 'flood'), files, folders], { env });
  do await sleep(1000);
  while (performance.now() - heard.lastAt < 2000);
  const cpu = cpuMs() - before.cpu;
  const rss = process.memoryUsage.rss() - before.memory.rss;
  const after = kept();
  const heap = after.heapUsed + after.arrayBuffers - before.memory.heapUsed - before.memory.arrayBuffers;
  return { cpuMs: cpu, events: heard.count - before.events, rssMB: rss / 2 ** 20, heapMB: heap / 2 ** 20 };
}

/**
 * Floods one editor again and again. Its events go in turn to ThrashWatch and to nothing, in the order A B B A, so that
 * a drift of the machine falls on both sides alike. Returns the CPU time of each pair.
 */
async function alternate(heard, { monitor, watch }, { files, folders, pairs: count, isIgnored }) {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  let round = 0;
  async function flood(isPassedOn, triesLeft = 5) {
    monitor.apply({ kind: 'reset' });
    heard.isPassedOn = isPassedOn;
    // While the last flood is still being written out, the next comes as a trickle, which is another thing to measure.
    if (process.platform !== 'win32') await promisify(execFile)('sync');
    const [before, events] = [cpuMs(), heard.count + files];
    await promisify(execFile)(
      process.execPath,
      ['-e', isIgnored ? REWRITER : WRITER, join(workspace, 'flood'), files, folders, `${round++}-`],
      { env },
    );
    do await sleep(250);
    while (performance.now() - heard.lastAt < 1500 || !watch.watching.pipeline.isIdle);
    // The system drops events now and then, and such a flood would look cheap.
    if (heard.count < events) {
      if (triesLeft === 0) throw new Error(`The editor lost ${events - heard.count} of a flood's events.`);
      return flood(isPassedOn, triesLeft - 1);
    }
    if (isIgnored && monitor.view.burst) throw new Error('ThrashWatch counted writes that it should ignore.');
    if (isPassedOn && !isIgnored && !monitor.view.burst)
      throw new Error('ThrashWatch did not notice the flood, so its cost means nothing.');
    return cpuMs() - before;
  }
  const pairs = [];
  for (let i = 0; i <= count; i++) {
    const [first, second] = [await flood(i % 2 === 0), await flood(i % 2 === 1)];
    pairs.push(i % 2 === 0 ? [first, second] : [second, first]);
  }
  // The first pair also pays for compiling the editor's own code.
  return pairs.slice(1);
}

/** For twenty files of 9 KB: from the event of the write that goes back, to the status bar's new text. */
async function measureAlerts(heard, { monitor, statusBar }) {
  const delays = [];
  for (let i = 0; i < 20; i++) {
    const name = `loop${i}.txt`;
    let writes = 0;
    const listener = monitor.onDidApply('the benchmark', ({ input }) => {
      if (input.kind === 'write') writes++;
      if (statusBar.item.text.includes(name)) delays[i] ??= performance.now() - heard.lastAt;
    });
    for (const [n, version] of [...'ABA'].entries()) {
      writeFileSync(join(workspace, 'flood', '0', name), `${version}\n${'a line of a file\n'.repeat(540)}`);
      await until(() => writes > n);
      await sleep(250);
    }
    await until(() => delays[i] !== undefined);
    listener.dispose();
  }
  return delays;
}

async function measureHook(parts, { main, plainNode }) {
  await vscode.workspace.getConfiguration('thrashWatch').update('tellAgents', true, vscode.ConfigurationTarget.Global);
  const bundles = join(dirname(main), 'agents');
  const inEditor = await hookCost(workspace, { runtime: process.execPath, bundles });
  parts.monitor.apply({ kind: 'reset' });
  const inNode = await hookCost(workspace, { runtime: plainNode, bundles });
  const lastCall = async () => {
    await editAndCall(workspace, 0);
    // The write's own event is still to come.
    await sleep(1000);
  };
  return { inEditor, inNode, idleTimers: await countIdleTimers(parts, lastCall) };
}

/** Timers that ThrashWatch's bundles start for one more write, and still have or start three seconds later. */
async function countIdleTimers({ monitor }, write) {
  monitor.apply({ kind: 'reset' });
  const timers = [];
  const hook = createHook({
    init(_id, type, _trigger, resource) {
      if (type === 'Timeout' && /dist.(extension|agents.main)\.js/.test(new Error().stack))
        timers.push({ resource, at: performance.now() });
    },
  }).enable();
  await write();
  await until(() => usageOf(monitor.reports).files > 0);
  const idleAt = performance.now();
  await sleep(3000);
  hook.disable();
  return timers.filter(({ resource, at }) => at > idleAt || !resource._destroyed).length;
}
