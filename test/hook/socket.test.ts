import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { withAddress } from '../../src/agents/sockets';
import { scratchFolder, startProgram } from '../editor/cleanUp';
import { flips } from '../support/core';
import { assertTimersEnd } from '../support/observer';
import { until } from '../support/until';
import { inputOf } from './inputs';
import { isWindows, runHook } from './runHook';
import { toldAt, useWindows } from './windows';

describe('the hook and its windows', () => {
  const world = useWindows();
  const windows = () => join(world.ownFolder, 'windows');
  const flip = (versions = flips(5), cwd = undefined) =>
    toldAt(versions, (content) => world.agentIn(cwd).edit('a.js', content));
  const edit = () => inputOf('Claude Code', 'edit', 'a.js', world.window.workspace);
  const dial = () => withAddress(world.ownFolder, readdirSync(windows())[0], connect).on('error', () => {});

  /** The oldest window of all, which takes calls and never answers. */
  async function startFrozenWindow() {
    const script = `require('net').createServer(() => {}).listen(process.argv[1], () => console.log('up'))`;
    const address = isWindows ? withAddress(world.ownFolder, '0', String) : './0';
    if (isWindows) writeFileSync(join(windows(), '0'), '');
    const { child, stop } = startProgram(process.execPath, ['-e', script, address], { cwd: windows() });
    await once(child.stdout, 'data');
    return async () => (stop(), await once(child, 'exit'));
  }

  it('tell the agent once when two windows watch the file, also if one began later', async () => {
    const { workspace } = world.window;
    await flip(flips(2));
    await world.openWindow({ workspace });
    assert.deepEqual(await flip(flips(10)), [3, 6]);
  });

  it('are answered by the window that watches the path', async () => {
    const other = await world.openWindow();
    assert.deepEqual(await flip(flips(5), other.workspace), [5]);
    assert.deepEqual(world.window.written, []);
  });

  it('get past a frozen window and a crashed one, whose socket the next window clears away', async () => {
    const crash = await startFrozenWindow();
    assert.deepEqual(await flip(), [5]);
    await crash();
    assert.deepEqual(await flip(flips(8).slice(5)), [3]);
    assert.ok(existsSync(join(windows(), '0')));
    await world.openWindow();
    await until(() => readdirSync(windows()).length === 2 && !existsSync(join(windows(), '0')));
  });

  it('work in a home whose path is too long for a socket', async () => {
    world.connect({ name: 'long'.repeat(40) });
    const { workspace } = await world.openWindow();
    assert.deepEqual(await flip(flips(5), workspace), [5]);
  });

  /** Puts a runtime into a new folder of this name, outside the home. */
  function editorIn(name) {
    const runtime = join(scratchFolder(), name, basename(process.execPath));
    mkdirSync(dirname(runtime));
    (isWindows ? copyFileSync : symlinkSync)(process.execPath, runtime);
    return runtime;
  }

  for (const name of ["the editor's place", 'Éditeur 編輯']) {
    it(`work with an editor in a folder named ${name}`, async () => {
      rmSync(join(world.ownFolder, 'runtimes.json'));
      world.inEditor(editorIn(name)).ownFolder.install();
      await runHook(world.home, edit(), { NODE_OPTIONS: '--require missing' });
      assert.equal(world.window.calls.length, 1);
    });
  }

  it('work when one of two editors has gone, whichever started last', async () => {
    rmSync(join(world.ownFolder, 'runtimes.json'));
    const runtimes = ['first', 'second', 'third'].map(editorIn);
    for (const runtime of runtimes) world.inEditor(runtime).ownFolder.install();
    for (const runtime of [runtimes[0], runtimes[2]]) rmSync(runtime);
    await runHook(world.home, edit());
    assert.equal(world.window.calls.length, 1);
  });

  it('let the window know which agent has been heard from', async () => {
    await runHook(world.home, edit());
    assert.deepEqual(world.window.callers, ['Claude Code']);
  });

  it('start no runtime when no window listens', async () => {
    writeFileSync(join(world.ownFolder, 'hook.cjs'), 'console.log("started")');
    assert.match(await runHook(world.home, edit()), /started/);
    world.window.listener.dispose();
    assert.equal(await runHook(world.home, edit()), '');
  });

  it('tell the agent once when two windows spell the file differently', async () => {
    await world.openWindow({
      workspace: isWindows ? world.window.workspace.toLowerCase() : `${world.window.workspace}/`,
    });
    assert.deepEqual(await flip(flips(8)), [5, 8]);
  });

  it('print nothing with no answer, with no window, and with the folder gone', async () => {
    world.window.listener.dispose();
    const crash = await startFrozenWindow();
    assert.equal(await runHook(world.home, edit()), '');
    await crash();
    for (const gone of [join(windows(), '0'), world.ownFolder]) {
      rmSync(gone, { recursive: true });
      assert.equal(await runHook(world.home, edit()), '');
    }
  });

  it('print nothing on bad input, or on input that never ends', async () => {
    for (const input of ['', 'text', '[]', 'null', '{"hook_event_name":"PostToolUse"}', '{"a":', null])
      assert.equal(await runHook(world.home, input), '');
    assert.deepEqual(world.window.calls, []);
  });

  it('exit with 0 even without the shell’s help', async () => {
    const child = spawn(process.execPath, [join(world.ownFolder, 'hook.cjs')]);
    child.stdin.end('{');
    assert.deepEqual(await once(child, 'exit'), [0, null]);
  });

  it('take an input that holds a large file', async () => {
    await runHook(world.home, `\ufeff${JSON.stringify({ ...edit(), tool_response: 'x'.repeat(2 ** 21) })}`);
    assert.equal(world.window.calls.length, 1);
  });

  const call = { agent: 'Cursor', conversation: '', folder: '/', paths: [] };
  for (const [sent, cause] of [
    ['x'.repeat(70_000), 'It is longer than 64 KB.'],
    ['SECRET\n', 'It is not JSON.'],
    [{ ...call, agent: 'constructor' }, 'It names no known agent.'],
    [{ ...call, paths: ['a.js'] }, 'Its paths are not absolute.'],
    [{ ...call, paths: Array(101).fill('/a') }, 'It has more than 100 paths.'],
  ]) {
    it(`refuse a request, and log: ${cause}`, async () => {
      dial().write(typeof sent === 'string' ? sent : `${JSON.stringify(sent)}\n`);
      await until(() => world.window.problems.length > 0);
      assert.deepEqual(world.window.problems, [`A call from a hook was refused. ${cause}`]);
      assert.deepEqual(await flip(), [5]);
    });
  }

  it('do not record a note that no hook passed on, and offer it again', async () => {
    const { window } = world;
    await window.write('a.js', ...flips(5));
    const socket = dial();
    socket.write(`${JSON.stringify({ ...call, paths: [window.path('a.js')] })}\n`);
    assert.match(String(await once(socket, 'data')), /"rung":"told"/);
    await once(socket.end(), 'close');
    assert.deepEqual(window.loop().tellings, []);
    assert.deepEqual(await flip(flips(6).slice(5)), [1]);
  });

  it('leave no timer behind', () => assertTimersEnd(/src.(agents|watch)/, flip));
});
