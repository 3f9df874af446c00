import assert from 'node:assert/strict';
import { dirname, join } from 'node:path';
import { Gitignore } from '../../src/watch/git/gitignore';
import { Repositories } from '../../src/watch/git/repositories';
import { scratchFolder } from '../editor/cleanUp';
import { createRepository, git, manyFiles, writeFiles } from '../support/files';

/** Those of `paths` that ThrashWatch takes for ignored. */
async function ignoredOf(root, paths, workspace = root) {
  const reasons = paths.map(async (path) => {
    const repository = await new Repositories().around(dirname(join(root, path)));
    return new Gitignore(false).whyIgnored(join(root, path), false, workspace, repository);
  });
  return (await Promise.all(reasons)).flatMap((reason, i) => (reason ? paths[i] : []));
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
    assert.deepEqual(await ignoredOf(root, paths), stdout.trimEnd().split('\n'));
  });

  for (const rule of ['app/', '/packages', '*']) {
    it(`above the workspace applies, but not the rule ${rule}, which ignores the workspace itself`, async () => {
      writeFiles(root, { '.gitignore': `${rule}\n*.log\n` });
      assert.deepEqual(
        await ignoredOf(root, ['packages/app/a.ts', 'packages/app/a.log'], join(root, 'packages', 'app')),
        ['packages/app/a.log'],
      );
    });
  }

  it('of an outer repository does not reach into a nested one', async () => {
    writeFiles(root, { '.gitignore': 'vendor/\n*.log\n' });
    await createRepository(join(root, 'vendor', 'lib'), { '.gitignore': '*.gen\n' });
    assert.deepEqual(await ignoredOf(root, ['vendor/a.ts', 'vendor/lib/a.log', 'vendor/lib/a.gen']), [
      'vendor/a.ts',
      'vendor/lib/a.gen',
    ]);
  });

  it('works in UTF-16, as PowerShell writes it', async () => {
    writeFiles(root, { '.gitignore': Buffer.from('\ufeff*.log\r\n', 'utf16le') });
    assert.deepEqual(await ignoredOf(root, ['a.log', 'a.ts']), ['a.log']);
  });

  it('with broken rules still applies the others', async () => {
    writeFiles(root, { '.gitignore': '[z-a]\n[\n!\n/\n(\\\n*.log\n', 'sub/.gitignore': '!\n/\n' });
    assert.deepEqual(await ignoredOf(root, ['sub/a.log', 'sub/a.ts']), ['sub/a.log']);
  });

  it('applies outside a repository too', async () => {
    const folder = scratchFolder();
    writeFiles(folder, { '.gitignore': '*.log\n' });
    assert.deepEqual(await ignoredOf(folder, ['x/a.log', 'x/a.ts']), ['x/a.log']);
  });
});
