import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { scratchFolder } from '../../editor/cleanUp';
import { currentGit } from '../../editor/tools';
import { commit, createRepository, git, writeFiles } from '../../support/files';
import { addHook, assertGitIsCalm, SWITCHES, tree } from './steps';
import { rig } from '../rig';
import { need } from '../../support/needs';

export function setUpsCases() {
  describe('git stays calm however it is set up', () => {
    it('a switch with a slow reference-transaction hook', async () => {
      await createRepository(rig.folder, tree(80, 'main'), tree(80, 'other'));
      await addHook('reference-transaction', 'sleep 0.7');
      await rig.begin();
      await git(rig.folder, 'switch -q --detach other');
      await rig.assertCalm();
    });

    it('submodule update --init after a deinit', async () => {
      const outside = scratchFolder();
      await createRepository(outside, tree(80, 'main'));
      await createRepository(rig.folder, { 'top.ts': '.' });
      await git(rig.folder, ['submodule', 'add', '-q', outside, 'sub']);
      await commit(rig.folder, {});
      await assertGitIsCalm(['submodule deinit -q -f sub', 'submodule update -q --init']);
    });

    it('in a worktree whose repository lies outside the workspace', async () => {
      const outside = scratchFolder();
      await createRepository(outside, tree(70, 'main'), tree(70, 'other'));
      await git(outside, ['worktree', 'add', '-q', '-b', 'side', rig.path('tree')]);
      await assertGitIsCalm(['switch -q other', 'switch -q side'], { cwd: rig.path('tree') });
    });

    it('in a submodule', async () => {
      const outside = scratchFolder();
      await createRepository(outside, tree(70, 'main'), tree(70, 'other'));
      await createRepository(rig.folder, { 'top.ts': '' });
      await git(rig.folder, ['submodule', 'add', '-q', outside, 'sub']);
      await assertGitIsCalm(SWITCHES, { cwd: rig.path('sub') });
    });

    it('in a repository that keeps no reflog', async () => {
      await createRepository(rig.folder, tree(3, 'main'), tree(3, 'other'));
      await git(rig.folder, 'config core.logAllRefUpdates false');
      rmSync(rig.path('.git/logs'), { recursive: true });
      await assertGitIsCalm(SWITCHES);
    });

    for (const commands of [
      ['commit -q --allow-empty -m empty', 'switch -q other'],
      ['merge -q --squash other', 'commit -q -m squashed'],
    ]) {
      it(`git ${commands.join(' && git ')}`, async () => {
        await createRepository(rig.folder, tree(70, 'main'), tree(70, 'other'));
        await rig.begin();
        for (const command of commands) await git(rig.folder, command);
        await rig.assertCalm();
      });
    }

    it('a reset on a detached HEAD, which git does not log', async () => {
      await createRepository(rig.folder, tree(70, 'main'));
      await git(rig.folder, 'switch -q --detach');
      writeFiles(rig.folder, tree(70, 'edited'));
      await rig.begin();
      await git(rig.folder, 'reset -q --hard');
      await rig.assertCalm();
    });

    for (const [format, options] of Object.entries({ files: [], reftable: ['--ref-format=reftable'] })) {
      it(`a clone into the workspace, with its refs in ${format}`, async function () {
        const program = format === 'reftable' ? need(this, currentGit) : 'git';
        const outside = scratchFolder();
        await createRepository(outside, tree(format === 'files' ? 300 : 80, 'main'));
        await git(rig.folder, ['clone', '-q', ...options, outside, 'clone'], program);
        await rig.assertCalm();
      });
    }
  });

  describe('a pre-commit hook that sets unstaged work aside stays calm', () => {
    for (const [name, checks, ends] of [
      ['with slow checks', 'sleep 0.6', (committing) => committing],
      ['with checks that take no time', 'true', (committing) => committing],
      ['with checks that fail', 'sleep 0.6; failed=1', (committing) => assert.rejects(committing)],
    ]) {
      it(name, async () => {
        await createRepository(rig.folder, { 'a.ts': 'A\n', 'staged.ts': '' });
        // The steps of the pre-commit framework.
        const setAside = 'git diff --binary > .git/unstaged.patch; git checkout -- .';
        await addHook('pre-commit', `${setAside}; ${checks}; git apply .git/unstaged.patch; exit $failed`);
        // A write in the very tick in which git finishes the set-up would pass for git's.
        await rig.begin();
        await rig.write('a.ts', 'unstaged\n');
        for (const round of [1, 2, 3]) {
          await rig.write('staged.ts', `line\n`.repeat(round));
          await git(rig.folder, 'add staged.ts');
          await rig.change('a.ts', () => ends(git(rig.folder, 'commit -q -m change')));
        }
        rig.expect((on) => on.writesTo('a.ts'), 1);
        await rig.assertCalm();
      });
    }
  });
}
