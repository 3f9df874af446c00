import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { steadyClock } from '../../src/clock';
import { FloodGuard } from '../../src/watch/events/flood';
import { read } from '../../src/watch/read/read';
import { ReadQueue } from '../../src/watch/read/readQueue';
import { timeFor } from '../../src/watch/time';
import { scratchFolder } from '../editor/cleanUp';
import { fileAt, range } from '../support/core';
import { until } from '../support/until';

const time = timeFor(steadyClock(), 10);
const request = (name, at = 0, cause = 'change') => ({ file: fileAt(name), at, cause });

describe('reading', () => {
  it('a file that has vanished finds no content', () =>
    assert.deepEqual(read(join(scratchFolder(), 'gone', 'a.ts'), 1024, 1), { kind: 'file' }));

  it('a file that cannot be read names the cause, and is not tried again', () => {
    const folder = scratchFolder();
    symlinkSync(join(folder, 'cycle'), join(folder, 'cycle'), 'junction');
    const { why, isBusy } = read(join(folder, 'cycle', 'a.ts'), 1024, 1);
    assert.deepEqual([why, isBusy], [{ kind: 'unreadable', code: 'ELOOP' }, false]);
  });
});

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

describe('the flood guard', () => {
  /** Offers the requests as one batch of events, and waits until the guard is done with them. */
  async function offer(requests) {
    const result = { read: [], samples: 0, counted: 0, ends: [] };
    const guard = new FloodGuard(time, {
      read: (each) => result.read.push(each),
      knownPaths: () => [],
      sample: () => (result.samples++, () => true),
      counted: (writes) => (result.counted += writes),
      ended: (unread) => result.ends.push(unread),
    });
    for (const each of requests) guard.offer(each);
    await until(() => !guard.isFlooding && guard.files.length === 0);
    return result;
  }
  const files = (count) => range(count).map((i) => request(`${i}.ts`));

  it('reads a hundred files', async () =>
    assert.deepEqual(await offer(files(100)), { read: files(100), samples: 0, counted: 0, ends: [] }));

  it('takes two events of one file for one', async () =>
    assert.deepEqual(await offer([...files(60), ...files(60)]), { read: files(60), samples: 0, counted: 0, ends: [] }));

  it('reads none of a flood, and accounts for them all by samples', async () =>
    assert.deepEqual(await offer(files(100_000)), { read: [], samples: 33, counted: 100_000, ends: [100_000] }));

  it('reads a file that comes up again in a flood, unless that is the same write', async () => {
    const [first, echo, second] = [0, 1, 60_000].map((ms) => request('loop.ts', time.now() + ms));
    assert.deepEqual((await offer([...files(1000), first, echo, second])).read, [second]);
  });
});
