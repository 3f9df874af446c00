import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createRepository, git, manyFiles, writeFiles } from '../support/files';
import { useEditor } from './editor';

describe('in Restricted Mode, with two roots: one linked to a folder named build, inside a repository that ignores it', () => {
  const tree = (version) =>
    manyFiles(
      70,
      (i) => `build/${i}.ts`,
      (i) => `${version} ${i}`,
    );
  let repository;
  const editor = useEditor({
    restricted: true,
    async prepare({ home, workspace }) {
      await createRepository((repository = join(home, 'repository')), tree('main'), tree('other'));
      writeFiles(repository, { '.gitignore': 'build/\n*.log\n' });
      symlinkSync(join(repository, 'build'), join(home, 'build'));
      writeFiles(home, {
        'two.code-workspace': JSON.stringify({ folders: [{ path: join(home, 'build') }, { path: workspace }] }),
      });
      return { open: join(home, 'two.code-workspace'), folder: join(home, 'build') };
    },
  });

  it('files of one name in two roots are two files', async () => {
    await editor.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
    await editor.flip('a.txt');
    await editor.flip('../workspace/a.txt');
    await editor.untilStatus('agent looping: a.txt +1');
    assert.match(await (await editor.tooltip()).innerText(), /workspace\/a\.txt[^]*build\/a\.txt/);
  });

  it('branch switches and rules above the workspace are respected', async () => {
    for (let i = 0; i < 12; i++) await git(repository, `switch -q ${i % 2 ? 'main' : 'other'}`);
    await editor.flip('a.log');
    await editor.assertCalm();
  });
});
