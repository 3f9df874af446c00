import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { renameSync, statSync, writeFileSync } from 'node:fs';
import { commit, createRepository, git, writeFiles } from '../support/files';
import { looping } from '../support/observer';
import { until } from '../support/until';
import { tree } from './git';
import { rig } from './rig';

/** File times move in steps of up to 10 ms. A file that is made in the same step as git's lock passes for git's. */
const clockMovesOn = (path) => until(() => Date.now() > statSync(path).ctimeMs + 10);

describe('an agent that uses git still trips', () => {
  beforeEach(async () => {
    await createRepository(rig.folder, { 'a.ts': 'A\n' }, { 'a.ts': 'other\n' });
    await rig.begin();
  });
  const run = (command) => rig.change('a.ts', () => git(rig.folder, command));

  const WAYS_TO_WRITE = {
    'in place': writeFileSync,
    async 'by a rename'(path, content) {
      writeFileSync(`${path}.tmp`, content);
      renameSync(`${path}.tmp`, path);
      await clockMovesOn(path);
    },
  };

  for (const [way, write] of Object.entries(WAYS_TO_WRITE)) {
    for (const undo of ['restore a.ts', 'checkout -- a.ts', 'stash -q', 'reset -q --hard']) {
      it(`writing ${way}, and undoing with git ${undo}`, async () => {
        await rig.change('a.ts', (path) => write(path, 'B\n'));
        await run(undo);
        await rig.change('a.ts', (path) => write(path, 'B\n'));
        assert.deepEqual([rig.writesTo('a.ts'), rig.status], [2, looping('a.ts')]);
      });
    }

    it(`writing ${way}, under a lock that git has left behind`, async () => {
      writeFileSync(rig.path('.git/index.lock'), '');
      for (const content of ['B\n', 'C\n', 'B\n']) await rig.change('a.ts', (path) => write(path, content));
      assert.equal(rig.status, looping('a.ts'));
    });

    for (const command of ['add -A', 'reset -q', 'status']) {
      it(`writing ${way}, with git ${command} after each flip, just after a stash pop`, async () => {
        await rig.write('a.ts', 'stashed\n');
        await run('stash -q');
        await run('stash pop -q');
        for (const content of ['B\n', 'C\n', 'B\n'])
          await rig.change('a.ts', async (path) => (await write(path, content), await git(rig.folder, command)));
        assert.deepEqual([rig.writesTo('a.ts'), rig.signalsOf('a.ts')], [4, ['oscillation']]);
      });
    }
  }

  for (const command of ['add -A', 'reset -q']) {
    it(`renaming a temp file and running git ${command} in one command line`, async () => {
      for (const content of 'BCBCB') {
        writeFileSync(rig.path('a.ts.tmp'), '');
        await clockMovesOn(rig.path('a.ts.tmp'));
        const line = `echo ${content} > a.ts.tmp && mv a.ts.tmp a.ts && git ${command}`;
        await rig.change('a.ts', () => execSync(line, { cwd: rig.folder }));
      }
      assert.equal(rig.writesTo('a.ts'), 5);
    });
  }

  it('rewriting 400 files that a branch switch has just touched', async () => {
    await commit(rig.folder, tree(400, 'main'));
    await git(rig.folder, 'switch -q -c wide');
    await commit(rig.folder, tree(400, 'wide'));
    await rig.begin();
    await git(rig.folder, 'switch -q main');
    await rig.settle();
    writeFiles(rig.folder, tree(400, 'rewritten'));
    await rig.settle();
    const counts = rig.inputs.map(({ kind, count }) => (kind === 'write' ? 1 : kind === 'unread' ? count : 0));
    assert.equal(
      counts.reduce((a, b) => a + b),
      400,
    );
  });

  it('committing every flip at once', async () => {
    for (const content of ['B\n', 'C\n', 'B\n'])
      await rig.change('a.ts', () => commit(rig.folder, { 'a.ts': content }));
    assert.deepEqual(rig.signalsOf('a.ts'), ['oscillation']);
  });

  it('across a branch switch', async () => {
    await rig.write('a.ts', 'B\n', 'A\n');
    await run('switch -q other');
    await rig.write('a.ts', 'B\n');
    assert.deepEqual(rig.signalsOf('a.ts'), ['oscillation']);
  });
});
