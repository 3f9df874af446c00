import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { MAX_HANDLES } from '../../src/watch/events/newFolders';
import { manyFiles, writeFiles } from '../support/files';
import { linux, need } from '../support/needs';
import { until } from '../support/until';
import { rig } from './rig';

describe('folders made by mkdir -p', () => {
  before(function () {
    need(this, linux);
  });

  it('are watched, with the file that is written at once', async () => {
    // VS Code loses such a tree most of the time, not always.
    for (let i = 0; i < 8; i++) {
      const file = `tree-${i}/a/b/c/loop.ts`;
      await rig.change(file, () => writeFiles(rig.folder, { [file]: 'A' }));
      await rig.write(file, 'B', 'A');
      assert.deepEqual([rig.writesTo(file), rig.signalsOf(file)], [3, ['oscillation']]);
    }
  });

  it('are watched when they go and come back', async () => {
    // Each has its own text, or it would be the last one under a new name.
    for (let i = 0; i < 4; i++) {
      fs.rmSync(rig.path('a/b'), { recursive: true, force: true });
      await rig.change(`a/b/c/d/${i}.ts`, () => writeFiles(rig.folder, { [`a/b/c/d/${i}.ts`]: `A${i}` }));
      await rig.write(`a/b/c/d/${i}.ts`, `B${i}`, `A${i}`);
      assert.deepEqual(rig.signalsOf(`a/b/c/d/${i}.ts`), ['oscillation']);
    }
  });

  it('stay watched through a git-ignored build', async () => {
    const files = manyFiles(4, (i) => `tree-${i}/a/b/c/loop.ts`, String);
    writeFiles(rig.folder, { '.gitignore': 'target/', ...files });
    await rig.settle();
    for (let i = 0; i < 2 * MAX_HANDLES; i++) fs.mkdirSync(rig.path(`target/${i}`), { recursive: true });
    await rig.settle();
    for (const file of Object.keys(files)) {
      await rig.flip(file);
      assert.deepEqual(rig.signalsOf(file), ['oscillation']);
    }
  });

  it('take a bounded number of handles, which close when the folders go', async () => {
    const covered = () =>
      [...rig.pipeline.newFolders.handles.keys()].filter((path) => path.startsWith(rig.path('many')));
    for (let i = 0; i < 2 * MAX_HANDLES; i++) fs.mkdirSync(rig.path(`many/${i % 8}/${i}/deep`), { recursive: true });
    await rig.settle();
    assert.ok(covered().length > 0);
    assert.ok(covered().length <= MAX_HANDLES);
    fs.rmSync(rig.path('many'), { recursive: true });
    await until(covered, (paths) => paths.length === 0);
  });

  it('do not count the old files of a folder that is moved', async () => {
    writeFiles(
      rig.folder,
      manyFiles(70, (i) => `old/${i}.ts`, String),
    );
    await rig.begin();
    fs.renameSync(rig.path('old'), rig.path('new'));
    await rig.assertCalm('new/canary.txt');
  });
});
