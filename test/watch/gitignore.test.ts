import assert from 'node:assert/strict';
import { range } from '../support/core';
import { createRepository, git, writeFiles } from '../support/files';
import { until } from '../support/until';
import { CALM, looping } from '../support/observer';
import { rig } from './rig';

describe('git-ignored files', () => {
  beforeEach(async () => {
    await createRepository(rig.folder, { '.gitignore': '*.gen\n.claude/\n', 'sub/.gitignore': '!kept.gen\n' });
    await rig.begin();
  });

  it('are not counted, unless a deeper rule takes them back', async () => {
    await rig.flip('sub/a.gen');
    assert.deepEqual(rig.whyNot('sub/a.gen'), ['ignored by *.gen in .gitignore']);
    await rig.assertCalm('sub/kept.gen');
  });

  it('are counted with respectGitignore off', async () => {
    rig.set('respectGitignore', false);
    await rig.flip('a.gen');
    assert.equal(rig.status, looping('a.gen'));
  });

  it('follow the rules as they change', async () => {
    await rig.write('a.gen', 'A');
    writeFiles(rig.folder, { '.gitignore': '', '.git/info/exclude': 'b.ts\n' });
    await rig.flip('b.ts');
    await rig.assertCalm('a.gen');
  });

  it('keep their first rule in a file of 20,000', async () => {
    const rules = range(20_000).map((i) => `generated/module-${i}/*.js`);
    await rig.write('.gitignore', ['*.first', ...rules, '*.last'].join('\n'));
    for (const file of ['a.first', 'a.last']) await rig.flip(file);
    await rig.assertCalm();
    assert.deepEqual(rig.problems, []);
  });

  it('are counted if the rules are over the size limit, which the log says once', async () => {
    await rig.write('.gitignore', `*.gen\n${'# padding\n'.repeat(220_000)}`);
    await rig.flip('a.gen');
    assert.equal(rig.status, looping('a.gen'));
    assert.deepEqual(rig.problems, [
      `${rig.path('.gitignore')} is larger than 2 MB, so none of its rules are applied.`,
    ]);
  });

  it('lose their alarm when the rule is added', async () => {
    await rig.write('a.ts', ...'ABABA');
    assert.equal(rig.status, looping('a.ts'));
    writeFiles(rig.folder, { '.gitignore': 'a.ts\n' });
    await until(() => rig.status === CALM);
  });

  it('do not include the work in an ignored worktree', async () => {
    await git(rig.folder, 'worktree add -q .claude/worktrees/x');
    await rig.settle();
    await rig.flip('.claude/worktrees/x/sub/a.gen');
    await rig.assertCalm('.claude/worktrees/x/sub/a.ts');
    assert.deepEqual([rig.status, rig.events[0].file.inTree], [looping('a.ts (x)'), 'sub/a.ts']);
  });
});
