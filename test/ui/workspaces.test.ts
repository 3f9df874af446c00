import assert from 'node:assert/strict';
import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { flips, source } from '../support/core';
import { commit, createRepository, git, manyFiles, writeFiles } from '../support/files';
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
    assert.equal((await until(editor.clipboard)).match(/^- src\/b\.txt: /gm).length, 1);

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
    // The switches can be a flood, in which only a file that is known has every write read or logged.
    await editor.flip('a.log');
    await editor.write('canary.txt', 'known\n');
    for (let i = 0; i < 12; i++) await git(repository, `switch -q ${i % 2 ? 'main' : 'other'}`);
    await editor.assertCalm();
  });
});

describe('with a repository and two of its worktrees as folders', () => {
  const inHome = (name) => join(editor.profile.home, name);
  const listFolders = (...names) =>
    writeFiles(editor.profile.home, {
      'three.code-workspace': JSON.stringify({ folders: names.map((name) => ({ path: inHome(name) })) }),
    });
  const editor = useEditor({
    async prepare({ workspace, restoreUserSettings }) {
      await createRepository(workspace, { 'kept.js': source(), '.gitignore': '.claude/worktrees/\n' });
      for (const name of ['removed', 'closed']) await git(workspace, ['worktree', 'add', '-q', inHome(name)]);
      await git(workspace, 'worktree add -q .claude/worktrees/deep');
      await commit(join(workspace, '.claude/worktrees/deep'), { 'own.js': source({ 40: 'onlyInTheWorktree();' }) });
      // As today's VS Code does by default, the editor leaves a worktree alone that is not a folder of the workspace.
      restoreUserSettings({ 'git.detectWorktrees': false });
      listFolders('workspace', 'removed', 'closed');
      return { open: inHome('three.code-workspace') };
    },
  });
  const button = () => editor.timeline.getByRole('button', { name: 'Show changes' });
  const untilRow = async (pattern) => {
    await editor.status.click();
    await editor.rows.filter({ hasText: pattern }).waitFor();
  };

  it('Show changes opens the diff at the loop’s lines, and a new file has that button from its first commit', async () => {
    await editor.write('kept.js', ...flips(5));
    await editor.command('ThrashWatch: Show Loop Timeline');
    await button().click();
    await editor.page.locator('.monaco-diff-editor .line-insert').first().waitFor();
    await editor.page.locator('.statusbar-item', { hasText: 'Ln 40, Col 1' }).waitFor();
    await editor.page.screenshot({ path: 'out/changes.png' });

    await editor.write('new.js', ...flips(5));
    await editor.toast('Likely loop in new.js').getByText('Show details').click();
    await editor.timeline.getByRole('heading', { name: 'new.js' }).waitFor();
    assert.equal(await button().count(), 0);
    // The editor runs git too, which may hold the index for a moment.
    await until(() =>
      commit(inHome('workspace'), {}).then(
        () => true,
        () => false,
      ),
    );
    await button().waitFor();
  });

  it('Show changes compares a file in a worktree deep in the folder with that worktree’s own commit', async () => {
    await editor.write('.claude/worktrees/deep/own.js', ...flips(5));
    await editor.command('ThrashWatch: Show Loop Timeline');
    await button().click();
    await editor.page.locator('.monaco-diff-editor .view-line', { hasText: 'onlyInTheWorktree' }).first().waitFor();
    await editor.page.screenshot({ path: 'out/changes-in-worktree.png' });
  });

  it('a loop goes on in a file that is renamed', async () => {
    await editor.write('before.js', ...flips(5));
    renameSync(inHome('workspace/before.js'), inHome('workspace/after.js'));
    await editor.untilStatus('agent looping: after.js (workspace)');
  });

  it('a worktree that is removed from disk ends its loop, and the row says why', async () => {
    await editor.write('../removed/gone.js', ...flips(5));
    await editor.untilStatus('agent looping: gone.js (removed)');
    await git(inHome('workspace'), ['worktree', 'remove', '--force', inHome('removed')]);
    await editor.untilStatus('agent: calm · 1 past loop');
    await untilRow(/gone\.js.*worktree or folder removed/);
  });

  it('a folder that leaves the workspace keeps its loop as a past one', async () => {
    await editor.write('../closed/left.js', ...flips(5));
    await editor.untilStatus('agent looping: left.js (closed)');
    await editor.command('Workspaces: Remove Folder from Workspace...');
    await editor.rows.filter({ hasText: /^\s*closed/ }).click();
    await editor.untilStatus('agent: calm · 1 past loop');
    await untilRow(/left\.js.*no longer watched/);
  });
});
