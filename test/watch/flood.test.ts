import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { MAX_HISTORIES } from '../../src/core/files/fileTable';
import { range } from '../support/core';
import { createRepository, manyFiles, writeFiles } from '../support/files';
import { busy } from '../support/observer';
import { until } from '../support/until';
import { usageOf } from '../support/usage';
import { rig } from './rig';

const FILES = 5000;

/** Writes new files until there are enough and `isDone` agrees. */
async function flood(isDone = () => true) {
  let count = 0;
  for (; count < FILES || !isDone(); count++) await writeFile(rig.path(`flood/${count}.txt`), `file ${count}\n`);
  return count;
}

describe('a flood', () => {
  beforeEach(async () => {
    mkdirSync(rig.path('flood'));
    await rig.settle();
  });

  it('is one burst, and is mostly left unread', async () => {
    await flood();
    await rig.settle();
    assert.equal(rig.status, busy('many files'));
    assert.deepEqual(
      rig.events.map(({ kind }) => kind),
      ['burst'],
    );
    assert.ok(rig.inputs.some(({ kind }) => kind === 'unread'));
  });

  it('counts toward a high burstThreshold though it is unread', async () => {
    rig.set('burstThreshold', FILES * 0.8);
    await flood();
    await rig.settle();
    assert.equal(rig.status, busy('many files'));
  });

  it('of git-ignored files is no burst', async () => {
    await createRepository(rig.folder, { '.gitignore': 'flood/\n' });
    await rig.begin();
    await flood();
    await rig.assertCalm();
  });

  it('keeps the history of a file that is looping', async () => {
    await rig.flip('a.ts');
    await flood();
    await rig.settle();
    await rig.write('a.ts', 'B\n');
    assert.deepEqual(rig.signalsOf('a.ts'), ['oscillation', 'oscillation']);
  });

  it('does not hide a loop that starts in it', async () => {
    const hasTripped = () => rig.signalsOf('a.ts').length > 0;
    const flooding = flood(hasTripped);
    await until(() => rig.pipeline.flood.isFlooding);
    let flips = 0;
    const agent = setInterval(() => writeFileSync(rig.path('a.ts'), `${flips++ % 2}\n`), 400);
    await flooding.finally(() => clearInterval(agent));
    assert.match(rig.signalsOf('a.ts')[0], /oscillation|churn|likelyLoop/);
  });

  it('does not hide a loop in a folder that was made in it', async () => {
    const flooding = flood();
    await until(() => rig.pipeline.flood.isFlooding);
    for (let i = 0; i < 4; i++) writeFiles(rig.folder, { [`tree-${i}/a/b/c/first.ts`]: '' });
    await flooding;
    await rig.settle();
    for (let i = 0; i < 4; i++) {
      await rig.flip(`tree-${i}/a/b/c/loop.ts`);
      assert.deepEqual(rig.signalsOf(`tree-${i}/a/b/c/loop.ts`), ['oscillation']);
    }
  });
});

describe('beside ignored output', () => {
  for (const [how, ignore] of Object.entries({
    'git-ignored': () => createRepository(rig.folder, { '.gitignore': '*.gen\n' }),
    excluded: () => rig.set('exclude', ['*.gen']),
  })) {
    it(`all ten loops are seen, wherever their events land among 1,500 ${how} ones`, async () => {
      await ignore();
      await rig.begin();
      // Events are fed straight in, so that each loop's place in the batch is known.
      rig.stopListening();
      for (const content of 'ABA') {
        for (const i of range(1500)) {
          rig.pipeline.changed(rig.path(`${i}.gen`), 'change');
          if (i % 150 !== 149) continue;
          writeFileSync(rig.path(`${i}.ts`), content);
          rig.pipeline.changed(rig.path(`${i}.ts`), 'change');
        }
        assert.equal(rig.pipeline.flood.isFlooding, false);
        await until(() => rig.pipeline.isIdle);
      }
      assert.equal(rig.events.filter(({ signals }) => signals.includes('oscillation')).length, 10);
    });
  }
});

describe('a flood that ends', () => {
  it('is not kept going by new files that are ignored', async () => {
    rig.set('exclude', ['*.gen']);
    let count = 0;
    const feed = (extension) =>
      range(200).forEach(() => rig.pipeline.changed(rig.path(`${count++}.${extension}`), 'create'));
    feed('ts');
    assert.ok(rig.pipeline.flood.isFlooding);
    await until(() => (feed('gen'), !rig.pipeline.flood.isFlooding));
  });
});

describe('the table of histories', () => {
  it('stays within its bound when more files than that are read', async () => {
    let heard = 0;
    for (const batch of range(7)) {
      heard += await rig.writeAll(manyFiles(90, (i) => `${batch}-${i}.ts`, String));
      // The pipeline's clock is the test's to move, so that no batch is taken for a flood.
      const { now } = rig.time;
      rig.time.now = () => now() + 1000;
    }
    assert.equal(new Set(rig.written).size, heard);
    assert.equal(usageOf(rig.detector.reports).files, MAX_HISTORIES);
  });
});
