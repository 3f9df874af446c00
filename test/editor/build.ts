import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { buildSync } from 'esbuild';
import { scratchFolder } from './cleanUp';
import { ROOT } from './tools';

/** Layers that run side by side are handed one package, as each build begins by emptying `dist`. */
const { THRASHWATCH_VSIX } = process.env;

export function buildExtension() {
  if (!THRASHWATCH_VSIX) execFileSync(process.execPath, [join(ROOT, 'esbuild.mjs')], { stdio: 'inherit' });
}

/** Packages as `npm run package` does, but into a scratch folder. */
export async function packageFolder(cwd) {
  const packagePath = join(scratchFolder(), 'extension.vsix');
  const leniently = { rewriteRelativeLinks: false, allowMissingRepository: true, skipLicense: true };
  await createVSIX({ cwd, packagePath, dependencies: false, ...leniently });
  return packagePath;
}

let packaged = THRASHWATCH_VSIX;

export const packageExtension = () => (packaged ??= packageFolder(ROOT));

/** Bundles code that is to run in the extension host, which cannot load TypeScript. */
export function bundleForHost(entry, outfile, options = {}) {
  buildSync({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
    sourcemap: 'inline',
    ...options,
  });
  return outfile;
}
