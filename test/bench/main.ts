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

// npm run bench -- [rules] [start] [writes] [hook] [ratio] [flood]
const PARTS = {
  rules: ignoreRows,
  start: startRows,
  writes: writeRows,
  hook: hookRows,
  ratio: ratioRows,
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
  const [small, large] = await createMeasure()('writes');
  return [
    ['a write of 16 KB', small.ms, 1, 'ms', small.name],
    ['a write of 1 MB', large.ms, 15, 'ms', large.name],
  ];
}

async function ratioRows() {
  const pairs = await createMeasure()('ratio', 10_000);
  const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
  const ratios = pairs.map(([own, floor]) => own / floor);
  const ratio = median(ratios);
  const times = [0, 1].map((side) => ms(median(pairs.map((pair) => pair[side]))));
  return [
    ['CPU, 10,000 files', ratio, 1.1, '× the floor', `the median of ${pairs.length} pairs; ${times.join(' against ')}`],
    [
      'its spread',
      median(ratios.map((each) => Math.abs(each - ratio))),
      0.05,
      '',
      ratios.map((each) => each.toFixed(2)).join(' '),
    ],
  ];
}

async function floodRows() {
  const measure = createMeasure();
  const [floors, floods, ignoredFloors, ignored] = [[], [], [], []];
  for (const round of range(ROUNDS)) {
    floors[round] = await measure('floor', 10_000);
    floods[round] = await measure('thrashwatch', 10_000);
    ignoredFloors[round] = await measure('floor', 1500, true);
    ignored[round] = await measure('thrashwatch', 1500, true);
  }
  const huge = await measure('thrashwatch', 100_000);

  const best = (rounds, figure) => Math.min(...rounds.map(figure));
  const [ignoredCpu, ignoredFloorCpu] = [ignored, ignoredFloors].map((rounds) => best(rounds, ({ cpuMs }) => cpuMs));
  const [rss, floorRss] = [floods, floors].map((rounds) => Math.max(...rounds.map(({ rssMB }) => rssMB)));
  const perEvent = ({ cpuMs, events }) => cpuMs / events;
  return [
    [
      'CPU, 1,500 ignored rewrites/s',
      ignoredCpu / ignoredFloorCpu,
      1.2,
      '× the floor',
      `${ms(ignoredCpu)} against ${ms(ignoredFloorCpu)}`,
    ],
    ['memory growth, resident', rss, 20, 'MB', `the worst round; the floor's: ${floorRss.toFixed(1)} MB`],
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
    ['memory kept, 100,000 files', huge.heapMB, 32, 'MB', `${huge.usage.files} histories`],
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

  return async (subject, files, isIgnored) => {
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
      main,
      plainNode: process.execPath,
    });
    rmSync(profile.workspace, { recursive: true });
    if (files === undefined || subject === 'ratio') return result;
    if (subject !== 'floor' && !isIgnored && !result.sawBurst)
      throw new Error('ThrashWatch did not notice the flood, so its cost means nothing.');
    console.log(
      `${subject}, ${files}${isIgnored ? ' ignored' : ''} files: ${result.events} events, ${ms(result.cpuMs)} of CPU, ${result.rssMB.toFixed(1)} MB`,
    );
    return result;
  };
}

const ms = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
