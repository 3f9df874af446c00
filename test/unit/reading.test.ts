import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { retryWhileLocked } from '../../src/watch/disk';
import { Examiner } from '../../src/watch/examiner';
import { FloodGuard } from '../../src/watch/flood';
import { Paths } from '../../src/watch/paths';
import { WorkQueue } from '../../src/watch/workQueue';
import { scratchFolder } from '../editor/cleanUp';
import { range, settingsWith } from '../support/core';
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
  /** As VS Code delivers a flood: 500 events every 200 ms. */
  const flood = (guard, count) => range(count).map((i) => guard.admit(`file ${i}`, 200 * Math.floor(i / 500)));

  it('reads a hundred files, and samples the rest at a cost that hardly grows', () => {
    const verdicts = flood(new FloodGuard(), 100_000);
    const samples = verdicts.filter(Number.isInteger);
    assert.equal(verdicts.filter((verdict) => verdict === 'read').length, 100);
    assert.ok(samples.length < 130, String(samples.length));
    assert.ok(samples.reduce((a, b) => a + b) > 90_000);
  });

  it('reads a file that comes up again in a flood, and any file soon after it', () => {
    const guard = new FloodGuard();
    flood(guard, 1000);
    assert.deepEqual(
      [guard.admit('loop', 200) === 'read', guard.admit('loop', 400), guard.admit('late', 1000)],
      [false, 'read', 'read'],
    );
  });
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
