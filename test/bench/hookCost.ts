import { execFile } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { OwnFolder } from '../../src/agents/connect/ownFolder';
import { inputOf } from '../hook/inputs';
import { runHook } from '../hook/runHook';
import { flips, range } from '../support/core';

const CALLS = 41;

/** An agent's edit of a looping file, and the whole call of its hook. Resolves to whether a note came back. */
export async function editAndCall(workspace, n, tool = 'edit') {
  writeFileSync(join(workspace, 'loop.js'), flips(2)[n % 2]);
  return (await runHook(homedir(), inputOf('Claude Code', tool, 'loop.js', workspace))) !== '';
}

/** The median times of a call after an edit, of one after a command, and of a bare start of the hook's runtime. */
export async function hookCost(workspace, sources) {
  const ownFolder = new OwnFolder({ home: homedir(), env: {}, platform: process.platform }, sources);
  const empty = join(homedir(), 'empty.cjs');
  writeFileSync(empty, '');
  const actions = {
    edit: (n) => editAndCall(workspace, 2 * n),
    shell: (n) => editAndCall(workspace, 2 * n + 1, 'shell'),
    bare: async () =>
      void (await promisify(execFile)(sources.runtime, [empty], { env: { ELECTRON_RUN_AS_NODE: '1' } })),
  };
  const times = { edit: [], shell: [], bare: [] };
  let notes = 0;
  for (const n of range(CALLS)) {
    for (const [name, action] of Object.entries(actions)) {
      // The launcher would rather use a runtime that it knew before.
      rmSync(join(ownFolder.path, 'runtimes.json'), { force: true });
      ownFolder.install();
      await sleep(250);
      const startedAt = performance.now();
      if (await action(n)) notes++;
      times[name].push(performance.now() - startedAt);
    }
  }
  if (notes === 0) throw new Error('The hook passed on no note, so its cost means nothing.');
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, all.sort((a, b) => a - b)[CALLS >> 1]]));
}
