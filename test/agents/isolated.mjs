// Runs inside the namespaces that drive.ts makes: it serves the scripted model, and starts the agent.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLIS } from './clis.mjs';
import { startModel } from './model.mjs';

const TIMEOUT_MS = 180_000;

async function inside({ name, bin, cwd, home, steps, model, args }) {
  if (process.pid !== 1 || Object.keys(os.networkInterfaces()).length) throw new Error('Not in fresh namespaces.');
  execFileSync('ip', ['link', 'set', 'lo', 'up']);
  const agent = CLIS[name];
  const server = await startModel(agent, cwd);

  fs.mkdirSync(`${home}/tmp`, { recursive: true });
  const variables = {
    HOME: home,
    TMPDIR: `${home}/tmp`,
    PWD: cwd,
    PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`,
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
    TERM: 'xterm-256color',
    NO_COLOR: '1',
    DO_NOT_TRACK: '1',
    ...agent.setUp({ url: server.url, home, model }),
  };
  const child = spawn(
    'env',
    [
      '-i',
      ...Object.entries(variables).map((pair) => pair.join('=')),
      bin,
      ...agent.args('Fix the failing test.', model),
      ...args,
    ],
    { cwd, stdio: ['ignore', 'pipe', 'pipe'] },
  );
  const result = Object.assign(server.play(steps), { stdout: '', stderr: '' });
  for (const stream of ['stdout', 'stderr'])
    child[stream].on('data', (text) => {
      result[stream] += text;
    });
  const code = await Promise.race([new Promise((done) => child.on('exit', done)), sleep(TIMEOUT_MS, 'late')]);
  await sleep(200);
  // This is process 1 of the namespace, so its exit ends whatever the agent left running.
  process.stdout.write(
    JSON.stringify({ ...result, code: code === 'late' ? null : code, timedOut: code === 'late' }),
    () => process.exit(),
  );
}

await inside(JSON.parse(fs.readFileSync(0, 'utf8')));
