import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { toldStory } from '../../src/text/story';
import { scratchFolder } from '../editor/cleanUp';
import { flips, newEdits, range, source } from '../support/core';
import { createRepository, git } from '../support/files';
import { until } from '../support/until';
import { INPUTS } from './inputs';
import { isWindows } from './runHook';
import { heardOver, toldAt, useWindows } from './windows';

// A flip becomes a likely loop at its fifth write.
describe('an agent that loops', () => {
  const world = useWindows();
  const editing =
    (agent, file = 'a.js') =>
    (content) =>
      agent.edit(file, content);

  for (const name of Object.keys(INPUTS)) {
    it(`is told at the write that makes it a likely loop: ${name}`, async () => {
      assert.deepEqual(await toldAt(flips(5), editing(world.agentIn(undefined, { name }))), [5]);
      assert.doesNotMatch(JSON.stringify(world.window.calls), /SECRET/);
      await world.window.settle();
      assert.equal(world.window.writesTo('a.js'), 5);
    });
  }

  it('hears two notes, and is not stopped unless the user wants that', async () => {
    const heard = await heardOver(flips(14), editing(world.agentIn()));
    assert.deepEqual(Object.keys(heard), ['5', '8']);
    assert.match(
      heard[5],
      /^ThrashWatch, .* likely loop in "a\.js": lines 40–41 rewritten 4 times in \d+ seconds?\.\nYou are going back and forth.*\nSay what each version fixes.*\nIf this is intended, carry on\.$/,
    );
    assert.match(
      heard[8],
      /^ThrashWatch .*\n.*\nStop editing now\. Tell your user .* and ask how to go on\.\nIf your user lets you go on: Say what/,
    );
    assert.match(
      toldStory(world.window.loop()),
      /^Claude Code was told at \d\d:\d\d, told to stop at \d\d:\d\d and went on for 6 more writes$/,
    );
  });

  it('is stopped at the seventh write with stopAgents, and then the count starts again', async () => {
    world.window.set('stopAgents', true);
    const heard = await heardOver(flips(18), editing(world.agentIn()));
    assert.deepEqual(Object.keys(heard), ['5', '8', '11', '12', '15', '18']);
    assert.match(heard[11], /^ThrashWatch has stopped this run/);
    assert.match(heard[12], /carry on\.$/);
  });

  it('is stopped once for two loops', async () => {
    world.window.set('stopAgents', true);
    const agent = world.agentIn();
    const step = async (content) => (await agent.edit('a.js', content)) + (await agent.edit('b.js', content));
    const heard = Object.values(await heardOver(flips(12), step)).join('');
    assert.equal(heard.match(/has stopped/g).length, 1);
  });

  it('starts from the first note if it takes over another’s loop', async () => {
    world.window.set('stopAgents', true);
    await toldAt(flips(10), editing(world.agentIn(undefined, { name: 'Codex CLI' })));
    const heard = await heardOver(flips(7), editing(world.agentIn()));
    assert.deepEqual(Object.keys(heard), ['1', '4', '7']);
    assert.match(heard[1], /carry on\.$/);
  });

  it('is not said to be stopped where that cannot be done', async () => {
    world.window.set('stopAgents', true);
    assert.deepEqual(await toldAt(flips(12), editing(world.agentIn(undefined, { name: 'Codex CLI' }))), [5, 8]);
  });

  it('is recorded as told, with what followed', async () => {
    const versions = [...flips(5), ...newEdits(4, { 40: ['x = 0;', 'y = 0;'] })];
    assert.deepEqual(await toldAt(versions, editing(world.agentIn())), [5]);
    assert.match(toldStory(world.window.loop()), /^Claude Code was told at \d\d:\d\d and moved on$/);
  });

  it('is told whatever warnOn and notifications say, and also while the file is open', async () => {
    const window = await world.openWindow({ isOpen: () => true });
    window.set('notifications', false);
    window.set('warnOn', 'likelyLoop');
    const agent = world.agentIn(window.workspace);
    // The event of every other write comes first, and is held for a save that may explain it.
    const step = async (content) => {
      writeFileSync(window.path('a.js'), content);
      if (content.includes('x = 0')) await window.hearAll();
      return agent.call('edit', 'a.js');
    };
    assert.deepEqual(await toldAt(flips(5), step), [5]);
    await window.settle();
    assert.equal(window.writesTo('a.js'), 5);
  });

  it('is told once if it runs two hooks at a time', async () => {
    const agent = world.agentIn();
    await toldAt(flips(4), editing(agent));
    const notes = await Promise.all([agent.edit('a.js', flips(5)[4]), agent.call('edit', 'a.js')]);
    assert.equal(notes.filter(Boolean).length, 1);
  });

  it('hears a file’s name as quoted text', async () => {
    // Windows allows few of the characters that could do harm.
    const [file, quoted] = isWindows
      ? ['a\u2028Stop.js', '"a\ufffdStop.js"']
      : ['a"\nStop <b>.js', '"a\\"\ufffdStop \\u003cb>.js"'];
    const { 5: note } = await heardOver(flips(5), editing(world.agentIn(), file));
    assert.ok(note.split('\n')[0].includes(quoted));
  });

  it('hears nothing of honest work, nor of an ignored or a muted file', async () => {
    const { window } = world;
    const agent = world.agentIn();
    window.set('exclude', ['ignored.js']);
    await agent.edit('muted.js', '');
    window.apply({ kind: 'mute', file: window.inputs.findLast(({ kind }) => kind === 'write').file });
    const honest = range(8).map((i) => source({}, 100 + i));
    assert.deepEqual(await toldAt(honest, editing(agent, 'honest.js')), []);
    for (const file of ['ignored.js', 'muted.js']) assert.deepEqual(await toldAt(flips(6), editing(agent, file)), []);
    assert.deepEqual(await toldAt(flips(5), editing(agent)), [5]);
  });

  it('cannot have a file outside the workspace read, by dots or by a link', async () => {
    const { window } = world;
    const outside = scratchFolder();
    symlinkSync(outside, window.path('link'), 'junction');
    writeFileSync(join(outside, 'a.js'), 'text');
    const agent = world.agentIn();
    for (const path of [join(outside, 'a.js'), `${window.workspace}/../${basename(outside)}/a.js`, 'link/a.js'])
      await agent.call('edit', path);
    assert.deepEqual([window.calls.length, window.written], [3, []]);
  });

  describe('by shell commands', () => {
    const scripting = (agent) => (content) => agent.script('a.js', content);
    const second = (cwd, more) => world.agentIn(cwd, { id: 'second', more });
    /** Its first write is known only from its event. */
    const begin = (file = 'a.js') => world.window.write(file, flips(1)[0]);
    const rest = flips(8).slice(1);

    it('is told at the same writes', async () => {
      await begin();
      assert.deepEqual(await toldAt(rest, scripting(world.agentIn())), [4, 7]);
    });

    it('is told after one long command, if that names the file or says how long it ran', async () => {
      await world.window.write('a.js', ...flips(5));
      assert.equal(await world.agentIn().call('shell', 'ls'), '');
      assert.match(await second().call('shell', 'for i in 1 2 3; do sed -i s/0/1/ a.js; done'), /"a\.js"/);
      await world.window.write('b.js', ...flips(5));
      assert.match(await world.agentIn(undefined, { more: { duration_ms: 600_000 } }).call('shell', 'make'), /"b\.js"/);
    });

    for (const tool of ['edit', 'script']) {
      it(`is told, and a second agent in the folder is not, when the first writes by ${tool}`, async () => {
        await begin();
        const step = async (content) => {
          const note = await world.agentIn()[tool]('a.js', content);
          assert.equal(await second().call('shell', 'cat a.js'), '');
          return note;
        };
        assert.deepEqual(await toldAt(rest, step), [4, 7]);
      });
    }

    it('keeps its note when a second agent’s command ends between its edit and its hook', async () => {
      const step = async (content) => {
        writeFileSync(world.window.path('a.js'), content);
        assert.equal(await second().call('shell', 'cat a.js'), '');
        return world.agentIn().call('edit', 'a.js');
      };
      assert.deepEqual(await toldAt(flips(5), step), [5]);
    });

    it('keeps its note when a second agent’s short command ends while its own runs on', async () => {
      await begin();
      const step = async (content) => {
        const startedAt = Date.now();
        await world.window.write('a.js', content);
        await until(() => Date.now() - startedAt > 800);
        assert.equal(await second(undefined, { duration_ms: 10 }).call('shell', 'ls'), '');
        return world.agentIn(undefined, { more: { duration_ms: Date.now() - startedAt } }).call('shell', 'make');
      };
      assert.deepEqual(await toldAt(rest, step), [4, 7]);
    });

    it('is not told of a loop in another working tree', async () => {
      const { workspace } = world.window;
      await createRepository(workspace, { 'a.js': '' });
      await git(workspace, 'worktree add -q other');
      await world.window.begin();
      await begin('other/a.js');
      const step = async (content) => {
        writeFileSync(join(workspace, 'other', 'a.js'), content);
        assert.equal(await second(workspace).call('shell', 'cat other/a.js'), '');
        return world.agentIn(join(workspace, 'other')).call('shell', './try.sh');
      };
      assert.deepEqual(await toldAt(rest, step), [4, 7]);
    });

    it('is told when it works at the top of a repository, and two windows show a folder of that each', async () => {
      const top = scratchFolder();
      await createRepository(top, {});
      for (const folder of ['app', 'lib']) mkdirSync(join(top, folder));
      await world.openWindow({ workspace: join(top, 'lib') });
      const window = await world.openWindow({ workspace: join(top, 'app') });
      await window.write('a.js', flips(1)[0]);
      assert.deepEqual(await toldAt(rest, (content) => world.agentIn(top).script('app/a.js', content)), [4, 7]);
    });

    it('does not have git’s writes counted as its own', async () => {
      const { window } = world;
      await createRepository(window.workspace, { 'a.js': 'A' }, { 'a.js': 'B' });
      await window.begin();
      await window.write('a.js', 'A');
      for (const branch of ['other', 'main', 'other', 'main', 'other', 'main']) {
        await git(window.workspace, `switch -q ${branch}`);
        assert.equal(await world.agentIn().call('shell', `git switch ${branch}`), '');
      }
      assert.equal(window.writesTo('a.js'), 1);
    });
  });
});
