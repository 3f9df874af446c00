import assert from 'node:assert/strict';
import { steadyClock } from '../../../../src/clock';
import { FloodGuard } from '../../../../src/watch/events/flood';
import { timeFor } from '../../../../src/watch/time';
import { fileAt, range } from '../../../support/core';
import { until } from '../../../support/until';

const time = timeFor(steadyClock(), 10);

const request = (name, at = 0, cause = 'change') => ({ file: fileAt(name), at, cause });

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
