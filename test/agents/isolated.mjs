// Runs inside the namespaces that drive.ts makes: it serves the scripted model, and starts the agent.
import { Buffer } from 'node:buffer';
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLIS } from './clis.mjs';
import { wires } from './wires.mjs';

/** Longer than a file event takes, so that writes are seen one by one also with no hook. */
const THINKING_MS = 600;
const TIMEOUT_MS = 180_000;

async function inside({ name, bin, cwd, home, steps }) {
  if (process.pid !== 1 || Object.keys(os.networkInterfaces()).length) throw new Error('Not in fresh namespaces.');
  execFileSync('ip', ['link', 'set', 'lo', 'up']);
  const agent = CLIS[name];
  const requests = [];
  let served = 0;

  const toCall = (step, id) => {
    const [tool, input] = step.read
      ? agent.read(path.resolve(cwd, step.read))
      : step.shell
        ? agent.shell(step.shell)
        : agent.edit(path.resolve(cwd, step.file), step.from, step.to, cwd);
    return { id, name: tool, args: input };
  };
  const server = http.createServer(async (req, res) => {
    const raw = Buffer.concat(await req.toArray()).toString();
    const body = raw.startsWith('{') ? JSON.parse(raw) : {};
    const request = { url: req.url, body };
    const id = requests.push(request);
    if (req.method !== 'POST') return res.writeHead(404).end();
    if (/count_?tokens/i.test(req.url)) return res.end('{"input_tokens":10,"totalTokens":10}');

    let reply = { calls: [], text: 'Done.' };
    // Titles and other side requests offer no tools.
    if (body.tools?.length) {
      request.step = served;
      const step = steps[served];
      if (step) {
        served++;
        await sleep(THINKING_MS);
        reply = { calls: [toCall(step, `call_${id}`)] };
      }
    }
    const [events, plain] = wires[agent.wire](reply, body, id);
    if (!body.stream && !req.url.includes('stream'))
      return res.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(plain));
    const frame = (event) =>
      `${event.type ? `event: ${event.type}\n` : ''}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`;
    res.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.map(frame).join(''));
  });
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));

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
    ...agent.setUp({ url: `http://127.0.0.1:${server.address().port}`, home }),
  };
  const child = spawn(
    'env',
    ['-i', ...Object.entries(variables).map((pair) => pair.join('=')), bin, ...agent.args('Fix the failing test.')],
    { cwd, stdio: ['ignore', 'pipe', 'pipe'] },
  );
  const result = { requests, stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].on('data', (text) => {
      result[stream] += text;
    });
  const code = await Promise.race([new Promise((done) => child.on('exit', done)), sleep(TIMEOUT_MS, 'late')]);
  await sleep(200);
  // This is process 1 of the namespace, so its exit ends whatever the agent left running.
  process.stdout.write(
    JSON.stringify({ ...result, served, code: code === 'late' ? null : code, timedOut: code === 'late' }),
    () => process.exit(),
  );
}

await inside(JSON.parse(fs.readFileSync(0, 'utf8')));
