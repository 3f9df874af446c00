// Drives a real agent from a scripted model. A run gets its own network namespace (loopback only, with the model
// inside it), its own PID namespace, an environment built from nothing, a scratch home and a dummy key.
import { spawn } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';
import { CLIS } from './clis.mjs';

/** Runs one agent until its steps are spent or it stops, and gives the model's record with the agent's output. */
export async function runAgent(name, { installed, cwd, home, steps, model, args = [] }) {
  if (path.resolve(home) === os.homedir()) throw new Error('home must be a scratch folder.');
  const bin = path.join(installed, 'node_modules', CLIS[name].bin);
  const namespaces = [
    ...(process.getuid() ? ['--map-root-user'] : []),
    '--net',
    '--pid',
    '--fork',
    '--kill-child',
    '--mount-proc',
  ];
  const child = spawn('unshare', [...namespaces, process.execPath, path.join(__dirname, 'isolated.mjs')], {
    env: { PATH: '/usr/sbin:/usr/bin:/sbin:/bin' },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  child.stdin.end(JSON.stringify({ name, bin, cwd, home, steps, model, args }));
  const output = Buffer.concat(await child.stdout.toArray()).toString();
  if (!output) throw new Error(`The isolated run of ${name} did not start.`);
  return JSON.parse(output);
}
