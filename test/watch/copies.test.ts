import assert from 'node:assert/strict';
import { renameSync, writeFileSync } from 'node:fs';
import { steadyClock } from '../../src/clock';
import { range, SECOND, source } from '../support/core';
import { createRepository, manyFiles } from '../support/files';
import { CALM, looping } from '../support/observer';
import { rig } from './rig';

const nameOf = (i) => `users_v${i + 1}.py`;

const WAYS_TO_WRITE = {
  'in place': writeFileSync,
  'by a rename'(path, content) {
    writeFileSync(`${path}.tmp`, content);
    renameSync(`${path}.tmp`, path);
  },
};

for (const [way, write] of Object.entries(WAYS_TO_WRITE)) {
  describe(`five like files, written ${way}`, () => {
    /** Lets time pass between the writes, as an agent does that runs something. */
    async function statusAfterWrites(files) {
      const clock = steadyClock();
      let skippedMs = 0;
      await rig.start({ clock: { ...clock, now: () => clock.now() + skippedMs } });
      await createRepository(rig.folder, files);
      await rig.begin();
      for (const i of range(5)) {
        await rig.change(nameOf(i), (path) => write(path, source({ 5: `fixed(${i})` }, 12)));
        skippedMs += 10 * SECOND;
      }
      assert.deepEqual(rig.written, range(5).map(nameOf));
      return rig.status;
    }

    it('are no copies if they were there before', async () =>
      assert.equal(await statusAfterWrites(manyFiles(5, nameOf, () => source({}, 12))), CALM));

    it('are a series of copies if they are new', async () =>
      assert.equal(await statusAfterWrites({}), looping('users_v1.py and 4 copies')));
  });
}
