import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { editFile } from '../../src/agents/connect/files';
import { checked, hasEntries, withEntries, withoutEntries } from '../../src/agents/connect/hookEntries';
import { writeFiles } from '../support/files';
import { need, symbolicLinks } from '../support/needs';
import { createMachine } from './machine';
import { isWindows, RELEASED_COMMAND } from './runHook';

const COPILOT = 'Copilot in VS Code and Copilot CLI';

const OWN_HOOK = '{ "matcher": "Edit", "hooks": [{ "type": "command", "command": "~/.thrashwatch/hooks.sh -w" }] }';

const SETTINGS = {
  'an empty file': '',
  'only a comment': '// Nothing yet',
  'an empty object': '{}',
  'one line': '{"model":"opus","env":{"A":"1"}}',
  'tabs and CRLF': '{\r\n\t"model": "opus"\r\n}\r\n',
  'comments all around': '// Mine\n{\n    /* a, b */ "model": "opus" // voilà\n    // The end  \n}\n\n',
  'trailing commas': `{\n  "hooks": {\n    "PostToolUse": [\n      ${OWN_HOOK}, // format\n    ],\n  },\n}`,
  'empty containers of the user’s':
    '{\n  "hooks": {\n    "PostToolUse": [],\n    "PostToolUseFailure": [\n    ]\n  }\n}\n',
  'empty hooks': '{\n  "hooks": {},\n  "z": 1\n}\n',
  'a key that stands twice': '{\n  "hooks": { "Stop": [] },\n  "hooks": {}\n}\n',
  'a byte order mark': '\ufeff{\n  "name": "Zoë"\n}\n',
  'Latin-1': Buffer.from('{\n  "name": "Zoë"\n}\n', 'latin1'),
  'UTF-16': Buffer.from('\ufeff{\r\n  "name": "Zoë"\r\n}\r\n', 'utf16le'),
};

