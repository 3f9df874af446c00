import assert from 'node:assert/strict';
import { join } from 'node:path';
import { obstaclesFor } from '../../src/agents/connect/obstacles';
import { connected, state, toConnect } from '../../src/text/forUser/connecting';
import { writeFiles } from '../support/files';
import { createMachine } from './machine';

const COPILOT = 'Copilot in VS Code and Copilot CLI';

describe('what is in the way of a connected agent', () => {
  let home, agent, inEditor;
  beforeEach(() => ({ home, agent, inEditor } = createMachine()));

  /** Connects the agent in an editor that has these variables. */
  function found(name, editor, env) {
    const connections = inEditor(process.execPath, env);
    const wanted = connections.agents.find((each) => each.name === name);
    connections.connect(wanted);
    return obstaclesFor(wanted, { isTrusted: true, useHooks: true, ...editor });
  }

  it('is Restricted Mode and chat.useHooks, for Copilot alone', () => {
    const editor = { isTrusted: false, useHooks: false };
    assert.deepEqual(found(COPILOT, editor), [
      'VS Code runs no hook in Restricted Mode',
      'VS Code runs no hook while chat.useHooks is off',
    ]);
    for (const name of ['Claude Code', 'Codex CLI', 'Gemini CLI', 'opencode'])
      assert.deepEqual(found(name, editor), []);
  });

  it('is nothing by default, also in an editor that has no settings for hooks', () =>
    assert.deepEqual([found(COPILOT), found(COPILOT, { useHooks: undefined })], [[], []]));

  it('is not COPILOT_HOME, which only some versions of VS Code ignore', () =>
    assert.deepEqual(found(COPILOT, {}, { COPILOT_HOME: join(home, 'moved') }), []));

  it('is the settings file that turns off all of Claude Code’s hooks, unless a folder’s own overrule it', () => {
    const folder = join(home, 'project');
    writeFiles(home, { '.claude/settings.json': '{ "disableAllHooks": true }' });
    assert.deepEqual(found('Claude Code', { folder }), [
      `all hooks are turned off by disableAllHooks in ${agent('Claude Code').file}`,
    ]);
    writeFiles(folder, { '.claude/settings.json': '{ "disableAllHooks": false }', '.claude/settings.local.json': '{' });
    assert.deepEqual(found('Claude Code', { folder }), []);
  });

  it('comes first, after Connect as in the list, for every agent', () => {
    const obstacles = ['thrashWatch.tellAgents is off', 'another thing'];
    for (const each of inEditor(process.execPath).agents) {
      for (const text of [connected(each, obstacles), state(obstacles, [each], 0)])
        assert.match(text, /^thrashWatch\.tellAgents is off\. Another thing\. .* not been heard from yet\./);
      assert.match(connected(each, []), / connected, but ha(s|ve) not been heard from yet\./);
    }
  });

  it('may be unknown, so the list says of each agent whether it has been heard from', () =>
    assert.equal(
      state([], [{ name: 'Copilot in VS Code' }, { name: 'Copilot CLI', heardAt: 0 }], 125_000),
      'Copilot in VS Code has not been heard from yet. Copilot CLI was last heard 2 minutes ago.',
    ));
});

it('the question before Connect says which agents are never stopped, whatever stopAgents is', () => {
  const { agents } = createMachine().connections;
  for (const isStopOn of [true, false]) {
    const never = agents.filter((agent) => toConnect(agent, '', false, isStopOn).detail.includes('never stopped'));
    assert.deepEqual(
      never.map(({ name }) => name),
      ['Codex CLI', COPILOT],
    );
  }
});
