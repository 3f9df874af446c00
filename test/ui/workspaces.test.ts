import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createRepository, git, manyFiles, writeFiles } from '../support/files';
import { until } from '../support/until';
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
        'two.code-workspace': JSON.stringify({
          folders: [{ path: join(home, 'build') }, { path: workspace }],
          settings: { 'thrashWatch.exclude': ['*.everywhere'] },
        }),
      });
      return { open: join(home, 'two.code-workspace'), folder: join(home, 'build') };
    },
  });

  it('files of one name in two roots are two files', async () => {
    await editor.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
    await editor.flip('a.txt');
    await editor.flip('../workspace/a.txt');
    await editor.untilStatus('agent looping: a.txt (workspace) +1');
    assert.match(await (await editor.tooltip()).innerText(), /a\.txt \(workspace\)[^]*a\.txt \(build\)/);
  });

  it('Copy Loop Brief asks which root, and Always ignore… silences only its own', async () => {
    for (const root of ['.', '../workspace']) await editor.write(`${root}/src/b.txt`, ...'ABABA');
    await editor.untilStatus('agent looping: b.txt (workspace) +1');
    await editor.command('ThrashWatch: Copy Loop Brief');
    await editor.rows.filter({ hasText: /^build/ }).click();
    assert.equal((await until(editor.clipboard)).match(/^- src\/b\.txt, line 1/gm).length, 1);

    await editor.status.click();
    await editor.rowButton('(workspace)', 'Always ignore…');
    await editor.rows.filter({ hasText: 'Its folder' }).click();
    await editor.untilStatus('agent looping: b.txt (build)');
    await editor.flip('../workspace/src/c.txt');
    await editor.flip('../workspace/c.everywhere');
    await editor.flip('src/c.txt');
    await editor.untilStatus('agent looping: b.txt (build) +1');
    const tooltip = await (await editor.tooltip()).innerText();
    assert.deepEqual(tooltip.match(/\S+ \((build|workspace)\)/g), ['src/b.txt (build)', 'src/c.txt (build)']);
  });

  it('branch switches and rules above the workspace are respected', async () => {
    for (let i = 0; i < 12; i++) await git(repository, `switch -q ${i % 2 ? 'main' : 'other'}`);
    await editor.flip('a.log');
    await editor.assertCalm();
  });
});
