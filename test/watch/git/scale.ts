import { createRepository, writeFiles } from '../../support/files';
import { assertGitIsCalm, SWITCHES, tree } from './steps';
import { rig } from '../rig';

export function scaleCases() {
  describe('git stays calm with one file or thousands', () => {
    for (const [count, paced] of [
      [1, true],
      [2000, false],
    ]) {
      it(`switching ${count} files`, async () => {
        await createRepository(rig.folder, tree(count, 'main'), tree(count, 'other'));
        await assertGitIsCalm(SWITCHES, { paced });
      });
    }

    for (const [count, stash] of [
      [1, 'stash -q'],
      [1, 'stash push -q -- a.ts'],
      [70, 'stash -q -u'],
    ]) {
      it(`git ${stash} and pop, with ${count} files`, async () => {
        await createRepository(rig.folder, tree(count, 'main'));
        writeFiles(rig.folder, { ...tree(count, 'edited'), 'untracked.ts': 'new' });
        await assertGitIsCalm([stash, 'stash pop -q']);
      });
    }
  });
}
