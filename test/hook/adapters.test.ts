import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import fc from 'fast-check';
import { adapt } from '../../src/agents/hook/adapters';
import { names } from '../../src/agents/hook/paths';
import { AGENT_NAMES } from '../../src/agents/protocol';
import { inputOf, INPUTS } from './inputs';

const folder = resolve('/work');
const at = (...names) => names.map((name) => resolve(folder, name));
const note = (rung = 'told', line = 'L') => ({ text: 'T', line, rung });
const heard = (input, env) => adapt(input, resolve('/elsewhere'), env);
const changed = (agent, more) => heard({ ...inputOf(agent, 'edit', 'a.js', folder), ...more });

describe('an adapter', () => {
  for (const agent of AGENT_NAMES) {
    it(`knows ${agent} by its input, and sends neither content nor command`, () => {
      const canStop = !['Codex CLI', 'Copilot CLI', 'Copilot in VS Code', 'Cursor'].includes(agent);
      const call = { agent, conversation: 'first', folder, canStop };
      for (const path of ['src/a b.js', ...at('src/a b.js')])
        assert.deepEqual(heard(inputOf(agent, 'edit', path, folder)).call, { ...call, paths: at('src/a b.js') });
      const shell = heard(inputOf(agent, 'shell', 'echo SECRET', folder));
      assert.deepEqual([shell.call, shell.command], [{ ...call, paths: [] }, 'echo SECRET']);
      assert.equal(INPUTS[agent].noteIn(shell.reply(note()).at(-1)), 'T');
    });
  }

  it('gives Codex no key that it does not know', () => {
    assert.deepEqual(changed('Codex CLI').reply(note('toldToStop'))[0], {
      systemMessage: 'L',
      hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: 'T' },
    });
  });

  it('stops Claude and Gemini in their own form', () => {
    for (const agent of ['Claude Code', 'Gemini CLI']) {
      const { continue: goesOn, stopReason } = changed(agent).reply(note('stopped'))[0];
      assert.deepEqual([goesOn, stopReason], [false, 'T']);
    }
  });

  it('answers a failed command of Claude’s under that event’s name', () => {
    const input = inputOf('Claude Code', 'shell', 'npm test', folder);
    const { reply } = heard({ ...input, hook_event_name: 'PostToolUseFailure' });
    assert.equal(reply(note())[0].hookSpecificOutput.hookEventName, 'PostToolUseFailure');
  });

  it('gives the user a line, where the agent has a field for it', () => {
    for (const agent of ['Claude Code', 'Codex CLI', 'Gemini CLI', 'Copilot in VS Code'])
      assert.equal(changed(agent).reply(note())[0].systemMessage, 'L');
    assert.deepEqual(changed('Copilot CLI').reply(note())[0], { type: 'progress', message: 'L' });
  });

  it('has Claude raise a notification from the second note, which no name can break out of', () => {
    const sequence = (rung, env) =>
      heard(inputOf('Claude Code', 'edit', 'a.js', folder), env).reply(note(rung, 'a\x07\x1b\\\x9c;b'))[0]
        .terminalSequence;
    assert.deepEqual(
      [
        sequence('told'),
        sequence('toldToStop'),
        sequence('stopped', { TERM_PROGRAM: 'vscode' }),
        sequence('stopped', { TERM: 'foot' }),
      ],
      [undefined, '\x1b]9;a  \\  b\x07', '\x1b]99;;a  \\  b\x07', '\x1b]777;notify;ThrashWatch;a  \\  b\x07'],
    );
  });

  it('takes Copilot CLI’s arguments as a string too, and knows its str_replace_editor', () => {
    const pathsOf = (toolName, args) =>
      changed('Copilot CLI', { toolName, toolArgs: JSON.stringify(args) })?.call.paths;
    assert.deepEqual(pathsOf('edit', { path: 'b.js' }), at('b.js'));
    assert.deepEqual(pathsOf('str_replace_editor', { command: 'str_replace', path: 'b.js' }), at('b.js'));
    assert.equal(pathsOf('str_replace_editor', { command: 'view', path: 'b.js' }), undefined);
  });

  for (const [tool_name, inputFor] of Object.entries({
    apply_patch: (path) => ({ input: `*** Begin Patch\n*** Update File: ${path}\n@@\n-a\n+b\n*** End Patch` }),
    replace_string_in_file: (filePath) => ({ filePath, oldString: 'a', newString: 'b' }),
    multi_replace_string_in_file: (filePath) => ({ replacements: [{ filePath }, { filePath }] }),
    create_file: (filePath) => ({ filePath, content: 'b' }),
    edit_notebook_file: (filePath) => ({ filePath, cellId: 'TOP', editType: 'insert', newCode: 'b' }),
    insert_edit_into_file: (filePath) => ({ filePath, code: 'b' }),
  })) {
    it(`knows the file that Copilot in VS Code writes with ${tool_name}`, () => {
      const { call } = changed('Copilot in VS Code', { tool_name, tool_input: inputFor(at('b c.js')[0]) });
      assert.deepEqual([call.agent, call.paths], ['Copilot in VS Code', at('b c.js')]);
    });
  }

  it('takes a root as Cursor spells it on Windows', () =>
    assert.equal(
      changed('Cursor', { workspace_roots: ['/c:/Users/me'] }).call.folder,
      resolve('/elsewhere', 'c:/Users/me'),
    ));

  it('takes Cursor’s StrReplace and ApplyPatch for edits', () => {
    const patch = '*** Begin Patch\r\n*** Update File: a.js\r\n-old\r\n+new\r\n*** End Patch';
    for (const [tool_name, tool_input] of [
      ['StrReplace', { path: 'a.js' }],
      ['ApplyPatch', patch],
      ['ApplyPatch', { patch }],
    ])
      assert.deepEqual(changed('Cursor', { tool_name, tool_input }).call.paths, at('a.js'));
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
      [call.agent, call.paths, reply(note()).at(-1)],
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

describe('a command names a file', () => {
  const [file] = at('src/a b.ts');
  for (const [command, isNamed] of [
    ['sed -i s/a/b/ "src/a b.ts"', true],
    ["echo x>./src/'a b'.ts;ls", true],
    [`cat "${file}" | wc`, true],
    ['cat "../work/src/a b.ts"', true],
    ['cat "src/data b.ts"', false],
    ['cat "lib/a b.ts" "a b.ts"', false],
    ['cat "src/a b.ts.bak" src', false],
    ['npm test', false],
  ]) {
    it(`${isNamed ? 'in' : 'not in'} ${command}`, () => assert.equal(names(command, folder, file), isNamed));
  }
});
