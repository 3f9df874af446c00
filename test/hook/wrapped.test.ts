import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { powerShell } from '../editor/tools';
import { need, unix } from '../support/needs';
import { createMachine } from './machine';
import { isWindows } from './runHook';

/** Claude's command for this system, with a launcher that only echoes its input. */
function claudesCommand(platform, launcher) {
  const { home, agent, ownFolder } = createMachine({ name: 'my home', platform });
  mkdirSync(ownFolder);
  const echo = isWindows ? '@findstr "^"\r\n' : '#!/bin/sh\n/bin/cat\n';
  if (launcher) writeFileSync(join(ownFolder, launcher), echo, { mode: 0o755 });
  const env = {
    ...process.env,
    HOME: home,
    USERPROFILE: home,
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
  };
  return { command: agent('Claude Code').entries.PostToolUse.hooks[0].command, env };
}

const output = (program, args, env, input = '') =>
  execFileSync(program, args, { env, input, stdio: 'pipe' }).toString().trim();

describe('Claude’s command, which Cursor wraps,', () => {
  it('gets its input in a shell, plain or with a here-document', function () {
    need(this, unix);
    const { command, env } = claudesCommand('linux', 'hook');
    assert.equal(output('/bin/sh', ['-c', command], env, 'plain'), 'plain');
    assert.equal(output('bash', ['-c', `${command} <<'END'\nwrapped\nEND`], env), 'wrapped');
  });

  it('gets its input in PowerShell, plain or piped, and fails nothing when the hook is gone', function () {
    const shell = need(this, powerShell);
    const run = ({ command, env }, wrap, input) => output(shell, ['-NoProfile', '-Command', wrap(command)], env, input);
    const piped = (command) => `'wrapped' | & { $input | ${command} }`;
    assert.equal(run(claudesCommand('win32', 'hook.cmd'), String, 'plain'), 'plain');
    assert.equal(run(claudesCommand('win32', 'hook.cmd'), piped), 'wrapped');
    for (const wrap of [String, piped]) assert.equal(run(claudesCommand('win32'), wrap), '');
  });
});
