import assert from 'node:assert/strict';
import { flips } from '../support/core';
import { toldAt, useWindows } from './windows';

describe('a bug while a hook is answered', () => {
  const world = useWindows();

  it('is logged, and the agent goes on and is told of its loop', async () => {
    const [{ window }, agent, bugs] = [world, world.agentIn(), []];
    window.onBug = (where, error) => bugs.push(`${where}: ${error}`);
    window.desk.answer = () => Promise.reject(new RangeError('planted'));
    assert.equal(await agent.edit('other.js', 'x'), '');
    assert.deepEqual([bugs, window.problems], [['a call from a hook: RangeError: planted'], []]);
    delete window.desk.answer;
    assert.deepEqual(await toldAt(flips(5), (text) => agent.edit('a.js', text)), [5]);
  });
});
