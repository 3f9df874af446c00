import assert from 'node:assert/strict';
import { renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { platformOf } from '../../src/platform';
import { GitLock } from '../../src/watch/author/gitLock';
import { CALM } from '../support/observer';
import { createRepository, git, writeFiles } from '../support/files';
import { until } from '../support/until';
import { assertGitIsCalm, SWITCHES, tree } from './git/steps';
import { asOnNtfs, withBirths } from './births';
import { rig } from './rig';

describe('where stat gives the time of the last change for the birth time', () => {
  it('a checkout is still git’s', async () => {
    await rig.start({ birthOf: ({ ctimeMs }) => ctimeMs });
    await createRepository(rig.folder, tree(80, 'main'), tree(80, 'other'));
    await assertGitIsCalm(SWITCHES);
  });
});

describe('a lock that is caught being filled, when its time has moved but it is still empty', () => {
  let lock, filledAt;

  /** Shows the lock as git would leave it at one instant, which no real command can be stopped at. */
  function show(content, at) {
    writeFileSync(rig.path('.git/index.lock'), content);
    utimesSync(rig.path('.git/index.lock'), new Date(at), new Date(at));
    lock.hear('index.lock');
  }

  beforeEach(async () => {
    await createRepository(rig.folder, { 'a.ts': '' });
    lock = new GitLock(rig.path('.git'), { time: rig.time, platform: platformOf('linux') });
    filledAt = Math.ceil(Date.now() / 1000) * 1000 + 10_000;
  });
  afterEach(() => lock.dispose());

  it('has been held all along', () => {
    show('', filledAt - 10_000);
    show('', filledAt);
    assert.ok(lock.periods.some(({ from, to }) => from <= filledAt - 10_000 && to >= filledAt));
  });

  it('was taken at an unknown time, if that is the first sight of it', () => {
    show('', filledAt);
    show('filled', filledAt);
    assert.deepEqual(lock.periods.at(-1), { from: filledAt, to: filledAt, unseenStart: 'brief' });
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

describe('on a disk with no birth times', () => {
  it('an old file that is written in the very tick in which git takes its lock is not git’s', async () => {
    await rig.start({ birthOf: asOnNtfs() });
    await createRepository(rig.folder, { 'src/a.ts': 'A' });
    await rig.begin();
    const [path, lock] = [rig.path('src/a.ts'), rig.path('.git/index.lock')];
    writeFileSync(lock, '');
    const { mtimeMs } = statSync(lock);
    const { repository } = rig.pipeline.places.settle(rig.paths.locate(path));
    withBirths(rig.birthOf, () => rig.pipeline.git.lockOf(repository).hear('index.lock'));
    const isByGit = (folderAgeMs) => {
      utimesSync(rig.path('src'), 0, (mtimeMs - folderAgeMs) / 1000);
      return withBirths(rig.birthOf, () => rig.pipeline.git.replaced(path, { mtimeMs, ctimeMs: mtimeMs }, repository));
    };
    // A new file in that tick may be git's, which is not known until the lock is filled.
    assert.deepEqual([isByGit(60_000), isByGit(0)], [false, undefined]);
  });
});

describe('on Windows, where a watched folder keeps those around it from being renamed', () => {
  it('a clone within the workspace is watched only while it is written in, and git is still known there', async () => {
    await rig.start({ system: 'win32', delayMs: 40 });
    await createRepository(rig.folder, {});
    await createRepository(rig.path('clone'), tree(3, 'main'), tree(3, 'other'));
    await rig.begin();
    await rig.write('top.ts', 'A');
    const watched = () => [...rig.pipeline.git.locks].flatMap(([gitDir, { watcher }]) => (watcher ? gitDir : []));
    await until(watched, (folders) => folders.join() === rig.path('.git'));
    renameSync(rig.path('clone'), rig.path('renamed'));
    await rig.begin();
    await assertGitIsCalm(SWITCHES, { cwd: rig.path('renamed') });
  });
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
      assert.deepEqual(
        [rig.status, earlier.map(({ alarm }) => alarm.ending)],
        [`${CALM} · 1 past loop`, ['treeRemoved']],
      );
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
