import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { buildSync } from 'esbuild';
import { scratchFolder } from './cleanUp';
import { ROOT } from './tools';

export function buildExtension() {
  execFileSync(process.execPath, [join(ROOT, 'esbuild.mjs')], { stdio: 'inherit' });
}

let packaged;

/** Packages as `npm run package` does, but into a scratch folder, and once. */
export function packageExtension() {
  const packagePath = join(scratchFolder(), 'thrashwatch.vsix');
  const options = {
    cwd: ROOT,
    packagePath,
    dependencies: false,
    rewriteRelativeLinks: false,
    allowMissingRepository: true,
  };
  return (packaged ??= createVSIX(options).then(() => packagePath));
}

/** Bundles code that is to run in the extension host, which cannot load TypeScript. */
export function bundleForHost(entry, outfile) {
  buildSync({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
    sourcemap: 'inline',
  });
  return outfile;
}
