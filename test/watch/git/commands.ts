import { cpSync } from 'node:fs';
import { scratchFolder } from '../../editor/cleanUp';
import { commit, createRepository, git, writeFiles } from '../../support/files';
import { assertGitIsCalm, tree } from './steps';
import { rig } from '../rig';

export function commandsCases() {
  describe('git replacing files stays calm', () => {
    let template;
    before(async () => {
      await createRepository(
        (template = scratchFolder()),
        { ...tree(80, 'main'), 'own.ts': 'base', 'kept/a': '.' },
        tree(80, 'other'),
      );
      await git(template, 'switch -q -c rival');
      await commit(template, { 'own.ts': 'rival' });
      await git(template, 'switch -q main');
      await commit(template, { 'own.ts': 'main' });
      await git(template, 'tag start');
    });

    const BACK = 'reset -q --hard start';
    for (const [name, commands] of Object.entries({
      'merge and reset': ['merge -q other -m merge', BACK],
      'a squash merge': ['merge -q --squash other', BACK],
      rebase: ['rebase -q other', BACK],
      'revert -n and commit': ['cherry-pick other', 'revert -n HEAD', 'commit -q -m undone'],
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
        cpSync(template, rig.folder, { recursive: true });
        await git(rig.folder, 'update-index -q --refresh');
        await assertGitIsCalm(commands);
      });
    }

    it('Discard Changes on one file, twice', async () => {
      await createRepository(rig.folder, { 'a.ts': 'main' });
      await rig.begin();
      for (const edit of ['one', 'two']) {
        await rig.write('a.ts', edit);
        await rig.change('a.ts', () => git(rig.folder, 'checkout -q -- a.ts'));
      }
      rig.expect((on) => [on.writesTo('a.ts'), on.whyNot('a.ts')], [2, ['written by git']]);
      await rig.assertCalm();
    });

    it('Discard Changes on 80 files', async () => {
      await createRepository(rig.folder, tree(80, 'main'));
      writeFiles(rig.folder, tree(80, 'edited'));
      await rig.begin();
      await git(rig.folder, ['checkout', '-q', '--', ...Object.keys(tree(80, ''))]);
      await rig.assertCalm();
    });
  });
}
