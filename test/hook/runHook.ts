import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

/** Agents have this in their settings, so it must go on working in every release. */
export const RELEASED_COMMAND = '/bin/sh ~/.thrashwatch/hook 2>/dev/null || true';

/** Copilot CLI gets a line for its user before the note. */
export const lastLine = (output) => JSON.parse(output.split('\n').at(-1));

export const isWindows = process.platform === 'win32';

/** On Windows it is PowerShell that runs the launcher, and swallows what cmd says when there is none. */
function start(home, env) {
  if (!isWindows) return spawn('/bin/sh', ['-c', RELEASED_COMMAND], { env: { HOME: home, PATH: '/nowhere', ...env } });
  const { ComSpec, SystemRoot } = process.env;
  const launcher = `"${join(home, '.thrashwatch', 'hook.cmd')}"`;
  return spawn(ComSpec, [`/d /s /c "if exist ${launcher} ${launcher}"`], {
    env: { USERPROFILE: home, SystemRoot, PATH: 'C:\\nowhere', ...env },
    windowsVerbatimArguments: true,
  });
}

/** Runs the hook as an agent does, with nothing on the PATH, and returns what it prints. `null` leaves its input open. */
export async function runHook(home, input, env = {}) {
  const child = start(home, env);
  child.stdin.on('error', () => {});
  if (input !== null) child.stdin.end(typeof input === 'string' ? input : JSON.stringify(input));
  const exit = new Promise((resolve) => child.on('exit', resolve));
  const [output, errors, code] = await Promise.all([text(child.stdout), text(child.stderr), exit]);
  assert.deepEqual([errors, code], ['', 0]);
  return output;
}
