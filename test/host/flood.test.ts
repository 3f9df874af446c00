import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { MAX_TRACKED_FILES } from '../../src/core/files/fileTable';
import { createRepository, writeFiles } from '../support/files';
import { until } from '../support/until';
import { host, looping } from './host';

const FILES = 5000;

/** Writes new files until there are enough and `isDone` agrees. */
async function flood(isDone = () => true) {
  let count = 0;
  for (; count < FILES || !isDone(); count++) await writeFile(host.path(`flood/${count}.txt`), `file ${count}\n`);
  return count;
}

describe('a flood', () => {
  beforeEach(async () => {
    mkdirSync(host.path('flood'));
    await host.settle();
  });

  it('is one burst, and is mostly left unread', async () => {
    await flood();
    await host.settle();
    assert.equal(host.status, looping('many files'));
    assert.deepEqual(
      host.events.map(({ kind }) => kind),
      ['burst'],
    );
    assert.ok(host.inputs.some(({ kind }) => kind === 'unread'));
    assert.ok(host.parts.monitor.reports.usage().files <= MAX_TRACKED_FILES);
  });

  it('counts toward a high burstThreshold though it is unread', async () => {
    await host.set('burstThreshold', FILES * 0.8);
    await flood();
    await host.settle();
    assert.equal(host.status, looping('many files'));
  });

  it('of git-ignored files is no burst', async () => {
    await createRepository(host.folder, { '.gitignore': 'flood/\n' });
    await host.begin();
    await flood();
    await host.assertCalm();
  });

  it('keeps the history of a file that is looping', async () => {
    await host.flip('a.ts');
    await flood();
    await host.settle();
    await host.write('a.ts', 'B\n');
    assert.deepEqual(host.signalsOf('a.ts'), ['oscillation', 'oscillation']);
  });

  it('does not hide a loop that starts in it', async () => {
    const hasTripped = () => host.signalsOf('a.ts').length > 0;
    const flooding = flood(hasTripped);
    await until(() => host.pipeline.flood.isFlooding);
    let flips = 0;
    const agent = setInterval(() => writeFileSync(host.path('a.ts'), `${flips++ % 2}\n`), 400);
    await flooding.finally(() => clearInterval(agent));
    assert.match(host.signalsOf('a.ts')[0], /oscillation|churn|likelyLoop/);
  });

  it('does not hide a loop in a folder that was made in it', async () => {
    const flooding = flood();
    await until(() => host.pipeline.flood.isFlooding);
    for (let i = 0; i < 4; i++) writeFiles(host.folder, { [`tree-${i}/a/b/c/first.ts`]: '' });
    await flooding;
    await host.settle();
    for (let i = 0; i < 4; i++) {
      await host.flip(`tree-${i}/a/b/c/loop.ts`);
      assert.deepEqual(host.signalsOf(`tree-${i}/a/b/c/loop.ts`), ['oscillation']);
    }
  });
});
