import assert from 'node:assert/strict';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../support/core';
import { commit, createRepository, git, manyFiles, writeFiles } from '../support/files';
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

  it('include those of the global ignore file', async () => {
    writeFiles(rig.home, { '.config/git/ignore': '*.log\n' });
    await rig.flip('a.log');
    assert.deepEqual(rig.whyNot('a.log'), [`ignored by *.log in ${join(rig.home, '.config', 'git', 'ignore')}`]);
    await rig.assertCalm();
  });

  it('are counted from when git tracks them, until it no longer does', async () => {
    await rig.write('a.gen', 'start', 'again');
    await git(rig.folder, 'add -f a.gen');
    await rig.flip('a.gen');
    await rig.write('sub/.gitignore', 'other\n');
    assert.equal(rig.status, looping('a.gen'));
    await git(rig.folder, 'rm -q -f --cached a.gen');
    await rig.write('a.gen', 'B\n');
    assert.equal(rig.writesTo('a.gen'), 3);
  });

  it('are counted when git tracks them and they are written by a rename', async () => {
    await rig.write('a.gen', 'start');
    await git(rig.folder, 'add -f a.gen');
    for (const content of 'ABA')
      await rig.change('a.gen', (path) => (writeFileSync(`${path}.tmp`, content), renameSync(`${path}.tmp`, path)));
    assert.equal(rig.status, looping('a.gen'));
  });

  it('do not include the work in an ignored worktree', async () => {
    await git(rig.folder, 'worktree add -q .claude/worktrees/x');
    await rig.settle();
    await rig.flip('.claude/worktrees/x/sub/a.gen');
    await rig.assertCalm('.claude/worktrees/x/sub/a.ts');
    assert.deepEqual([rig.status, rig.events[0].file.inTree], [looping('a.ts (x)'), 'sub/a.ts']);
  });
});

describe('a file under build that git tracks', () => {
  beforeEach(async () => {
    await createRepository(rig.folder, {});
    await commit(rig.folder, { 'src/build/plan.ts': 'start', ...manyFiles(300, (i) => `dist/${i}.js`, String) });
    await rig.begin();
  });

  it('is weighed for a likely loop, and gives no other signal', async () => {
    await rig.write('src/build/plan.ts', ...'ABABAB');
    await rig.write('src/build/other.ts', ...'ABABAB');
    assert.deepEqual(rig.signalsOf('src/build/plan.ts'), ['likelyLoop', 'likelyLoop']);
    assert.equal(rig.status, looping('plan.ts'));
  });

  for (const count of [80, 300]) {
    it(`makes no burst with ${count} others`, async () => {
      writeFiles(
        rig.folder,
        manyFiles(
          count,
          (i) => `dist/${i}.js`,
          (i) => `built ${i}`,
        ),
      );
      await rig.assertCalm();
    });
  }

  it('is still left out by exclude', async () => {
    rig.set('exclude', ['plan.ts']);
    await rig.write('src/build/plan.ts', ...'ABABAB');
    await rig.assertCalm();
  });
});
