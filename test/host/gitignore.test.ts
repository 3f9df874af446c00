import assert from 'node:assert/strict';
import { createRepository, git, writeFiles } from '../support/files';
import { until } from '../support/until';
import { CALM, host, looping } from './host';

describe('git-ignored files', () => {
  beforeEach(async () => {
    await createRepository(host.folder, { '.gitignore': '*.gen\n.claude/\n', 'sub/.gitignore': '!kept.gen\n' });
    await host.begin();
  });

  it('are not counted, unless a deeper rule takes them back', async () => {
    await host.flip('sub/a.gen');
    assert.deepEqual(host.whyNot('sub/a.gen'), ['ignored by *.gen in .gitignore']);
    await host.assertCalm('sub/kept.gen');
  });

  it('are counted with respectGitignore off', async () => {
    await host.set('respectGitignore', false);
    await host.flip('a.gen');
    assert.equal(host.status, looping('a.gen'));
  });

  it('follow the rules as they change', async () => {
    await host.write('a.gen', 'A');
    writeFiles(host.folder, { '.gitignore': '', '.git/info/exclude': 'b.ts\n' });
    await host.flip('b.ts');
    await host.assertCalm('a.gen');
  });

  it('lose their alarm when the rule is added', async () => {
    await host.write('a.ts', ...'ABABA');
    assert.equal(host.status, looping('a.ts'));
    writeFiles(host.folder, { '.gitignore': 'a.ts\n' });
    await until(() => host.status === CALM);
  });

  it('do not include the work in an ignored worktree', async () => {
    await git(host.folder, 'worktree add -q .claude/worktrees/x');
    await host.settle();
    await host.flip('.claude/worktrees/x/sub/a.gen');
    await host.assertCalm('.claude/worktrees/x/sub/a.ts');
    assert.deepEqual([host.status, host.events[0].file.inTree], [looping('a.ts (x)'), 'sub/a.ts']);
  });
});
