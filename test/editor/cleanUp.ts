import { spawn } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

// However a script ends, Ctrl+C included, it leaves no process and no folder behind.
const chores = [];
process.on('exit', () => chores.reverse().forEach((chore) => chore()));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(130));

/** Only the native call gives the long name of a folder such as `RUNNER~1`, which is how the product spells it. */
export function scratchFolder() {
  const folder = realpathSync.native(mkdtempSync(join(process.env.THRASHWATCH_TEMP ?? tmpdir(), 'thrashwatch-')));
  chores.push(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  return folder;
}

/** Starts a program, and returns it with a `stop` that also ends all that it started. */
export function startProgram(command, args, options) {
  const isWindows = process.platform === 'win32';
  const child = spawn(command, args, { ...options, detached: !isWindows });
  let isStopped = false;
  const stop = () => {
    if (isStopped) return;
    isStopped = true;
    try {
      process.kill(isWindows ? child.pid : -child.pid, 'SIGKILL');
    } catch {
      // It has ended by itself.
    }
  };
  chores.push(stop);
  return { child, stop };
}
