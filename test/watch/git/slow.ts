import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRepository, git } from '../../support/files';
import { until } from '../../support/until';
import { tree } from './steps';
import { rig } from '../rig';

const switchWithFilter = (wait) => git(rig.folder, ['-c', `filter.slow.smudge=${wait}; cat`, 'switch', '-q', 'other']);

export function slowCases() {
  describe('git stays calm however slow it is', () => {
    it('a big checkout that stalls for longer than one write would wait', async () => {
      const main = { ...tree(1000, 'main'), 'z.slow': 'main', '.gitattributes': '*.slow filter=slow' };
      await createRepository(rig.folder, main, { ...tree(1000, 'other'), 'z.slow': 'other' });
      await rig.begin();
      // A file with a history is read even in a flood, so it waits alone.
      await rig.write('a.ts', main['a.ts']);
      await switchWithFilter('sleep 7');
      await rig.assertCalm();
      rig.expect((on) => on.writesTo('a.ts'), 1);
    });

    it('a checkout that downloads for a long time before its first file', async () => {
      await createRepository(
        rig.folder,
        { ...tree(70, 'main'), '.gitattributes': '*.ts filter=slow' },
        tree(70, 'other'),
      );
      await rig.begin();
      await switchWithFilter('if [ %f = a.ts ]; then sleep 6; else sleep 0.02; fi');
      await rig.settle();
      rig.expect((on) => on.written, []);
    });

    it('a checkout that stalls between making a file and filling it', async () => {
      await createRepository(rig.folder, { 'a.ts': 'main' });
      await rig.begin();
      // These are git's own steps, taken by hand because nothing makes git stop at just that point.
      const [index, lock, file] = ['.git/index', '.git/index.lock', 'a.ts'].map(rig.path);
      writeFileSync(lock, '');
      rmSync(file);
      writeFileSync(file, '');
      const stallEnds = Date.now() + rig.time.slackMs;
      await until(() => Date.now() > stallEnds);
      writeFileSync(file, 'other');
      await rig.hearAll();
      writeFileSync(lock, readFileSync(index));
      renameSync(lock, index);
      await rig.settle();
      rig.expect((on) => [on.written, on.whyNot('a.ts')], [[], ['written by git']]);
    });
  });
}
