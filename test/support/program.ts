import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

/** Runs a program such as git. Wine has none and cannot wait for one of Linux's, so there `windows/bridge.ts` does. */
export async function runProgram(program, args, cwd, env = {}) {
  const bridge = process.env.THRASHWATCH_BRIDGE;
  if (!bridge) return promisify(execFile)(program, args, { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 26 });
  const request = join(bridge, randomUUID());
  writeFileSync(request, JSON.stringify({ program, args, cwd, env }));
  renameSync(request, `${request}.asked`);
  while (!existsSync(`${request}.done`)) await sleep(5);
  const result = JSON.parse(readFileSync(`${request}.done`, 'utf8'));
  if (result.failure) throw Object.assign(new Error(result.failure), result);
  return result;
}
