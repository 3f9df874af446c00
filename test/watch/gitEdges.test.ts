import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { platformOf } from '../../src/platform';
import { GitLock } from '../../src/watch/author/gitLock';
import { CALM } from '../support/observer';
import { createRepository, git, writeFiles } from '../support/files';
import { withBirths } from './git/all';
import { assertGitIsCalm, SWITCHES, tree } from './git/steps';
import { rig } from './rig';

describe('where stat gives the time of the last change for the birth time', () => {
  withBirths(({ ctimeMs }) => ctimeMs);

  it('a checkout is still git’s', async () => {
    await createRepository(rig.folder, tree(80, 'main'), tree(80, 'other'));
    await assertGitIsCalm(SWITCHES);
  });
});

describe('a repository that is deleted', () => {
  for (const name of ['.git', '\\\\?\\C:\\work\\.git']) {
    it(`is no longer watched once it has reported ${name}`, async () => {
      await createRepository(rig.folder, {});
      const lock = new GitLock(rig.path('.git'), { time: rig.time, platform: platformOf('win32') });
      lock.hear(name);
      assert.equal(lock.isDeaf, false);
      rmSync(rig.path('.git/HEAD'));
      lock.hear(name);
      assert.equal(lock.isDeaf, true);
    });
  }
});

describe('a git-ignored worktree that is removed', () => {
  for (const [how, remove] of Object.entries({
    'by git': () => git(rig.folder, 'worktree remove --force trees/x'),
    'with its .git first': async () => {
      rmSync(rig.path('trees/x/.git'));
      await rig.settle();
      // Under Wine the rig watches new folders itself, and a folder that is watched does not go.
      rig.pipeline.newFolders.handles.clear();
      rmSync(rig.path('trees'), { recursive: true });
    },
  })) {
    it(`${how} leaves its loop as a past one, whatever rules change later`, async () => {
      await createRepository(rig.folder, { '.gitignore': 'trees/\n', 'a.ts': '' });
      await git(rig.folder, 'worktree add -q trees/x');
      await rig.begin();
      await rig.write('trees/x/a.ts', ...'ABABA');
      await remove();
      await rig.settle();
      writeFiles(rig.folder, { '.gitignore': 'trees/\n*.log\n' });
      await rig.settle();
      rig.set('churnThreshold', 7);
      const { earlier } = rig.detector.reports.listing(rig.time.now());
      assert.deepEqual([rig.status, earlier.map(({ loop }) => loop.state)], [`${CALM} · 1 past loop`, ['deleted']]);
    });
  }
});

describe('a write that is on its way', () => {
  it('is dropped when its file becomes ignored', async () => {
    await rig.start({ isOpen: () => true });
    writeFiles(rig.folder, { 'a.ts': 'held, as a save may yet explain it' });
    await rig.hearAll();
    rig.set('exclude', ['a.ts']);
    await rig.settle();
    assert.deepEqual(rig.written, []);
  });
});
