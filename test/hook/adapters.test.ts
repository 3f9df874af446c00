import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import fc from 'fast-check';
import { adapt } from '../../src/agents/hook/adapters';
import { AGENT_NAMES } from '../../src/agents/protocol';
import { inputOf, INPUTS } from './inputs';

const folder = resolve('/work');
const at = (...names) => names.map((name) => resolve(folder, name));
const heard = (input) => adapt(input, resolve('/elsewhere'));
const changed = (agent, more) => heard({ ...inputOf(agent, 'edit', 'a.js', folder), ...more });

describe('an adapter', () => {
  for (const agent of AGENT_NAMES) {
    it(`knows ${agent} by its input, and sends neither content nor command`, () => {
      const canStop = !['Codex CLI', 'Copilot CLI', 'Cursor'].includes(agent);
      const call = { agent, conversation: 'first', folder, canStop };
      for (const path of ['src/a b.js', ...at('src/a b.js')])
        assert.deepEqual(heard(inputOf(agent, 'edit', path, folder)).call, { ...call, paths: at('src/a b.js') });
      const shell = heard(inputOf(agent, 'shell', 'echo SECRET', folder));
      assert.deepEqual([shell.call, shell.command], [{ ...call, paths: [] }, 'echo SECRET']);
      assert.equal(INPUTS[agent].noteIn(shell.reply('T', false)), 'T');
    });
  }

  it('gives Codex no key that it does not know', () => {
    assert.deepEqual(changed('Codex CLI').reply('T', false), {
      hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: 'T' },
    });
  });

  it('stops Claude and Gemini in their own form', () => {
    for (const agent of ['Claude Code', 'Gemini CLI']) {
      const { continue: goesOn, stopReason } = changed(agent).reply('T', true);
      assert.deepEqual([goesOn, stopReason], [false, 'T']);
    }
  });

  it('answers a failed command of Claude’s under that event’s name', () => {
    const input = inputOf('Claude Code', 'shell', 'npm test', folder);
    const { call, reply } = heard({ ...input, hook_event_name: 'PostToolUseFailure', duration_ms: 9000 });
    assert.equal(reply('T', false).hookSpecificOutput.hookEventName, 'PostToolUseFailure');
    assert.deepEqual([call.durationMs, call.canStop], [9000, false]);
  });

  it('finds every file that a patch writes', () => {
    const command = [
      ...['*** Begin Patch', '*** Add File: new.js', '+*** Update File: quoted.js', '*** Delete File: gone.js'],
      ...['*** Update File: old.js', '*** Move to: moved.js', '*** End Patch'],
    ].join('\r\n');
    assert.deepEqual(changed('Codex CLI', { tool_input: { command } }).call.paths, at('new.js', 'old.js', 'moved.js'));
  });

  it('answers Copilot CLI in its own form when it runs Claude’s hook', () => {
    const { call, reply } = changed('Claude Code', { tool_input: { path: 'b.js' }, tool_result: {} });
    assert.deepEqual(
      [call.agent, call.paths, reply('T', false)],
      ['Copilot CLI', at('b.js'), { additionalContext: 'T' }],
    );
  });

  it('tells a subagent from its parent', () => {
    assert.equal(changed('Claude Code', { agent_id: 'helper' }).call.conversation, 'first/helper');
  });

  it('has nothing to ask after a read or a failed edit', () => {
    assert.equal(changed('Copilot in VS Code', { tool_name: 'read_file' }), undefined);
    assert.equal(changed('Claude Code', { tool_name: 'Read' }), undefined);
    assert.equal(changed('Gemini CLI', { tool_response: { error: { message: 'Not found' } } }), undefined);
  });

  it('takes any value in any field', () => {
    const inputs = Object.keys(INPUTS).map((agent) => inputOf(agent, 'edit', 'a.js', folder));
    const damaged = fc.property(fc.constantFrom(...inputs), fc.nat(), fc.jsonValue(), (input, n, value) => {
      const keys = Object.keys(input);
      const paths = heard({ ...input, [keys[n % keys.length]]: value })?.call.paths ?? [];
      return paths.every((path) => path === resolve(path));
    });
    fc.assert(damaged, { seed: 1, numRuns: 1000 });
  });
});
