import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { withAddress } from '../../src/agents/sockets';
import { flips } from '../support/core';
import { writeFiles } from '../support/files';
import { createMachine } from './machine';
// A home in which release 0.2.0 has connected all five agents.
import RELEASED from './released/home.json';
import PLUGIN_OF_0_3 from './released/opencode-0.3.0.json';
import { toldAt, useWindows } from './windows';

const SETTINGS = '{\n  // Mine\n  "model": "opus"\n}\n';

function giveReleased(home, changes = {}) {
  const inHome = (_, rest) => JSON.stringify(join(home, rest));
  const added = RELEASED['.thrashwatch/added.json'].replace(/"HOME([^"]*)"/g, inHome);
  writeFiles(home, { ...RELEASED, '.thrashwatch/added.json': added, ...changes });
}

describe('a connection that release 0.2.0 made', () => {
  for (const isMigrated of [true, false]) {
    it(`shows as connected and disconnects to the byte, ${isMigrated ? 'after' : 'also before'} its migration`, () => {
      const { home, connections } = createMachine({ platform: 'linux' });
      giveReleased(home);
      if (isMigrated) connections.migrate(assert.fail);
      assert.deepEqual(connections.connected, connections.agents);
      assert.deepEqual(
        connections.agents.map((agent) => connections.disconnect(agent)),
        Array(5).fill('nothing'),
      );
      assert.deepEqual(readdirSync(home, { recursive: true }), ['.claude', join('.claude', 'settings.json')]);
      assert.equal(readFileSync(join(home, '.claude', 'settings.json'), 'utf8'), SETTINGS);
    });
  }

  it('becomes what a new one is, and Codex’s stays as it was', () => {
    const [old, fresh] = [1, 2].map(() => createMachine({ platform: 'linux' }));
    giveReleased(old.home);
    old.connections.migrate(assert.fail);
    writeFiles(fresh.home, { '.claude/settings.json': SETTINGS });
    for (const agent of fresh.connections.agents) fresh.connections.connect(agent);
    const texts = ({ connections }) => connections.agents.map(({ file }) => readFileSync(file, 'utf8'));
    assert.deepEqual(texts(old), texts(fresh));
    assert.equal(texts(old)[1], RELEASED['.codex/hooks.json']);
  });

  it('keeps what the user has changed', () => {
    const { home, connections } = createMachine({ platform: 'linux' });
    const names = [
      '.claude/settings.json',
      '.copilot/hooks/thrashwatch.json',
      '.config/opencode/plugins/thrashwatch.js',
    ];
    const changed = Object.fromEntries(names.map((name) => [name, RELEASED[name].replace(/: 10\b|5e3/g, '$&0')]));
    giveReleased(home, changed);
    connections.migrate(assert.fail);
    for (const name of names) assert.equal(readFileSync(join(home, name), 'utf8'), changed[name]);
  });

  describe('beside this release', () => {
    const world = useWindows();
    const flip = (count) => toldAt(flips(count), (content) => world.agentIn().edit('a.js', content));

    it('its hook hears nothing and does no harm, until a window has brought it up to date', async () => {
      writeFileSync(join(world.ownFolder, 'hook.cjs'), RELEASED['.thrashwatch/hook.cjs']);
      assert.deepEqual([await flip(6), world.window.loop().tellings, world.window.problems], [[], [], []]);
      world.connections.ownFolder.install();
      assert.deepEqual(await flip(1), [1]);
    });

    it('its window, which guesses who wrote, is not listened to', async () => {
      const about = world.window.path('a.js');
      const answer = { watched: [about], note: { about, rung: 'stopped', text: 'A guess' } };
      const server = createServer((socket) =>
        socket.on('error', () => {}).once('data', () => socket.write(`${JSON.stringify(answer)}\n`)),
      );
      withAddress(world.ownFolder, '0', (address) => server.listen(address));
      if (process.platform === 'win32') writeFileSync(join(world.ownFolder, 'windows', '0'), '');
      assert.deepEqual(await flip(5).finally(() => server.close()), [5]);
    });
  });
});

it('opencode’s plugin of release 0.3.0 is brought up to date, and can be disconnected before that', () => {
  for (const isMigrated of [true, false]) {
    const { home, connections, agent } = createMachine({ platform: 'linux' });
    connections.connect(agent('opencode'));
    const fresh = readFileSync(agent('opencode').file, 'utf8');
    writeFiles(home, PLUGIN_OF_0_3);
    if (isMigrated) connections.migrate(assert.fail);
    assert.equal(readFileSync(agent('opencode').file, 'utf8') === fresh, isMigrated);
    assert.deepEqual([connections.disconnect(agent('opencode')), readdirSync(home)], ['nothing', []]);
  }
});

// Disconnecting and migrating know these two files only by their exact text.
for (const [name, hash] of Object.entries({
  opencode: 'zCRvm6aGLnQwJp1HJBoOJ58Cqpo=',
  'Copilot in VS Code and Copilot CLI': 'UMWRsi98KwKlLbNUngtNjbhz1ME=',
})) {
  it(`the file of ${name} changes only together with the migration`, () =>
    assert.equal(
      createHash('sha1').update(createMachine().agent(name).whole()).digest('base64'),
      hash,
      `Users have the file as it was. Add ${hash} to WHOLE_FILES in migration.ts, and put the new hash in this test.`,
    ));
}
