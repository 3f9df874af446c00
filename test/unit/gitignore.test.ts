import assert from 'node:assert/strict';
import { join } from 'node:path';
import { steadyClock } from '../../src/clock';
import { Ignores } from '../../src/watch/ignore/ignores';
import { RuleFiles } from '../../src/watch/ignore/ruleFiles';
import { Paths } from '../../src/watch/paths';
import { Places } from '../../src/watch/places';
import { timeFor } from '../../src/watch/time';
import { scratchFolder } from '../editor/cleanUp';
import { settingsWith } from '../support/core';
import { createRepository, git, manyFiles, writeFiles } from '../support/files';

/** Those of `paths` that ThrashWatch takes for ignored. */
function ignoredOf(root, paths, workspace = root) {
  const places = new Places(new RuleFiles(false, { warn: assert.fail }));
  const ignores = new Ignores(settingsWith(), false, places, timeFor(steadyClock(), 100));
  const located = new Paths([{ name: 'app', path: workspace }], process.platform);
  return paths.filter((path) => ignores.why(located.locate(join(root, path))));
}

describe('.gitignore', () => {
  let root;
  beforeEach(async () => createRepository((root = scratchFolder()), {}));

  it('agrees with git on nested, anchored and negated rules', async () => {
    const folders = [
      '',
      'gen/',
      'sub/',
      'sub/gen/',
      'sub/deep/',
      'sub/deep/gen/',
      'sub/cache/',
      '[id]/',
      '[id]/x/',
      'i/',
      'local/',
    ];
    const paths = folders.flatMap((folder) =>
      ['a.log', 'keep.log', 'top.txt', 'a.ts', '#b', 'c d'].map((name) => folder + name),
    );
    writeFiles(root, {
      ...manyFiles(
        paths.length,
        (i) => paths[i],
        () => '',
      ),
      '.git/info/exclude': 'local/\nc d\n',
      '.gitignore': '\ufeff*.log\r\n# comment\r\n/top.txt\r\ngen/\r\n',
      'sub/.gitignore': '!keep.log\n!/gen/\ndeep/a.ts  \ncache/\n\\#b\n!c d\n',
      'sub/cache/.gitignore': '!*\n',
      '[id]/.gitignore': '/a.ts\n',
    });
    const { stdout } = await git(root, ['check-ignore', ...paths]);
    assert.deepEqual(ignoredOf(root, paths), stdout.trimEnd().split('\n'));
  });

  for (const rule of ['app/', '/packages', '*']) {
    it(`above the workspace applies, but not the rule ${rule}, which ignores the workspace itself`, async () => {
      writeFiles(root, { '.gitignore': `${rule}\n*.log\n` });
      assert.deepEqual(ignoredOf(root, ['packages/app/a.ts', 'packages/app/a.log'], join(root, 'packages', 'app')), [
        'packages/app/a.log',
      ]);
    });
  }

  it('of an outer repository does not reach into a nested one', async () => {
    writeFiles(root, { '.gitignore': 'vendor/\n*.log\n' });
    await createRepository(join(root, 'vendor', 'lib'), { '.gitignore': '*.gen\n' });
    assert.deepEqual(ignoredOf(root, ['vendor/a.ts', 'vendor/lib/a.log', 'vendor/lib/a.gen']), [
      'vendor/a.ts',
      'vendor/lib/a.gen',
    ]);
  });

  it('works in UTF-16, as PowerShell writes it', async () => {
    writeFiles(root, { '.gitignore': Buffer.from('\ufeff*.log\r\n', 'utf16le') });
    assert.deepEqual(ignoredOf(root, ['a.log', 'a.ts']), ['a.log']);
  });

  it('with broken rules still applies the others', async () => {
    writeFiles(root, { '.gitignore': '[z-a]\n[\n!\n/\n(\\\n*.log\n', 'sub/.gitignore': '!\n/\n' });
    assert.deepEqual(ignoredOf(root, ['sub/a.log', 'sub/a.ts']), ['sub/a.log']);
  });

  it('is parsed once, and again when it has changed', () => {
    const ruleFiles = new RuleFiles(false, { warn: assert.fail });
    const rules = () => ruleFiles.rulesIn(join(root, '.gitignore'), '', '.gitignore');
    writeFiles(root, { '.gitignore': '*.log\n' });
    assert.equal(rules(), rules());
    writeFiles(root, { '.gitignore': '*.log\n*.gen\n' });
    assert.equal(rules().length, 2);
  });

  it('applies outside a repository too', async () => {
    const folder = scratchFolder();
    writeFiles(folder, { '.gitignore': '*.log\n' });
    assert.deepEqual(ignoredOf(folder, ['x/a.log', 'x/a.ts']), ['x/a.log']);
  });
});
