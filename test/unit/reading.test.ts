import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { retryWhileLocked } from '../../src/watch/disk';
import { Examiner } from '../../src/watch/examiner';
import { FloodGuard } from '../../src/watch/flood';
import { Paths } from '../../src/watch/paths';
import { WorkQueue } from '../../src/watch/workQueue';
import { scratchFolder } from '../editor/cleanUp';
import { fileAt, range, settingsWith } from '../support/core';
import { until } from '../support/until';

describe('a locked file', () => {
  const failing = (codes) => async () => {
    if (codes.length > 0) throw Object.assign(new Error('locked'), { code: codes.shift() });
    return 'read';
  };

  it('is tried again', async () => assert.equal(await retryWhileLocked(failing(['EBUSY', 'EPERM'])), 'read'));
  it('is given up on in the end', () =>
    assert.rejects(retryWhileLocked(failing(Array(9).fill('EBUSY'))), { code: 'EBUSY' }));
  it('is not one that fails for another reason', () =>
    assert.rejects(retryWhileLocked(failing(['EACCES'])), { code: 'EACCES' }));
});

describe('examining', () => {
  const examine = (folder, name) => {
    const file = new Paths([{ name: 'app', path: folder }], process.platform).locate(join(folder, name));
    return new Examiner(settingsWith(), 1, 0, false).examine({ file, at: 0, cause: 'change' });
  };

  it('a file that has vanished finds a delete', async () =>
    assert.equal((await examine(scratchFolder(), 'gone/a.ts')).finding.what.kind, 'deleted'));

  it('a file that cannot be read names the cause', async () => {
    const folder = scratchFolder();
    symlinkSync(join(folder, 'cycle'), join(folder, 'cycle'), 'junction');
    assert.deepEqual(await examine(folder, 'cycle/a.ts'), { notCounted: 'unreadable (ELOOP)' });
  });
});

describe('the flood guard', () => {
  /** Offers the files as one batch of events, and waits until the guard is done with them. */
  async function offer(names) {
    const [read, samples, ends] = [[], [], []];
    const guard = new FloodGuard({
      trackedPaths: () => [],
      look: ({ file }) => read.push(file.key),
      sample: (_, standsFor) => samples.push(standsFor),
      ended: (...end) => ends.push(end),
    });
    const at = Date.now();
    for (const name of names) guard.offer({ file: fileAt(name), at, cause: 'create' });
    await until(() => !guard.isFlooding && guard.batch.length === 0);
    return { read, samples, ends };
  }
  const files = (count) => range(count).map((i) => `${i}.ts`);

  it('reads a hundred files', async () =>
    assert.deepEqual(await offer(files(100)), { read: files(100), samples: [], ends: [] }));

  it('reads none of a flood, and accounts for them all with a few samples', async () => {
    const { read, samples, ends } = await offer(['folder', ...files(99_999)]);
    assert.deepEqual([read, samples], [[], [1, 100, 99_899]]);
    assert.deepEqual(ends, [[100_000, ['/work/folder']]]);
  });

  it('reads a file that comes up again in a flood', async () =>
    assert.deepEqual((await offer([...files(1000), 'loop.ts', 'loop.ts'])).read, ['loop.ts']));
});

describe('the work queue', () => {
  it('bounds what runs and what waits, and keeps one key in order', async () => {
    const started = [];
    const queue = new WorkQueue({ running: 2, waiting: 2 }, async (job) => void started.push(job));
    const accepted = ['a1', 'a2', 'b1', 'c1', 'd1', 'a3'].map((job) => queue.add(job[0], job));
    assert.deepEqual(
      [accepted, started],
      [
        [true, true, true, true, false, true],
        ['a1', 'b1'],
      ],
    );
    await until(() => queue.jobs.length === 0);
    assert.deepEqual(started, ['a1', 'b1', 'a3', 'c1']);
  });
});
