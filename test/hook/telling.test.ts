import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { toldStory } from '../../src/text/story';
import { warning } from '../../src/text/forUser/warnings';
import { scratchFolder } from '../editor/cleanUp';
import { flips, MINUTE, newEdits, range, SECOND, source } from '../support/core';
import { createRepository, git } from '../support/files';
import { junctions, need } from '../support/needs';
import { CALM, looping } from '../support/observer';
import { until } from '../support/until';
import { inputOf, INPUTS } from './inputs';
import { isWindows, runHook } from './runHook';
import { heardOver, toldAt, useWindows } from './windows';

const STOPPED = '$(debug-stop) agent stopped: a.js';

/** A window on the test's own clock, in which an agent edits `a.js` every ten seconds. */
async function paced(world) {
  let nowMs = 0;
  const pass = (ms) => (nowMs += ms);
  const window = await world.openWindow({ clock: { wall: Date.now, now: () => nowMs } });
  const edit = (content) => (pass(10 * SECOND), world.agentIn(window.workspace).edit('a.js', content));
  return { window, edit, pass };
}

describe('a bystander', () => {
  const world = useWindows();
  beforeEach(() => world.window.set('stopAgents', true));
  /** Another program flips the file, and the agent runs a command after each flip. */
  const beside = (command, count = 14) =>
    heardOver(
      flips(count),
      async (content) => (await world.window.write('a.js', content), world.agentIn().call('shell', command)),
    );

  it('that runs its tests hears nothing, and the user is still warned', async () => {
    assert.deepEqual(await beside('npm test'), {});
    assert.equal(world.window.status, looping('a.js'));
  });

  it('that names a like file hears nothing', async () => assert.deepEqual(await beside('cat data.js lib/a.js', 7), {}));

  it('that edits another file hears nothing', async () => {
    const step = async (content) => (await world.window.write('a.js', content), world.agentIn().edit('b.js', content));
    await world.window.write('a.js', ...flips(6));
    assert.deepEqual(await heardOver(flips(2), step), {});
  });

  it('that reads the file hears one note, which does not say who wrote', async () => {
    const heard = await beside('node a.js');
    assert.deepEqual(Object.keys(heard), ['5']);
    assert.match(heard[5], /cannot tell who is writing it/);
    assert.doesNotMatch(heard[5], /You are|you write/);
  });

  it('owns nothing by its first call, nor a file that has not changed since its last', async () => {
    await world.window.write('a.js', ...flips(5));
    assert.deepEqual(await toldAt(['cat a.js', 'cat a.js'], (command) => world.agentIn().call('shell', command)), []);
  });

  it('does not move another agent up the ladder', async () => {
    const step = async (content) => (
      await world.window.write('a.js', flips(2)[1]),
      world.agentIn().edit('a.js', content)
    );
    assert.deepEqual(await toldAt(Array(9).fill(flips(1)[0]), step), [3, 6, 9]);
  });
});

describe('the notes', () => {
  const world = useWindows();
  const edit = (content) => world.agentIn().edit('a.js', content);

  it('end with Not a loop, and start over for a new loop', async () => {
    assert.deepEqual(await toldAt(flips(6), edit), [5]);
    world.window.apply({ kind: 'dismiss', id: world.window.loop().id });
    // What the file holds now is the first of the five versions that it takes.
    const heard = await heardOver(flips(5), edit);
    assert.deepEqual(Object.keys(heard), ['4']);
    assert.match(heard[4], /sees a likely loop/);
  });

  it('begin again from the first when the agent has stopped to ask, and is let go on later', async () => {
    const { window, edit, pass } = await paced(world);
    window.set('stopAgents', true);
    assert.deepEqual(await toldAt(flips(8), edit), [5, 8]);
    await until(() => window.loop().tellings.length === 2);
    pass(10 * MINUTE);
    const heard = await heardOver(flips(7), edit);
    assert.deepEqual(Object.keys(heard), ['1', '4', '7']);
    assert.match(heard[1], /carry on\.$/);
  });

  it('are followed only by the writes that the agent’s own hook reports', async () => {
    await toldAt(flips(5), edit);
    await world.window.write('a.js', ...flips(9).slice(5));
    assert.match(toldStory(world.window.loop()), /^ThrashWatch told Claude Code about the loop at \d\d:\d\d\.$/);
    await edit(flips(2)[1]);
    await world.agentIn().call('edit', 'a.js');
    assert.match(toldStory(world.window.loop()), / The agent then made 1 more edit\.$/);
  });

  it('of two loops in a file are about the one that the edit is part of', async () => {
    await toldAt(flips(5), edit);
    const elsewhere = range(7).map((i) => source({ 40: ['x = 0;', 'y = 0;'], 80: `flag = ${i % 2};` }));
    const heard = Object.values(await heardOver(elsewhere, edit));
    assert.equal(heard.length, 1);
    assert.match(heard[0], /sees a likely loop in "a\.js": line 81/);
  });
});

