import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../editor/cleanUp';
import { commit, createRepository, git, manyFiles, writeFiles } from '../support/files';
import { host, looping } from './host';

const tree = (count, version) =>
  manyFiles(
    count,
    (i) => (i === 0 ? 'a.ts' : `src/${i % 50}/${i}.ts`),
    (i) => `${version} ${i}\n`,
  );

/** Runs the commands three times over, and expects that not one write is counted. */
async function assertGitIsCalm(commands, { cwd = host.folder, paced = true } = {}) {
  await host.begin();
  for (const command of [...commands, ...commands, ...commands]) {
    // A leading `!` marks a command that is meant to stop at a conflict.
    if (command.startsWith('!'))
      await assert.rejects(git(cwd, command.slice(1)), (error) => /CONFLICT/.test(error.stdout));
    else await git(cwd, command);
    if (paced) await host.settle();
  }
  await host.settle();
  assert.deepEqual(
    host.inputs.filter(({ kind }) => kind === 'write' || kind === 'unread').map(({ file }) => file?.label),
    [],
  );
  assert.ok(host.skips.some(({ why }) => why === 'written by git'));
  await host.assertCalm();
}

describe('git replacing files stays calm', () => {
  const SWITCHES = ['switch -q other', 'checkout -q main'];

  for (const [count, paced] of [
    [1, true],
    [60, false],
    [5000, false],
  ]) {
    it(`switching ${count} files`, async () => {
      await createRepository(host.folder, tree(count, 'main'), tree(count, 'other'));
      await assertGitIsCalm(SWITCHES, { paced });
    });
  }

  const BACK = 'reset -q --hard start';
  for (const [name, commands] of Object.entries({
    'merge and reset': ['merge -q other -m merge', BACK],
    'a squash merge': ['merge -q --squash other', BACK],
    rebase: ['rebase -q other', BACK],
    pull: ['pull -q --no-rebase --no-edit . other', BACK],
    'cherry-pick and revert': ['cherry-pick other', 'revert --no-edit HEAD'],
    'a merge that conflicts': ['!merge rival', 'merge --abort'],
    'a rebase that conflicts': ['!rebase rival', 'rebase --abort'],
  })) {
    it(name, async () => {
      await createRepository(host.folder, { ...tree(30, 'main'), 'own.ts': 'base' }, tree(30, 'other'));
      await git(host.folder, 'switch -q -c rival');
      await commit(host.folder, { 'own.ts': 'rival' });
      await git(host.folder, 'switch -q main');
      await commit(host.folder, { 'own.ts': 'main' });
      await git(host.folder, 'tag start');
      await assertGitIsCalm(commands);
    });
  }

  for (const [count, stash] of [
    [1, 'stash -q'],
    [1, 'stash push -q -- a.ts'],
    [70, 'stash -q -u'],
    [5000, 'stash -q'],
  ]) {
    it(`git ${stash} and pop, with ${count} files`, async () => {
      await createRepository(host.folder, tree(count, 'main'));
      writeFiles(host.folder, { ...tree(count, 'edited'), 'untracked.ts': 'new' });
      await assertGitIsCalm([stash, 'stash pop -q']);
    });
  }

  it('in a worktree whose repository lies outside the workspace', async () => {
    const outside = scratchFolder();
    await createRepository(outside, tree(70, 'main'), tree(70, 'other'));
    await git(outside, ['worktree', 'add', '-q', '-b', 'side', host.path('tree')]);
    await assertGitIsCalm(['switch -q other', 'switch -q side'], { cwd: host.path('tree') });
  });

  it('in a submodule', async () => {
    const outside = scratchFolder();
    await createRepository(outside, tree(70, 'main'), tree(70, 'other'));
    await createRepository(host.folder, { 'top.ts': '' });
    await git(host.folder, ['submodule', 'add', '-q', outside, 'sub']);
    await assertGitIsCalm(SWITCHES, { cwd: host.path('sub') });
  });

  it('in a repository that keeps no reflog', async () => {
    await createRepository(host.folder, tree(3, 'main'), tree(3, 'other'));
    await git(host.folder, 'config core.logAllRefUpdates false');
    rmSync(host.path('.git/logs'), { recursive: true });
    await assertGitIsCalm(SWITCHES);
  });

  for (const commands of [
    ['commit -q --allow-empty -m empty', 'switch -q other'],
    ['merge -q --squash other', 'commit -q -m squashed'],
  ]) {
    it(`git ${commands.join(' && git ')}`, async () => {
      await createRepository(host.folder, tree(70, 'main'), tree(70, 'other'));
      await host.begin();
      for (const command of commands) await git(host.folder, command);
      await host.assertCalm();
    });
  }

  it('a reset on a detached HEAD, which git does not log', async () => {
    await createRepository(host.folder, tree(70, 'main'));
    await git(host.folder, 'switch -q --detach');
    writeFiles(host.folder, tree(70, 'edited'));
    await host.begin();
    await git(host.folder, 'reset -q --hard');
    await host.assertCalm();
  });

  it('a checkout that is slowed by a filter, as under LFS', async () => {
    await createRepository(
      host.folder,
      { ...tree(70, 'main'), '.gitattributes': '*.ts filter=slow' },
      tree(70, 'other'),
    );
    await host.begin();
    await git(host.folder, ['-c', 'filter.slow.smudge=sleep 0.1; cat', 'switch', '-q', 'other']);
    await host.assertCalm();
  });

  it('a big checkout that stalls for longer than one write would wait', async () => {
    const main = { ...tree(1000, 'main'), 'z.slow': 'main', '.gitattributes': '*.slow filter=slow' };
    await createRepository(host.folder, main, { ...tree(1000, 'other'), 'z.slow': 'other' });
    await host.begin();
    await git(host.folder, ['-c', 'filter.slow.smudge=sleep 7; cat', 'switch', '-q', 'other']);
    await host.assertCalm();
  });

  it('a clone into the workspace', async () => {
    const outside = scratchFolder();
    await createRepository(outside, tree(300, 'main'));
    await git(host.folder, ['clone', '-q', outside, join(host.folder, 'clone')]);
    await host.assertCalm();
  });
});

