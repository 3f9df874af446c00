import assert from 'node:assert/strict';
import { commit, createRepository, git, writeFiles } from '../support/files';
import { assertGitIsCalm, SWITCHES, tree } from './git';
import { rig } from './rig';

describe('git replacing files stays calm', () => {
  for (const [count, paced] of [
    [1, true],
    [60, false],
    [5000, false],
  ]) {
    it(`switching ${count} files`, async () => {
      await createRepository(rig.folder, tree(count, 'main'), tree(count, 'other'));
      await assertGitIsCalm(SWITCHES, { paced });
    });
  }

  const BACK = 'reset -q --hard start';
  for (const [name, commands] of Object.entries({
    'merge and reset': ['merge -q other -m merge', BACK],
    'a squash merge': ['merge -q --squash other', BACK],
    rebase: ['rebase -q other', BACK],
    pull: ['pull -q --no-rebase --no-edit . other', BACK],
    'revert -n and commit': ['cherry-pick other', 'revert -n HEAD', 'commit -q -m undone'],
    'cherry-pick -n': ['cherry-pick -n other', BACK],
    'mv of a folder': ['mv src moved', 'mv moved src'],
    'mv of files': ['mv src/0 src/1 src/2 a.ts kept', BACK],
    'sparse-checkout': ['sparse-checkout set kept', 'sparse-checkout disable'],
    'checkout of files from a branch': ['checkout other -- .', 'checkout main -- .'],
    'read-tree, which no rule names': ['read-tree -u --reset other', 'read-tree -u --reset main'],
    'cherry-pick and revert': ['cherry-pick other', 'revert --no-edit HEAD'],
    'a merge that conflicts': ['!merge rival', 'merge --abort'],
    'a rebase that conflicts': ['!rebase rival', 'rebase --abort'],
  })) {
    it(name, async () => {
      await createRepository(rig.folder, { ...tree(80, 'main'), 'own.ts': 'base', 'kept/a': '.' }, tree(80, 'other'));
      await git(rig.folder, 'switch -q -c rival');
      await commit(rig.folder, { 'own.ts': 'rival' });
      await git(rig.folder, 'switch -q main');
      await commit(rig.folder, { 'own.ts': 'main' });
      await git(rig.folder, 'tag start');
      await assertGitIsCalm(commands);
    });
  }

  for (const [count, stash] of [
    [1, 'stash -q'],
    [1, 'stash push -q -- a.ts'],
    [70, 'stash -q -u'],
    [5000, 'stash -q'],
  ]) {
    it(`git ${stash} and pop, with ${count} files`, async () => {
      await createRepository(rig.folder, tree(count, 'main'));
      writeFiles(rig.folder, { ...tree(count, 'edited'), 'untracked.ts': 'new' });
      await assertGitIsCalm([stash, 'stash pop -q']);
    });
  }

  for (const count of [1, 80]) {
    it(`Discard Changes on ${count} files, twice`, async () => {
      await createRepository(rig.folder, tree(count, 'main'));
      await rig.begin();
      await rig.write('a.ts', 'first edit');
      for (const edit of ['one', 'two']) {
        writeFiles(rig.folder, tree(count, edit));
        await rig.begin();
        await git(rig.folder, ['checkout', '-q', '--', ...Object.keys(tree(count))]);
        await rig.settle();
        assert.deepEqual([rig.written, rig.whyNot('a.ts')], [[], ['written by git']]);
      }
      await rig.assertCalm();
    });
  }
});
