import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';

const watch = process.argv.includes('--watch');
const root = import.meta.dirname;

/** Writes the licence of every package that ends up in the bundle. */
const licences = {
  name: 'licences',
  setup: (build) =>
    build.onEnd(({ metafile }) => {
      if (!metafile) return;
      const folders = Object.keys(metafile.inputs).flatMap(
        (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
      );
      const packages = new Set(folders);
      const notices = [];
      for (const folder of packages) {
        const read = (name) => readFileSync(join(root, folder, name), 'utf8');
        const { name, version, license, dependencies = {} } = JSON.parse(read('package.json'));
        // A package may come with its dependencies built in, where esbuild cannot see them.
        for (const dependency of Object.keys(dependencies)) {
          packages.add(
            [`${folder}/node_modules/${dependency}`, `node_modules/${dependency}`].find((each) =>
              existsSync(join(root, each)),
            ),
          );
        }
        const file = readdirSync(join(root, folder)).find((each) => /^licen[sc]e/i.test(each));
        if (!file) throw new Error(`${name} is bundled, but has no licence file.`);
        notices.push(`${name} ${version} (${license})\n\n${read(file).trim()}\n`);
      }
      writeFileSync(join(root, 'dist', 'THIRD-PARTY-LICENSES.txt'), notices.join(`\n${'-'.repeat(80)}\n\n`));
    }),
};

const shared = {
  absWorkingDir: root,
  bundle: true,
  minify: !watch,
  sourcemap: watch,
  logLevel: watch ? 'info' : 'warning',
};
const bundles = [
  {
    entryPoints: ['src/extension.ts'],
    outdir: 'dist',
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
    metafile: true,
    plugins: [licences],
  },
  {
    entryPoints: ['src/ui/timeline/script.ts', 'src/ui/timeline/style.css'],
    outdir: 'dist/timeline',
    target: 'es2022',
  },
].map((bundle) => ({ ...shared, ...bundle }));

rmSync(join(root, 'dist'), { recursive: true, force: true });
await Promise.all(
  bundles.map(async (bundle) => (watch ? (await esbuild.context(bundle)).watch() : esbuild.build(bundle))),
);
