import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { Connections } from '../../src/agents/connect/connections';
import { buildExtension, bundleForHost } from '../editor/build';
import { scratchFolder } from '../editor/cleanUp';
import { runInHost } from '../editor/extensionHost';
import { createProfile } from '../editor/profile';
import { MissingTool, ROOT, runScript } from '../editor/tools';
import manifest from '../../package.json';
import { range } from '../support/core';
import { createRepository, writeFiles } from '../support/files';
import { ignoreRows } from './ignoreCost';

const ROUNDS = 3;
const FOLDERS = 100;

// npm run bench -- [rules] [start] [writes] [hook] [ratio] [ignored] [flood]
const PARTS = {
  rules: ignoreRows,
  start: startRows,
  writes: writeRows,
  hook: hookRows,
  ratio: ratioRows,
  ignored: ignoredRows,
  flood: floodRows,
};

runScript(async () => {
  console.log(`${cpus().length} × ${cpus()[0].model}, ${process.platform}`);
  const asked = process.argv.slice(2);
  const rows = [];
  for (const part of asked.length > 0 ? asked : Object.keys(PARTS)) {
    if (!PARTS[part])
      throw new MissingTool(`There is no part "${part}": choose from ${Object.keys(PARTS).join(', ')}.`);
    rows.push(...(await PARTS[part]()));
  }
  for (const [name, value, target, unit, note] of rows) {
    console.log(
      `${value <= target ? 'ok  ' : 'MISS'} ${name.padEnd(32)} ${value.toFixed(2).padStart(7)}  target ≤ ${`${target} ${unit}`.padEnd(20)} ${note}`,
    );
  }
  process.exitCode = rows.every(([, value, target]) => value <= target) ? 0 : 1;
});

async function startRows() {
  const measure = createMeasure();
  const rounds = [];
  for (const round of range(ROUNDS)) rounds[round] = await measure('start');
  const [{ loadMs, activateMs }] = rounds.sort((a, b) => a.loadMs + a.activateMs - b.loadMs - b.activateMs);
  return [['loading the bundle and activate', loadMs + activateMs, 40, 'ms', `activate alone: ${ms(activateMs)}`]];
}