describe('connecting', () => {
  let home, inEditor, connections, agent, ownFolder, claude;
  beforeEach(() => {
    ({ home, inEditor, connections, agent, ownFolder } = createMachine());
    claude = agent('Claude Code');
  });
  const give = (content) => writeFiles(home, { '.claude/settings.json': content });
  const read = (file = claude.file) => fs.readFileSync(file, 'utf8');
  const everything = () =>
    fs
      .readdirSync(home, { recursive: true })
      .map((name) => [name, fs.statSync(join(home, name)).isFile() && read(join(home, name))]);

  it('writes nothing until it is asked to, and leaves nothing after the last disconnect', () => {
    for (const each of connections.agents) connections.check(each);
    assert.deepEqual([connections.connected, everything()], [[], []]);
    for (const each of connections.agents) connections.connect(each);
    assert.deepEqual(
      connections.connected.map(({ name }) => name),
      ['Claude Code', 'Codex CLI', 'Gemini CLI', COPILOT, 'opencode'],
    );
    if (!isWindows) assert.equal(fs.statSync(ownFolder).mode & 0o777, 0o700);
    for (const each of connections.agents) {
      assert.ok(fs.existsSync(ownFolder));
      connections.disconnect(each);
    }
    assert.deepEqual(everything(), []);
  });

  it('gives each agent the released command', () => {
    ({ connections, agent } = createMachine({ platform: 'linux' }));
    for (const each of connections.agents) connections.connect(each);
    const hooksOf = (name) => JSON.parse(read(agent(name).file)).hooks;
    const hook = (timeout) => [{ type: 'command', command: RELEASED_COMMAND, timeout }];
    for (const event of ['PostToolUse', 'PostToolUseFailure'])
      assert.equal(hooksOf('Claude Code')[event][0].hooks[0].command, `/bin/sh -c '${RELEASED_COMMAND}'`);
    assert.deepEqual(hooksOf('Codex CLI'), { PostToolUse: [{ matcher: 'apply_patch|Bash', hooks: hook(10) }] });
    assert.deepEqual(hooksOf('Gemini CLI').AfterTool[0].hooks, hook(10_000));
    assert.equal(hooksOf(COPILOT).postToolUse[0].bash, RELEASED_COMMAND);
  });

  it('changes nothing the second time', () => {
    for (const each of connections.agents) connections.connect(each);
    const once = everything();
    for (const each of connections.agents) connections.connect(each);
    assert.deepEqual(everything(), once);
  });

  for (const [name, content] of Object.entries(SETTINGS)) {
    it(`only adds to settings with ${name}, and disconnecting restores them to the byte`, () => {
      give(content);
      const before = fs.readFileSync(claude.file);
      connections.connect(claude);
      assert.deepEqual(connections.connected, [claude]);
      const kept = fs.readFileSync(claude.file).reduce((n, byte) => n + Number(byte === before[n]), 0);
      assert.equal(kept, before.length);
      connections.disconnect(claude);
      assert.deepEqual(fs.readFileSync(claude.file), before);
    });
  }

  it('does the same for any JSON in any layout', () => {
    const events = fc.dictionary(fc.constantFrom('PostToolUse', 'Stop'), fc.array(fc.jsonValue({ maxDepth: 2 })));
    const settings = fc.record({ a: fc.jsonValue({ maxDepth: 2 }), hooks: events, z: fc.nat() }, { requiredKeys: [] });
    const restores = fc.property(settings, fc.constantFrom(0, 2, 4, '\t'), (value, indent) => {
      const before = JSON.stringify(value, null, indent);
      const { text, created } = withEntries(before, claude.entries);
      assert.deepEqual(JSON.parse(text).hooks.PostToolUse.at(-1), claude.entries.PostToolUse);
      assert.equal(withoutEntries(text, created), before);
    });
    fc.assert(restores, { seed: 1, numRuns: 500 });
  });

  it('follows the file’s indentation and line ends', () => {
    give(SETTINGS['tabs and CRLF']);
    connections.connect(claude);
    assert.equal(read(), `${JSON.stringify(JSON.parse(read()), null, '\t')}\n`.replaceAll('\n', '\r\n'));
  });

  it('keeps what the user or the agent has added since', () => {
    connections.connect(claude);
    const settings = JSON.parse(read());
    settings.hooks.PostToolUse[0].hooks.push({ command: 'inside' });
    settings.hooks.PostToolUse.push(JSON.parse(OWN_HOOK));
    give(JSON.stringify({ ...settings, model: 'opus' }, null, 4));
    connections.disconnect(claude);
    const { matcher } = settings.hooks.PostToolUse[0];
    const PostToolUse = [{ matcher, hooks: [{ command: 'inside' }] }, JSON.parse(OWN_HOOK)];
    assert.equal(read(), JSON.stringify({ hooks: { PostToolUse }, model: 'opus' }, null, 4));
  });

  describe('after ~/.thrashwatch has been deleted', () => {
    function loseRecordAndDisconnect(...agents) {
      fs.rmSync(ownFolder, { recursive: true });
      // A window puts the hook back, but cannot know what connecting had made.
      connections.ownFolder.install();
      for (const each of agents) assert.equal(connections.disconnect(each), 'nothing');
    }

    it('leaves no file that holds only what it wrote', () => {
      for (const each of connections.agents) connections.connect(each);
      loseRecordAndDisconnect(...connections.agents);
      assert.deepEqual(
        everything().filter(([, content]) => content !== false),
        [],
      );
    });

    for (const name of ['an empty object', 'one line', 'tabs and CRLF', 'comments all around', 'trailing commas']) {
      it(`restores settings with ${name} to the byte`, () => {
        give(SETTINGS[name]);
        connections.connect(claude);
        loseRecordAndDisconnect(claude);
        assert.equal(read(), SETTINGS[name]);
      });
    }

    it('keeps a link, and its target', function () {
      need(this, symbolicLinks);
      const [{ file }, target] = [agent(COPILOT), join(home, 'dotfile')];
      connections.connect(agent(COPILOT));
      fs.renameSync(file, target);
      fs.symlinkSync(target, file);
      loseRecordAndDisconnect(agent(COPILOT));
      assert.deepEqual([fs.readlinkSync(file), read(target)], [target, '']);
    });
  });

  it('removes only its own files from its folder', () => {
    connections.connect(claude);
    writeFiles(ownFolder, { 'notes.txt': 'mine', 'windows/mine': '' });
    connections.disconnect(claude);
    assert.deepEqual(fs.readdirSync(ownFolder, { recursive: true }).sort(), [
      'notes.txt',
      'windows',
      join('windows', 'mine'),
    ]);
  });

  for (const [lineOf, theirs, left] of [
    [(ours) => `${ours}; say done`, 'say done', 'theirs'],
    [(ours) => `make lint && ${ours}`, 'make lint', 'theirs'],
    [(ours) => `${ours} | tee log`, undefined, 'hook'],
  ]) {
    it(`leaves what is the user’s in the line ${lineOf('OURS')}, and says so`, () => {
      connections.connect(claude);
      const settings = JSON.parse(read());
      const [hook] = settings.hooks.PostToolUse[0].hooks;
      give(JSON.stringify((hook.command = lineOf(hook.command)) && settings));
      assert.equal(connections.disconnect(claude), left);
      assert.equal(JSON.parse(read()).hooks.PostToolUse[0].hooks[0].command, theirs ?? hook.command);
    });
  }

  for (const theirs of ['echo \\u2713', 'echo \\u00e9 \\ud83d\\ude00 \\/ \\"', 'echo ✓ voilà']) {
    for (const lineOf of [(ours) => `${ours}; ${theirs}`, (ours) => `${theirs} \\u0026\\u0026 ${ours}`]) {
      it(`leaves the user’s part of ${lineOf('OURS')} as it was written`, () => {
        connections.connect(claude);
        give(read().replace(/(?<="command": ").*(?=")/, lineOf));
        connections.disconnect(claude);
        assert.ok(read().includes(`"command": "${theirs}",`), read());
        assert.equal(JSON.parse(read()).hooks.PostToolUse.length, 1);
      });
    }
  }

  it('leaves the user’s comments, wherever in our entries they are', () => {
    const { text, created } = withEntries('{\n  "model": "opus"\n}\n', claude.entries);
    const tokens = [...text.matchAll(/"(\\.|[^"])*"|[{}[\],:]|\d+/g)];
    const gaps = tokens.map(({ 0: token, index }) => index + token.length);
    for (const comment of ['// Mine\n', '/* Mine */']) {
      for (const at of gaps) {
        const before = text.slice(0, at) + comment + text.slice(at);
        const after = checked(before, withoutEntries(before, created));
        assert.deepEqual(
          [after.includes(comment.trim()), hasEntries(after), parse(after).model],
          [true, false, 'opus'],
        );
      }
    }
  });

  it('refuses an edit that loses more than what is ours', () => {
    const { text } = withEntries('{ "a": [1] /* Mine */ }', claude.entries);
    for (const edited of [
      '{ "a": [1] }',
      '{ "a": [] /* Mine */ }',
      '{ "b": [1] /* Mine */ }',
      '{ "a": [1 /* Mine */ }',
    ])
      assert.throws(() => checked(text, edited), /without changing other settings|not valid JSON/);
  });

  it('leaves a hook of the user’s in Copilot’s file, and can connect beside it again', () => {
    const copilot = agent(COPILOT);
    connections.connect(copilot);
    const settings = JSON.parse(read(copilot.file));
    settings.hooks.postToolUse.push({ type: 'command', bash: 'say done' });
    fs.writeFileSync(copilot.file, JSON.stringify(settings));
    for (const round of [1, 2]) {
      assert.equal(connections.disconnect(copilot), 'theirs', `round ${round}`);
      assert.deepEqual(JSON.parse(read(copilot.file)), {
        version: 1,
        hooks: { postToolUse: [{ type: 'command', bash: 'say done' }] },
      });
      connections.connect(copilot);
      assert.deepEqual(connections.connected, [copilot]);
    }
  });

  it('leaves a plugin that the user has changed', () => {
    const opencode = agent('opencode');
    connections.connect(opencode);
    fs.appendFileSync(opencode.file, '// Mine');
    assert.deepEqual([connections.disconnect(opencode), read(opencode.file).endsWith('// Mine')], ['hook', true]);
  });

  for (const name of [COPILOT, 'opencode']) {
    it(`keeps a link a link, and its target, when the file of ${name} has been moved into dotfiles`, function () {
      need(this, symbolicLinks);
      const [{ file }, target] = [agent(name), join(home, 'dotfile')];
      connections.connect(agent(name));
      fs.renameSync(file, target);
      fs.symlinkSync(target, file);
      connections.disconnect(agent(name));
      assert.deepEqual([fs.readlinkSync(file), read(target), connections.connected], [target, '', []]);
    });
  }

  it('keeps the file itself, and so its owner, its hard links and its mount', () => {
    give('{}');
    const { ino } = fs.statSync(claude.file);
    fs.linkSync(claude.file, join(home, 'twin'));
    connections.connect(claude);
    assert.deepEqual([fs.statSync(claude.file).ino, hasEntries(read(join(home, 'twin')))], [ino, true]);
  });

  it('starts over when the agent saves its settings meanwhile, and gives up if that never ends', () => {
    give('1');
    editFile(claude.file, (text) => (text === '1' && give('2'), `${text}!`));
    assert.equal(read(), '2!');
    assert.throws(() => editFile(claude.file, (text) => (give(`${text}a`), '')), /keeps changing it/);
  });

  it('does not let a comment swallow what follows the hook', () => {
    const ours = JSON.stringify(claude.entries.PostToolUse);
    const text = withoutEntries(`{ "hooks": { "PostToolUse": [ // Mine\n${ours}, ${OWN_HOOK}] } }`, []);
    assert.deepEqual([parse(text).hooks.PostToolUse, hasEntries(text)], [[JSON.parse(OWN_HOOK)], false]);
  });

  for (const exists of [true, false]) {
    it(`keeps a link a link, ${exists ? 'and its file’s permissions' : 'also one that leads to no file yet'}`, function () {
      need(this, symbolicLinks);
      const target = join(home, 'dotfiles.json');
      if (exists) fs.writeFileSync(target, '{}', { mode: 0o640 });
      fs.mkdirSync(dirname(claude.file));
      fs.symlinkSync('../dotfiles.json', claude.file);
      connections.connect(claude);
      assert.ok(hasEntries(read(target)));
      if (!isWindows) assert.equal(fs.statSync(target).mode & 0o777, exists ? 0o640 : 0o600);
      connections.disconnect(claude);
      assert.deepEqual([fs.readlinkSync(claude.file), fs.existsSync(target)], [join('..', 'dotfiles.json'), exists]);
    });
  }

  for (const [content, cause] of [
    ['{\n  "model": "opus"\n  "env": {}\n}', /^Line 3 is not valid JSON \(comma expected\)\.$/],
    ['[]', /^The file should hold a JSON object/],
    ['{ "hooks": [] }', /^"hooks" should hold a JSON object/],
    ['{ "hooks": { "PostToolUseFailure": {} } }', /^"PostToolUseFailure" should hold a JSON array/],
    [' '.repeat(3 * 2 ** 20), /^It is larger than 2 MB/],
  ]) {
    it(`leaves a file alone, and says ${cause}`, () => {
      give(content);
      const before = everything();
      assert.throws(() => connections.connect(claude), { message: cause });
      assert.deepEqual(everything(), before);
    });
  }

  it('keeps the hook’s files for an agent whose settings have since been broken', () => {
    for (const name of ['Claude Code', 'opencode']) connections.connect(agent(name));
    give(`${read()} oops`);
    assert.throws(() => connections.disconnect(claude), /not valid JSON/);
    connections.disconnect(agent('opencode'));
    assert.ok(connections.ownFolder.isInstalled);
  });

  it('keeps the hook’s files for an agent that another editor connected somewhere else', () => {
    const elsewhere = inEditor(process.execPath, { CODEX_HOME: join(home, 'elsewhere') });
    elsewhere.connect(elsewhere.agents[1]);
    connections.connect(claude);
    connections.disconnect(claude);
    assert.ok(connections.ownFolder.isInstalled);
    elsewhere.disconnect(elsewhere.agents[1]);
    assert.deepEqual(everything(), []);
  });

  it('does not replace a file of the user’s that has the name of ours', () => {
    writeFiles(home, { '.copilot/hooks/thrashwatch.json': '{}' });
    assert.throws(() => connections.connect(agent(COPILOT)), /ThrashWatch did not write it/);
  });

  it('goes where the agents’ own variables point', () => {
    const names = ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'GEMINI_CLI_HOME', 'COPILOT_HOME', 'XDG_CONFIG_HOME'];
    const { agents } = createMachine({ env: Object.fromEntries(names.map((name) => [name, home])) }).connections;
    assert.deepEqual(
      agents.map(({ file }) => file.slice(home.length + 1).replaceAll('\\', '/')),
      [
        'settings.json',
        'hooks.json',
        '.gemini/settings.json',
        'hooks/thrashwatch.json',
        'opencode/plugins/thrashwatch.js',
      ],
    );
  });

  it('uses PowerShell and a batch file on Windows', () => {
    const windows = createMachine({ platform: 'win32' });
    windows.inEditor('D:\\Éditeur\\100%\\Code.exe').connect(windows.agent('Claude Code'));
    const { command, shell } = JSON.parse(read(windows.agent('Claude Code').file)).hooks.PostToolUse[0].hooks[0];
    assert.deepEqual(
      [command, shell],
      ['& $env:USERPROFILE/.thrashwatch/hook.cmd; trap { continue }; exit 0', 'powershell'],
    );
    assert.ok(read(join(windows.ownFolder, 'hook.cmd')).includes('"runtime=D:\\%name0:*-=%\\100%%\\Code.exe"'));
    assert.deepEqual(fs.readdirSync(join(windows.ownFolder, 'names')), ['0-Éditeur.name']);
  });
});
