import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { git, manyFiles } from '../../support/files';
import { runProgram } from '../../support/program';
import { rig } from '../rig';

export const SWITCHES = ['switch -q other', 'checkout -q main'];

export const tree = (count, version) =>
  manyFiles(
    count,
    (i) => (i === 0 ? 'a.ts' : `src/${i % 50}/${i}.ts`),
    (i) => `${version} ${i}\n`,
  );

export async function addHook(name, script) {
  mkdirSync(rig.path('.git/hooks'), { recursive: true });
  writeFileSync(rig.path(`.git/hooks/${name}`), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  // Wine does not pass a mode on.
  if (process.env.THRASHWATCH_BRIDGE) await runProgram('chmod', ['+x', `.git/hooks/${name}`], rig.folder);
}

/** Runs the commands, and expects that not one write is counted. */
export async function assertGitIsCalm(commands, { cwd = rig.folder, paced = true } = {}) {
  await rig.begin();
  for (const command of commands) {
    // A leading `!` marks a command that is meant to stop at a conflict.
    if (command.startsWith('!'))
      await assert.rejects(git(cwd, command.slice(1)), (error) => /CONFLICT/.test(error.stdout));
    else await git(cwd, command);
    if (paced) await rig.settle();
  }
  await rig.settle();
  rig.expect((on) => on.written, []);
  await rig.assertCalm();
}