describe('the user’s latest word', () => {
  const world = useWindows();
  const flip = (count) => toldAt(flips(count), (content) => world.agentIn().edit('a.js', content));
  /** The first window has lost its user, and keeps settings that allow everything. */
  async function openSecond() {
    world.window.set('stopAgents', true);
    const second = await world.openWindow({ workspace: world.window.workspace });
    second.set('stopAgents', true);
    return second;
  }

  for (const [name, count, heard] of [
    ['stopAgents', 12, [5, 8]],
    ['tellAgents', 6, []],
    ['enabled', 6, []],
  ]) {
    it(`holds when ${name} is turned off in the window that was touched last`, async () => {
      (await openSecond()).set(name, false);
      assert.deepEqual(await flip(count), heard);
    });
  }

  it('holds when it turns telling on again', async () => {
    world.window.set('tellAgents', false);
    await openSecond();
    assert.deepEqual(await flip(5), [5]);
  });

  it('holds when it is a mute, in whichever window', async () => {
    const second = await openSecond();
    second.apply({ kind: 'mute', file: second.paths.locate(second.path('a.js')) });
    world.window.touch();
    assert.deepEqual(await flip(6), []);
  });

  for (const where of ['older', 'newer']) {
    it(`holds when it is Not a loop, in the ${where} window`, async () => {
      const windows = [world.window, await openSecond()];
      assert.deepEqual(await flip(6), [5]);
      await Promise.all(windows.map((window) => window.settle()));
      windows[Number(where === 'newer')].notALoop();
      await until(() => windows.every(({ status }) => status === CALM));
      const heard = await heardOver(flips(5), (content) => world.agentIn().edit('a.js', content));
      assert.deepEqual(Object.keys(heard), ['4']);
      assert.match(heard[4], /carry on\.$/);
    });
  }

  it('is not that of a window which does not have the file', async () => {
    (await world.openWindow()).set('tellAgents', false);
    assert.deepEqual(await flip(5), [5]);
  });

  it('lets every window show a stop', async () => {
    const second = await openSecond();
    assert.deepEqual(await flip(11), [5, 8, 11]);
    await until(() => [world.window, second].every(({ status }) => status === STOPPED));
  });
});

