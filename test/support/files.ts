import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runProgram } from './program';

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** `count` files of one content each, by name. */
export function manyFiles(count, nameOf, contentOf) {
  return Object.fromEntries(Array.from({ length: count }, (_, i) => [nameOf(i), contentOf(i)]));
}

const GIT_CONFIG = [
  'user.name=Test',
  'user.email=test@example.invalid',
  'commit.gpgsign=false',
  'protocol.file.allow=always',
  'core.autocrlf=false',
  'gc.auto=0',
];

/** Runs real git. A string is split at its spaces. */
export function git(cwd, args, program = 'git', env = {}) {
  const words = typeof args === 'string' ? args.split(' ') : args;
  return runProgram(program, [...GIT_CONFIG.flatMap((setting) => ['-c', setting]), ...words], cwd, env);
}

export async function commit(folder, files) {
  writeFiles(folder, files);
  await git(folder, 'add -A');
  await git(folder, 'commit -q --allow-empty -m change');
}

/** A repository with `main` checked out, and a branch `other` if files are given for one. */
export async function createRepository(folder, mainFiles, otherFiles) {
  mkdirSync(folder, { recursive: true });
  await git(folder, 'init -q -b main');
  await commit(folder, mainFiles);
  if (!otherFiles) return;
  await git(folder, 'switch -q -c other');
  await commit(folder, otherFiles);
  await git(folder, 'switch -q main');
}