async function writeRows() {
  const kinds = await createMeasure()('writes');
  console.log(`${'a write'.padEnd(56)}   16 KB  100 KB    1 MB`);
  for (const { name, ms } of kinds)
    console.log(name.padEnd(56) + ms.map((each) => each.toFixed(2).padStart(8)).join(''));
  const worst = (row, figureOf, target, unit) => {
    const { name, ms } = kinds.reduce((a, b) => (figureOf(b.ms) > figureOf(a.ms) ? b : a));
    return [row, figureOf(ms), target, unit, name];
  };
  return [
    worst('a write of 16 KB', ([small]) => small, 1, 'ms'),
    worst('a write of 100 KB', ([, middle]) => middle, 15, 'ms'),
    worst('a write of 1 MB', ([, , large]) => large, 15, 'ms'),
    worst('its growth', ([, middle, large]) => large / middle, 15, '× that of 100 KB'),
  ];
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The row for pairs of CPU times, ThrashWatch's and the floor's. */
function overFloor(name, pairs, target) {
  const times = [0, 1].map((side) => ms(median(pairs.map((pair) => pair[side]))));
  const note = `the median of ${pairs.length} pairs; ${times.join(' against ')}`;
  return [name, median(pairs.map(([own, floor]) => own / floor)), target, '× the floor', note];
}

async function ratioRows() {
  const pairs = await createMeasure()('ratio', { files: 10_000, pairs: 16 });
  const ratios = pairs.map(([own, floor]) => own / floor);
  const spread = median(ratios.map((each) => Math.abs(each - median(ratios))));
  return [
    overFloor('CPU, 10,000 files', pairs, 1.1),
    ['its spread', spread, 0.05, '', ratios.map((each) => each.toFixed(2)).join(' ')],
  ];
}

async function ignoredRows() {
  const pairs = await createMeasure()('ratio', { files: 1500, pairs: 8, isIgnored: true });
  return [overFloor('CPU, 1,500 ignored rewrites/s', pairs, 1.2)];
}

async function floodRows() {
  const measure = createMeasure();
  const [floods, hugeFloods] = [[], []];
  for (const round of range(ROUNDS)) {
    if (round > 0) hugeFloods.push(await measure('flood', { files: 100_000 }));
    floods.push(await measure('flood', { files: 10_000, hasAlerts: true }));
  }

  const best = (rounds, figure) => Math.min(...rounds.map(figure));
  const perEvent = ({ cpuMs, events }) => cpuMs / events;
  const huge = hugeFloods.reduce((a, b) => (perEvent(b) < perEvent(a) ? b : a));
  const hugeHeapMB = Math.max(...hugeFloods.map(({ heapMB }) => heapMB));
  return [
    ['memory growth, resident', Math.max(...floods.map(({ rssMB }) => rssMB)), 20, 'MB', 'the worst round'],
    [
      'memory growth, kept',
      Math.max(...floods.map(({ heapMB }) => heapMB)),
      20,
      'MB',
      'the worst round; heap and buffers after a collection',
    ],
    [
      'CPU per event, 100,000 files',
      perEvent(huge) / best(floods, perEvent),
      1,
      '× that at 10,000',
      `${ms(huge.cpuMs)} for the ${huge.events} events that the editor passed on`,
    ],
    ['memory kept, 100,000 files', hugeHeapMB, 32, 'MB', `${huge.usage.files} histories`],
    ['event to alert', best(floods, ({ alertMs }) => Math.max(...alertMs)), 50, 'ms', 'the slowest of 20'],
    ['timers when idle', Math.max(...floods.map(({ idleTimers }) => idleTimers)), 0, '', ''],
  ];
}

async function hookRows() {
  const { inEditor, inNode, idleTimers } = await createMeasure()('hook');
  return [
    ...Object.entries({ "the hook, editor's runtime": inEditor, [`the hook, Node ${process.version}`]: inNode }).map(
      ([name, { edit, shell, bare }]) => [
        name,
        Math.max(edit, shell) - bare,
        30,
        'ms over a bare start',
        `${ms(edit)} after an edit, ${ms(shell)} after a command, ${ms(bare)} bare`,
      ],
    ),
    ['timers when idle, connected', idleTimers, 0, '', ''],
  ];
}

/** Each measurement gets a fresh editor on a fresh repository. */
function createMeasure() {
  buildExtension();
  const probe = scratchFolder();
  const { engines, contributes } = manifest;
  writeFiles(probe, {
    'package.json': JSON.stringify({
      name: 'probe',
      publisher: 'bench',
      version: '1.0.0',
      main: 'probe.js',
      activationEvents: [],
      engines,
      contributes,
    }),
  });
  bundleForHost(join(__dirname, 'probe.ts'), join(probe, 'probe.js'));
  const suite = bundleForHost(join(__dirname, 'inHost.ts'), join(probe, 'inHost.js'));
  // An extension gets its own `vscode` only for code in its own folder.
  const main = join(probe, 'dist', 'extension.js');
  cpSync(join(ROOT, 'dist'), join(probe, 'dist'), { recursive: true });

  return async (subject, { files, isIgnored, ...more } = {}) => {
    // The built-in git extension would raise the floor, and so flatter the ratio.
    const profile = createProfile({ 'git.enabled': false });
    await createRepository(profile.workspace, {
      '.gitignore': range(100)
        .map((i) => `*.ext${i}\nfolder${i}/\n`)
        .concat(isIgnored ? 'flood/' : '')
        .join(''),
    });
    for (const i of range(FOLDERS)) mkdirSync(join(profile.workspace, 'flood', String(i)), { recursive: true });
    if (subject === 'hook') {
      const machine = { home: profile.userHome, env: {}, platform: process.platform };
      const connections = new Connections(machine, {
        runtime: process.execPath,
        bundles: join(probe, 'dist', 'agents'),
      });
      connections.connect(connections.agents[0]);
    }
    const result = await runInHost(profile, probe, suite, {
      subject,
      files,
      folders: FOLDERS,
      isIgnored,
      ...more,
      main,
      plainNode: process.execPath,
    });
    rmSync(profile.workspace, { recursive: true });
    if (files === undefined || subject === 'ratio') return result;
    if (!result.sawBurst) throw new Error('ThrashWatch did not notice the flood, so its cost means nothing.');
    console.log(`${files} files: ${result.events} events, ${ms(result.cpuMs)} of CPU, ${result.rssMB.toFixed(1)} MB`);
    return result;
  };
}

const ms = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
