import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { steadyClock } from '../../../../src/clock';
import { read } from '../../../../src/watch/read/read';
import { ReadQueue } from '../../../../src/watch/read/readQueue';
import { timeFor } from '../../../../src/watch/time';
import { scratchFolder } from '../../../editor/cleanUp';
import { fileAt, range } from '../../../support/core';
import { junctions, need } from '../../../support/needs';
import { until } from '../../../support/until';

describe('reading', () => {
  it('a file that has vanished finds no content', () =>
    assert.deepEqual(read(join(scratchFolder(), 'gone', 'a.ts'), 1024, 1), { kind: 'file' }));

  it('a file that cannot be read names the cause, and is not tried again', function () {
    need(this, junctions);
    const folder = scratchFolder();
    symlinkSync(join(folder, 'cycle'), join(folder, 'cycle'), 'junction');
    const { why, isBusy } = read(join(folder, 'cycle', 'a.ts'), 1024, 1);
    assert.deepEqual([why, isBusy], [{ kind: 'unreadable', code: 'ELOOP' }, false]);
  });
});

const time = timeFor(steadyClock(), 10);

const request = (name, at = 0, cause = 'change') => ({ file: fileAt(name), at, cause });

describe('the read queue', () => {
  async function triesOf(busyTries) {
    const tries = [];
    const queue = new ReadQueue(time, (_, isLastTry) => tries.push(isLastTry) > busyTries);
    queue.add(request('a.ts'));
    await until(() => queue.waiting.size === 0);
    return tries;
  }

  it('tries a busy file again', async () => assert.deepEqual(await triesOf(2), [false, false, false]));
  it('gives up on it in the end', async () => assert.deepEqual(await triesOf(9), [false, false, false, false, true]));

  it('is bounded, and reads a file once for all the requests that wait', async () => {
    const reads = [];
    const queue = new ReadQueue(time, ({ file, cause }) => reads.push(`${cause} ${file.key}`) > 0);
    queue.add(request('0', 0, 'save'));
    const accepted = [...range(2001), 0].map((i) => queue.add(request(String(i))));
    assert.deepEqual(accepted.slice(-3), [true, false, true]);
    await until(() => queue.waiting.size === 0);
    assert.deepEqual([reads.length, reads[0], reads[1]], [2000, 'save 0', 'change 1']);
  });
});