describe('a stop', () => {
  const world = useWindows();
  async function stop() {
    world.window.set('stopAgents', true);
    await toldAt(flips(11), (content) => world.agentIn().edit('a.js', content));
    await until(() => world.window.status === STOPPED);
    return world.window.warnings
      .filter(({ kind }) => kind === 'stop')
      .map((news) => warning(news, { trees: [] }).message);
  }

  it('ends the loop and warns, and shows until the user has looked', async () => {
    const { window } = world;
    assert.match((await stop()).join(), /^ThrashWatch stopped Claude Code, which kept looping in a\.js: lines 40–41/);
    assert.equal(window.loop().ending, 'stopped');
    window.apply({ kind: 'seen', ids: [window.loop().id] });
    assert.equal(window.status, CALM);
  });

  it('gives no warning with notifications off, and shows until the agent goes on', async () => {
    world.window.set('notifications', false);
    assert.deepEqual(await stop(), []);
    await world.agentIn(undefined, { id: 'second' }).call('shell', 'ls');
    await world.agentIn().call('edit', 'a.js');
    await world.agentIn().call('shell', 'ls');
    assert.equal(world.window.status, STOPPED);
    await world.agentIn(undefined, { more: { prompt_id: 'next' } }).edit('b.js', 'new');
    assert.equal(world.window.status, `${CALM} · 1 past loop`);
  });

  for (const [how, { name, more, laterMs }] of Object.entries({
    'by its prompt': { name: 'Claude Code', more: { prompt_id: 'first' }, laterMs: 2 * MINUTE },
    'by its time': { name: 'Gemini CLI', laterMs: SECOND },
  })) {
    it(`is not lifted by an edit of the same turn, which is known ${how}`, async () => {
      const { window, pass } = await paced(world);
      window.set('stopAgents', true);
      const agent = world.agentIn(window.workspace, { name, more });
      await toldAt(flips(11), (content) => (pass(10 * SECOND), agent.edit('a.js', content)));
      await until(() => window.status === STOPPED);
      pass(laterMs);
      await agent.edit('a.js', flips(2)[1]);
      // A slow command of that turn may come between its edits.
      pass(MINUTE);
      await agent.call('shell', 'npm test');
      await agent.edit('b.js', 'new');
      assert.equal(window.status, STOPPED);
      pass(MINUTE);
      await world.agentIn(window.workspace, { name, more: more && { prompt_id: 'second' } }).edit('b.js', 'newer');
      assert.equal(window.status, `${CALM} · 1 past loop`);
    });
  }

  it('outlasts a formatter’s write, and shows beside a loop that comes after it', async () => {
    const { window } = world;
    await stop();
    await window.write('a.js', flips(1)[0].replace('x = 0;', 'x = 0.0;'));
    assert.deepEqual([window.status, window.loop().ending], [STOPPED, 'stopped']);
    await window.write('b.js', ...flips(5));
    assert.equal(window.status, `${STOPPED} · looping: b.js`);
    await window.write('a.js', ...flips(5));
    assert.equal(window.status, `${STOPPED} · looping: a.js +1`);
  });

  for (const [how, formatted] of Object.entries({
    'puts the edit back': flips(2)[1],
    'lays it out': flips(1)[0].replace('x = 0;', 'x=0'),
    'changes its words': flips(1)[0].replace('x = 0;', 'x = 0.0;'),
  })) {
    it(`stays a stop once the user has looked, when a formatter then ${how}`, async () => {
      const { window } = world;
      await stop();
      window.apply({ kind: 'seen', ids: [window.loop().id] });
      await window.write('a.js', formatted);
      assert.deepEqual([window.status, window.loop().ending], [CALM, 'stopped']);
      assert.match(toldStory(window.loop()), /^ThrashWatch stopped Claude Code at \d\d:\d\d, as .* the loop\.$/);
    });
  }

  for (const [what, writeB, status] of [
    ['ends the loop in a second file that it edited', (content) => world.agentIn().edit('b.js', content), STOPPED],
    [
      'leaves the loop that another agent has in a second file',
      (content) => world.window.write('b.js', content),
      `${STOPPED} · looping: b.js`,
    ],
  ]) {
    it(`${what}, whatever is written there next`, async () => {
      world.window.set('stopAgents', true);
      const agent = world.agentIn();
      await agent.edit('a.js', flips(1)[0]);
      await toldAt(flips(11).slice(1), async (content) => (await writeB(content), agent.edit('a.js', content)));
      await until(() => world.window.status.startsWith(STOPPED));
      assert.equal(world.window.status, status);
      await world.window.write('b.js', flips(2)[1]);
      assert.equal(world.window.status, status);
    });
  }

  it('ends both loops of a file, whatever a formatter then does at the first', async () => {
    const { window } = world;
    window.set('stopAgents', true);
    const both = (first, second) => source({ 40: [`x = ${first};`, `y = ${first};`], 80: `flag = ${second};` });
    const versions = [...flips(5), ...range(11).map((i) => both(0, i % 2))];
    await toldAt(versions, (content) => world.agentIn().edit('a.js', content));
    await until(() => window.status.startsWith(STOPPED));
    await window.write('a.js', both(1, 0));
    assert.equal(window.status, STOPPED);
  });

  it('of one agent leaves the loop of another going, and that one’s stop is a second', async () => {
    const { window } = world;
    window.set('stopAgents', true);
    const [first, second] = ['first', 'second'].map((id) => world.agentIn(undefined, { id }));
    await toldAt(flips(10), async (content) => (await first.edit('a.js', content), second.edit('b.js', content)));
    await first.edit('a.js', flips(1)[0]);
    await until(() => window.status === `${STOPPED} · looping: b.js`);
    assert.match(await second.edit('b.js', flips(1)[0]), /has stopped this run/);
    await until(() => window.status === '$(debug-stop) agent stopped: b.js +1');
    assert.equal(window.warnings.filter(({ kind }) => kind === 'stop').length, 2);
  });

  it('is recorded for both of two agents that are stopped at once in one file', async () => {
    const { window } = world;
    window.set('stopAgents', true);
    const paths = [window.path('a.js')];
    const ask = (conversation) =>
      window.desk.answer({ agent: 'Claude Code', conversation, folder: window.workspace, paths, canStop: true });
    for (const content of flips(11)) {
      writeFileSync(paths[0], content);
      for (const { answer, close } of await Promise.all(['first', 'second'].map(ask))) close(answer.notes[0]);
    }
    assert.equal(window.warnings.filter(({ kind }) => kind === 'stop').length, 2);
    assert.equal(window.loop().tellings.filter(({ rung }) => rung === 'stopped').length, 2);
  });

  it('and each note give the user a line', async () => {
    world.window.set('stopAgents', true);
    const lines = await heardOver(flips(11), async (content) => {
      writeFileSync(world.window.path('a.js'), content);
      const output = await runHook(world.home, inputOf('Claude Code', 'edit', 'a.js', world.window.workspace));
      return output && JSON.parse(output).systemMessage.replace(/:.*/, '');
    });
    assert.deepEqual(lines, {
      5: 'ThrashWatch told Claude Code about a likely loop in a.js',
      8: 'ThrashWatch asked Claude Code to stop because of a likely loop in a.js',
      11: 'ThrashWatch stopped Claude Code because of a likely loop in a.js',
    });
  });
});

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
    const { window, edit } = await paced(world);
    const heard = await heardOver(flips(14), edit);
    assert.deepEqual(Object.keys(heard), ['5', '8']);
    assert.match(
      heard[5],
      /^ThrashWatch, .* likely loop in "a\.js": lines 40–41 changed at least 4 times in 30 seconds\.\nYou are going back and forth.*\nSay what each version fixes.*\nIf this is intended, carry on\.$/,
    );
    assert.match(
      heard[8],
      /^ThrashWatch .*\n.*\nStop editing now\. Tell your user .* and ask how to go on\.\nIf your user lets you go on: Say what/,
    );
    assert.match(
      toldStory(window.loop()),
      /^ThrashWatch told Claude Code about the loop, and at \d\d:\d\d asked it to stop\. The agent then made 6 more edits\.$/,
    );
  });

  it('is stopped at the seventh write with stopAgents, and then its file starts afresh', async () => {
    world.window.set('stopAgents', true);
    const heard = await heardOver(flips(18), editing(world.agentIn()));
    assert.deepEqual(Object.keys(heard), ['5', '8', '11', '15', '18']);
    assert.match(heard[11], /^ThrashWatch has stopped this run/);
    assert.match(heard[15], /carry on\.$/);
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

  for (const name of ['Codex CLI', 'Copilot in VS Code']) {
    it(`is not said to be stopped where that cannot be done: ${name}`, async () => {
      world.window.set('stopAgents', true);
      assert.deepEqual(await toldAt(flips(12), editing(world.agentIn(undefined, { name }))), [5, 8]);
    });
  }

  it('is recorded as told, with what followed', async () => {
    const versions = [...flips(5), ...newEdits(4, { 40: ['x = 0;', 'y = 0;'] })];
    assert.deepEqual(await toldAt(versions, editing(world.agentIn())), [5]);
    assert.match(toldStory(world.window.loop()), /^ThrashWatch told Claude Code about the loop at \d\d:\d\d\.$/);
    assert.equal(world.window.loop().ending, 'movedOn');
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
    await agent.edit('muted.js', 'x');
    window.apply({ kind: 'mute', file: window.inputs.findLast(({ kind }) => kind === 'write').file });
    const honest = range(8).map((i) => source({}, 100 + i));
    assert.deepEqual(await toldAt(honest, editing(agent, 'honest.js')), []);
    for (const file of ['ignored.js', 'muted.js']) assert.deepEqual(await toldAt(flips(6), editing(agent, file)), []);
    assert.deepEqual(await toldAt(flips(5), editing(agent)), [5]);
  });

  it('cannot have a file outside the workspace read, by dots or by a link', async function () {
    need(this, junctions);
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
    it('is told once, at the same write, and never stopped', async () => {
      world.window.set('stopAgents', true);
      // Its first write is known only from its event.
      await world.window.write('a.js', flips(1)[0]);
      assert.deepEqual(await toldAt(flips(13).slice(1), scripting(world.agentIn())), [4]);
    });

    it('is told to stop three edits later, if it goes on with its edit tool', async () => {
      const agent = world.agentIn();
      await world.window.write('a.js', flips(1)[0]);
      assert.deepEqual(await toldAt(flips(5).slice(1), scripting(agent)), [4]);
      assert.deepEqual(await toldAt(flips(9).slice(5), editing(agent)), [3]);
    });

    it('is told when it works above the folder that a window shows', async () => {
      const top = scratchFolder();
      mkdirSync(join(top, 'app'));
      const window = await world.openWindow({ workspace: join(top, 'app') });
      await window.write('a.js', flips(1)[0]);
      assert.deepEqual(
        await toldAt(flips(6).slice(1), (content) => world.agentIn(top).script('app/a.js', content)),
        [4],
      );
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
