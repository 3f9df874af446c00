import { execFile } from 'node:child_process';
import { readFileSync, renameSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Wine shows the whole disk as drive Z. */
export const inWine = (path) => `Z:${path.replaceAll('/', '\\')}`;
const inLinux = (text) => (/^Z:/i.test(text) ? text.slice(2).replaceAll('\\', '/') : text);

/** Runs the Linux programs that tests under Wine ask for, through files in `folder`. See `support/program.ts`. */
export function serveBridge(folder, home) {
  return watch(folder, (event, name) => {
    if (event !== 'rename' || !name.endsWith('.asked')) return;
    const request = join(folder, name.replace('.asked', ''));
    const { program, args, cwd, env } = JSON.parse(readFileSync(`${request}.asked`, 'utf8'));
    const own = Object.fromEntries(Object.entries(env).map(([key, value]) => [key, inLinux(value)]));
    const options = { cwd: inLinux(cwd), env: { PATH: process.env.PATH, HOME: home, ...own }, maxBuffer: 2 ** 26 };
    execFile(program, args.map(inLinux), options, (error, stdout, stderr) => {
      writeFileSync(request, JSON.stringify({ failure: error?.message, stdout, stderr }));
      renameSync(request, `${request}.done`);
    });
  });
}
