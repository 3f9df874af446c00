import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';

const watch = process.argv.includes('--watch');
const root = import.meta.dirname;

/** The folders of the packages that end up in any bundle. */
const packages = new Set();

/** Writes the licence of each. */
const licences = {
  name: 'licences',
  setup: (build) =>
    build.onEnd(({ metafile }) => {
      for (const input of Object.keys(metafile?.inputs ?? {})) {
        const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0];
        if (folder) packages.add(folder);
      }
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
      writeFileSync(join(root, 'dist', 'THIRD-PARTY-LICENSES.txt'), notices.sort().join(`\n${'-'.repeat(80)}\n\n`));
    }),
};

/** Keeps all that can write a file or open a socket out of the main bundle. */
const agentsApart = {
  name: 'agents-apart',
  setup: (build) =>
    build.onResolve({ filter: /\/agents\/main$/ }, () => ({ path: './agents/main.js', external: true })),
};

const shared = {
  absWorkingDir: root,
  bundle: true,
  minify: !watch,
  sourcemap: watch,
  logLevel: watch ? 'info' : 'warning',
};
const forNode = {
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  // The other build of jsonc-parser hides its imports from a bundler.
  mainFields: ['module', 'main'],
  metafile: true,
  plugins: [licences],
};
const bundles = [
  {
    ...forNode,
    entryPoints: ['src/extension.ts'],
    outdir: 'dist',
    supported: { 'dynamic-import': false },
    plugins: [licences, agentsApart],
  },
  { ...forNode, entryPoints: ['src/agents/main.ts'], outdir: 'dist/agents' },
  // These two are copied into the user's home, where they should be readable.
  { ...forNode, entryPoints: ['src/agents/hook/main.ts'], outfile: 'dist/agents/hook.cjs', minify: false },
  {
    ...forNode,
    entryPoints: ['src/agents/hook/opencodePlugin.ts'],
    outdir: 'dist/agents',
    format: 'esm',
    minify: false,
    banner: { js: '// ThrashWatch added this plugin. To remove it, run "ThrashWatch: Connect an Agent...".' },
  },
  {
    entryPoints: ['src/ui/timeline/script.ts', 'src/ui/timeline/style.css'],
    outdir: 'dist/timeline',
    target: 'es2022',
  },
].map((bundle) => ({ ...shared, ...bundle }));

rmSync(join(root, 'dist'), { recursive: true, force: true });
mkdirSync(join(root, 'dist'));
await Promise.all(
  bundles.map(async (bundle) => (watch ? (await esbuild.context(bundle)).watch() : esbuild.build(bundle))),
);

// The extension's page in the editor can show no picture and follow no link that is not on the web. Its reader has
// installed ThrashWatch already, and finds Troubleshooting in the place of the other pages.
const page = (name) => readFileSync(join(root, name), 'utf8');
writeFileSync(
  join(root, 'dist', 'README.md'),
  page('README.md')
    .replace(/^## Install\n[^]*?(?=^## )/m, '')
    .replace('(docs/troubleshooting.md).', '(docs/troubleshooting.md), at the end of this page.')
    .replace(/^## More\n[^]*?(?=^## )/m, () => `${page('docs/troubleshooting.md').replace(/^#/gm, '##')}\n`)
    .replace(/^!\[.*\n\n/gm, '')
    // A sentence that starts with a link only points to that page.
    .replace(/(?<=\.) \[[^\]]+\]\(docs\/[^)]+\)[^.]*\./g, '')
    .replace(/\[([^\]]+)\]\([^)]+\.md[^)]*\)/g, '$1'),
);
