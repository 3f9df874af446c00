import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { range } from '../support/core';
import { createRepository, git, manyFiles, writeFiles } from '../support/files';
import { until } from '../support/until';
import { Rig } from '../watch/rig';

const rig = new Rig();

/** An empty pipeline that hears only the events that it is handed, in a repository of these files. */
async function startIn(files) {
  await rig.start();
  rig.stopListening();
  await createRepository(rig.folder, files);
  rig.set('burstThreshold', 0);
}

/** The time that the pipeline spends on the events of these files. */
async function hear(files) {
  const startedAt = performance.now();
  for (const file of files) rig.pipeline.changed(rig.path(file), 'create');
  // The known files are judged anew in the next turn of the event loop. Reads come after that.
  await new Promise(setImmediate);
  return performance.now() - startedAt;
}

/** Has the core know these files. */
async function know(files) {
  for (const file of files) {
    writeFiles(rig.folder, { [file]: file });
    rig.pipeline.onDemand.readWritten(rig.path(file));
  }
  await until(() => rig.pipeline.isIdle);
  if (rig.detector.knownFiles().length !== files.length)
    throw new Error('Files were not read, so the cost means nothing.');
}

async function inVendor(name) {
  await startIn({ '.gitignore': 'vendor/\n' });
  await know(range(500).map((i) => `src/${i % 50}/${i}.ts`));
  const files = manyFiles(
    1000,
    (i) => `vendor/${i}/${name}`,
    (i) => `*.ext${i}\n`,
  );
  writeFiles(rig.folder, files);
  return hear(Object.keys(files));
}

async function addWorktrees(count) {
  for (const i of range(count)) await git(rig.folder, `worktree add -q --detach trees/${i}`);
}

async function worktreeBeside(count) {
  const rules = (i) =>
    range(100)
      .map((n) => `*.ext${i}-${n}\n`)
      .join('');
  const files = { '.gitignore': `trees/\n${rules(0)}`, ...manyFiles(10, (i) => `part${i}/.gitignore`, rules) };
  await startIn(files);
  await addWorktrees(count + 1);
  await know(range(500).map((i) => `trees/${i % count}/part${i % 10}/${i}.ts`));
  return hear(['.git', ...Object.keys(files)].map((file) => `trees/${count}/${file}`));
}

function rulesOf(bytes, lineOf) {
  let text = '';
  for (let i = 0; text.length < bytes; i++) text += `${lineOf(i)}\n`;
  return text;
}

async function megabytesOf(worktrees) {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const kept = () => (collect(), process.memoryUsage().heapUsed / 2 ** 20);
  await startIn({ '.gitignore': rulesOf(200_000, (i) => `generated/module-${i}/*.js`) });
  await addWorktrees(worktrees);
  const before = kept();
  // The workspace's own copy has been read already.
  await hear(range(worktrees).map((i) => `trees/${i}/generated/module-1/a.js`));
  return kept() - before;
}

async function firstEvent(bytes, lineOf) {
  await startIn({});
  writeFiles(rig.folder, { '.gitignore': rulesOf(bytes, lineOf) });
  return hear(['.gitignore', 'file1.txt']);
}

/** The best time of each of two sides, which take turns in the order A B B A. */
async function bestOfEach(...sides) {
  const best = [Infinity, Infinity];
  for (const round of range(6))
    for (const side of round % 2 ? [1, 0] : [0, 1]) best[side] = Math.min(best[side], await sides[side]());
  return best;
}

/** The benchmark's rows for ignore rules. They need no editor. */
export async function ignoreRows() {
  const ms = (value) => `${value.toFixed(1)} ms`;
  const ratio = async (name, target, unit, measure, against) => {
    const [one, other] = await bestOfEach(measure, against);
    return [name, one / other, target, unit, `${ms(one)} against ${ms(other)}`];
  };
  const linear = (name, lineOf) =>
    ratio(
      name,
      2.5,
      '× half as many',
      () => firstEvent(200_000, lineOf),
      () => firstEvent(100_000, lineOf),
    );
  const [beside20, beside50] = await bestOfEach(
    () => worktreeBeside(20),
    () => worktreeBeside(50),
  );
  const rows = [
    await ratio(
      '1,000 ignored .gitignore files',
      1.5,
      '× other files',
      () => inVendor('.gitignore'),
      () => inVendor('a.js'),
    ),
    [
      'a worktree beside 50',
      beside50 - beside20,
      1,
      'ms more than beside 20',
      `${ms(beside50)} against ${ms(beside20)}`,
    ],
    ['50 worktrees, the same rules', await megabytesOf(50), 1, 'MB more than one', ''],
    await linear('200 KB of [Ff]ile1.[Tt][Xx][Tt]', (i) => `[Ff]ile${i}.[Tt][Xx][Tt]`),
    await linear('200 KB of one rule', () => '*.txt'),
  ];
  rig.stop();
  return rows;
}
