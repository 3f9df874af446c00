import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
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
    return obstaclesFor(wanted, home, { isTrusted: true, useHooks: true, ...editor });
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

  it('is COPILOT_HOME, unless VS Code reads that folder all the same', () => {
    const env = { COPILOT_HOME: join(home, 'moved') };
    assert.deepEqual(found(COPILOT, {}, env), ['VS Code ignores COPILOT_HOME, where the hook is']);
    for (const location of ['~/moved/hooks', '~/moved/hooks/', '~/moved/hooks/thrashwatch.json'])
      assert.deepEqual(found(COPILOT, { hookLocations: { [location]: true } }, env), []);
    symlinkSync(env.COPILOT_HOME, join(home, '.copilot'), 'junction');
    assert.deepEqual(found(COPILOT, {}, env), []);
  });

  it('is not a COPILOT_HOME that names the usual folder', () =>
    assert.deepEqual(found(COPILOT, {}, { COPILOT_HOME: `${home}/.copilot/` }), []));

  it('is a setting that keeps VS Code out of that folder', () =>
    assert.deepEqual(found(COPILOT, { hookLocations: { '~/.copilot/hooks': false, '.github/hooks': true } }), [
      'chat.hookFilesLocations keeps VS Code from reading ~/.copilot/hooks',
    ]));

  it('is the settings file that turns off all of Claude Code’s hooks, unless a folder’s own overrule it', () => {
    const folder = join(home, 'project');
    writeFiles(home, { '.claude/settings.json': '{ "disableAllHooks": true }' });
    assert.deepEqual(found('Claude Code', { folder }), [
      `${agent('Claude Code').file} turns off all hooks with disableAllHooks`,
    ]);
    writeFiles(folder, { '.claude/settings.json': '{ "disableAllHooks": false }', '.claude/settings.local.json': '{' });
    assert.deepEqual(found('Claude Code', { folder }), []);
  });

  it('is named after Connect as in the list, for every agent', () => {
    const obstacles = ['ThrashWatch is off', 'another thing'];
    assert.equal(state(obstacles, 0, 0), 'connected, but ThrashWatch is off, and another thing');
    for (const each of inEditor(process.execPath).agents) {
      assert.ok(connected(each, obstacles).includes(` ${state(obstacles, 0, 0)}.`), connected(each, obstacles));
      assert.match(connected(each, []), / connected\./);
    }
  });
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