describe('an agent that uses git still trips', () => {
  beforeEach(async () => {
    await createRepository(host.folder, { 'a.ts': 'A\n' }, { 'a.ts': 'other\n' });
    await host.begin();
  });
  const run = (command) => host.change('a.ts', () => git(host.folder, command));

  for (const [undo, writes] of Object.entries({
    'restore a.ts': 3,
    'checkout -- a.ts': 3,
    'stash -q': 2,
    'reset -q --hard': 2,
  })) {
    it(`undoing with git ${undo}`, async () => {
      await host.write('a.ts', 'B\n');
      await run(undo);
      await host.write('a.ts', 'B\n');
      assert.equal(host.writesTo('a.ts'), writes);
      assert.equal(host.status, looping('a.ts'));
    });
  }

  it('committing every flip at once', async () => {
    for (const content of ['B\n', 'C\n', 'B\n'])
      await host.change('a.ts', () => commit(host.folder, { 'a.ts': content }));
    assert.deepEqual(host.signalsOf('a.ts'), ['oscillation']);
  });

  it('across a branch switch', async () => {
    await host.write('a.ts', 'B\n', 'A\n');
    await run('switch -q other');
    await host.write('a.ts', 'B\n');
    assert.deepEqual(host.signalsOf('a.ts'), ['oscillation']);
  });

  it('under a lock that git has left behind', async () => {
    writeFileSync(host.path('.git/index.lock'), '');
    await host.write('a.ts', 'B\n', 'C\n', 'B\n');
    assert.equal(host.status, looping('a.ts'));
  });
});
