import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { until } from '../support/until';
import { host } from './host';

describe('the code for connected agents', () => {
  it('is not loaded until it is asked for, and writes nothing until an agent is connected', async () => {
    const isLoaded = () => Object.keys(require.cache).some((path) => path.endsWith(join('agents', 'main.js')));
    await host.flip('a.txt');
    assert.equal(isLoaded(), false);
    await host.set('tellAgents', true);
    await until(isLoaded);
    await host.flip('b.txt');
    assert.equal(existsSync(join(homedir(), '.thrashwatch')), false);
  });
});
