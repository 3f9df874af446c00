import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { flips } from '../support/core';
import { looping } from '../support/observer';
import { until } from '../support/until';
import { rig } from './rig';

/** Each plants a bug that strikes at the next write of a.ts. */
const PLANTS = {
  'is weighed'() {
    rig.detector.memory.files.get(rig.paths.locate(rig.path('a.ts')).key).record = () => {
      throw new RangeError('planted');
    };
  },
  'waits in the gate'() {
    // The first answer keeps the write waiting, so the second is asked for by the gate's timer.
    let asked = 0;
    rig.pipeline.git.wrote = () => {
      if (asked++ === 0) return undefined;
      delete rig.pipeline.git.wrote;
      throw new RangeError('planted');
    };
  },
  'is read into a version'() {
    // This salt cannot be made a number.
    const { context } = rig.pipeline;
    context.salt = {
      valueOf() {
        context.salt = 42;
        throw new RangeError('planted');
      },
    };
  },
};

describe('a bug while a file', () => {
  for (const [name, plant] of Object.entries(PLANTS)) {
    it(`${name} is logged, starts that file afresh, and loses nothing else`, async () => {
      const bugs = [];
      rig.onBug = (where, error) => bugs.push(`${where}: ${error}`);
      try {
        await rig.write('b.ts', 'A', 'B');
        await rig.write('a.ts', ...flips(5));
        plant();
        writeFileSync(rig.path('a.ts'), flips(6).at(-1));
        await until(() => bugs.length > 0);
        await rig.settle();
        assert.equal(rig.status, '$(pulse) agent: calm · 1 past loop');
        await rig.write('b.ts', 'A');
        assert.equal(rig.status, looping('b.ts'));
        await rig.write('a.ts', ...flips(5));
        assert.equal(rig.status, looping('a.ts +1'));
        assert.deepEqual(bugs, ['a.ts, which starts afresh: RangeError: planted']);
      } finally {
        delete rig.onBug;
      }
    });
  }
});
