import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles, PackageManager } from '@vscode/vsce';
import { transformSync } from 'esbuild';
import manifest from '../../../package.json';
import { COMMANDS } from '../../../src/commandIds';
import { BUILT_IN, OUTPUT } from '../../../src/watch/ignore/names';
import { packageExtension } from '../../editor/build';
import { ROOT } from '../../editor/tools';

const read = (name) => readFileSync(join(ROOT, name), 'utf8');

describe('the package', () => {
  let vsix;
  before(async () => (vsix = await packageExtension()));

  it('is small, and holds no sources or tests', async () => {
    const files = await listFiles({ cwd: ROOT, packageManager: PackageManager.None });
    assert.deepEqual(
      files.filter((file) => /^(src|test|out|node_modules)\/|\.(ts|map|mjs)$/.test(file)),
      [],
    );
    assert.ok(files.includes('dist/THIRD-PARTY-LICENSES.txt') && files.includes(manifest.icon));
    assert.ok(statSync(vsix).size < 500_000);
  });

  it('has a page that points to no other', () => {
    const page = read('dist/README.md');
    assert.doesNotMatch(page, /docs\/|\]\(|has the (method|details)|says what it costs/);
    assert.match(
      page,
      /Troubleshooting, at the end[^]*Disconnect[^]*## Settings[^]*under \*\*Remote[^]*## Privacy[^]*## Troubleshooting[^]*MIT licence/,
    );
  });

  it('carries the licences of what it bundles', () => {
    const notices = read('dist/THIRD-PARTY-LICENSES.txt');
    for (const name of [...Object.keys(manifest.dependencies), 'balanced-match'])
      assert.match(notices, new RegExp(`^${name} \\d`, 'm'));
  });

  it('has no way to reach the network, start a process or write a file', () => {
    const bundle = read(manifest.main);
    const modules = new Set([...bundle.matchAll(/\b(?:require|import)\((.*?)\)/g)].map(([, name]) => name));
    // The host tests show that the first is not loaded until the user asks for it.
    assert.deepEqual(
      [...modules].sort(),
      [
        './agents/main.js',
        'node:crypto',
        'node:diagnostics_channel',
        'node:fs',
        'node:fs/promises',
        'node:os',
        'node:path',
        'vscode',
      ].map((name) => `"${name}"`),
    );
    const forbidden =
      /\b(GLOBAL_FETCH|WebSocket|XMLHttpRequest|openExternal|createTerminal|executeTask|createTelemetryLogger|(write|append|copy)File\w*|createWriteStream|mkdir|unlink|O_WRONLY|O_RDWR|applyEdit|(global|workspace)State|[sS]torageUri)\b/;
    // lru-cache has a method that is called fetch, so the global of that name is marked.
    const define = Object.fromEntries(
      ['', 'globalThis.', 'global.', 'window.'].map((on) => [`${on}fetch`, 'GLOBAL_FETCH']),
    );
    const found = (code) => forbidden.exec(transformSync(code, { define }).code)?.[0];
    assert.deepEqual([bundle, read('dist/timeline/script.js'), 'fetch(a)'].map(found), [
      undefined,
      undefined,
      'GLOBAL_FETCH',
    ]);
  });

  it('starts no process and uses no network for connected agents either', () => {
    const modules = (name) => [...new Set(read(name).match(/(?<=\brequire\(")[^"]+/g))].sort().join(' ');
    assert.equal(
      modules('dist/agents/main.js'),
      'node:crypto node:diagnostics_channel node:fs node:net node:os node:path vscode',
    );
    assert.equal(modules('dist/agents/hook.cjs'), 'node:fs node:net node:path');
  });

  it('lets no workspace turn on the telling or the stopping of agents', () => {
    for (const name of ['tellAgents', 'stopAgents'])
      assert.equal(manifest.contributes.configuration.properties[`thrashWatch.${name}`].scope, 'machine');
  });

  it('runs where the files are, also in Restricted Mode, and not in a virtual workspace', () => {
    const { extensionKind, capabilities } = manifest;
    assert.deepEqual(
      [extensionKind, capabilities.untrustedWorkspaces.supported, capabilities.virtualWorkspaces.supported],
      [['workspace'], true, false],
    );
  });
});

describe('the source', () => {
  it('has no files that import each other in a circle', () => {
    const names = readdirSync(join(ROOT, 'src'), { recursive: true }).filter((name) => name.endsWith('.ts'));
    const importsOf = (name) =>
      [...read(join('src', name)).matchAll(/from '(\.[^']*)'/g)].map(([, path]) => join(name, '..', `${path}.ts`));
    const left = new Map(names.map((name) => [name, importsOf(name)]));
    assert.ok(left.get('extension.ts').includes('monitor.ts'));
    for (let size; size !== left.size;) {
      size = left.size;
      for (const [name, imports] of left) if (!imports.some((each) => left.has(each))) left.delete(name);
    }
    assert.deepEqual([...left.keys()], []);
  });
});

describe('the README', () => {
  const readme = read('README.md');

  it('lists every command, each of which has a handler', () => {
    for (const { command, category, title } of manifest.contributes.commands) {
      assert.ok(readme.includes(`| \`${category}: ${title}\` |`), title);
      assert.ok(Object.values(COMMANDS).includes(command), command);
    }
  });

  it('asks for the Node that the package asks for', () =>
    assert.equal(`>=${/Node ([\d.]+) or later/.exec(readme)[1]}`, manifest.engines.node));

  it('gives every setting with its default', () => {
    for (const [id, schema] of Object.entries(manifest.contributes.configuration.properties)) {
      assert.ok(readme.includes(`| \`${id.split('.')[1]}\` | \`${JSON.stringify(schema.default)}\` |`), id);
    }
  });
});

describe('the manual', () => {
  it('shows the built-in ignore rules', () => {
    const page = read('docs/watching.md');
    for (const [group, patterns] of Object.entries({ ...BUILT_IN, 'Output, unless git tracks it': OUTPUT })) {
      assert.ok(page.includes(`| ${group} | ${patterns.map((pattern) => `\`${pattern}\``).join(' ')} |`), group);
    }
  });
});
