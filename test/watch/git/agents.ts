import assert from 'node:assert/strict';
import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { range } from '../../support/core';
import { commit, createRepository, git } from '../../support/files';
import { busy, CALM, looping } from '../../support/observer';
import { until } from '../../support/until';
import { addHook, tree } from './steps';
import { rig } from '../rig';

/** An agent takes a moment to start a command after its edit. File times are coarse, so this leaves room to spare. */
const aMoment = () => sleep(2 * rig.time.quickGitMs);

const WAYS_TO_WRITE = {
  'in place': writeFileSync,
  'by a rename'(path, content) {
    writeFileSync(`${path}.tmp`, content);
    renameSync(`${path}.tmp`, path);
  },
};

export function agentsCases() {
  describe('an agent that uses git still trips', () => {
    beforeEach(async () => {
      await createRepository(rig.folder, { 'a.ts': 'A\n' }, { 'a.ts': 'other\n' });
      await rig.begin();
    });
    const run = (command) => rig.change('a.ts', () => git(rig.folder, command));

    const isLikelyLoop = (on) => on.signalsOf('a.ts').some((signals) => signals.includes('likelyLoop'));

    for (const [way, write] of Object.entries(WAYS_TO_WRITE)) {
      const flip = async (versions, afterEach) => {
        for (const version of versions)
          await rig.change('a.ts', (path) => (write(path, `${version}\n`), afterEach?.()));
      };

      it(`writing ${way}, and undoing with git`, async () => {
        for (const undo of ['restore a.ts', 'stash -q', 'reset -q --hard']) {
          await flip('B');
          await run(undo);
        }
        await flip('B');
        rig.expect((on) => [on.writesTo('a.ts'), on.status], [4, looping('a.ts')]);
      });

      for (const command of ['add -A', 'commit -q -a -m flip', 'status']) {
        it(`writing ${way}, with git ${command} a moment after each flip`, async () => {
          await flip('BABAB', async () => (await aMoment(), git(rig.folder, command)));
          rig.expect((on) => [on.writesTo('a.ts'), isLikelyLoop(on)], [5, true]);
        });
      }

      it(`writing ${way}, while a commit waits for its hook`, async () => {
        await addHook('pre-commit', 'touch .git/began; until [ -e .git/go-on ]; do sleep 0.05; done');
        await flip('B');
        const committing = git(rig.folder, 'commit -q -a -m slow');
        await until(() => existsSync(rig.path('.git/began')));
        await aMoment();
        await flip('CBCB').finally(() => writeFileSync(rig.path('.git/go-on'), ''));
        await committing;
        rig.expect((on) => [on.writesTo('a.ts'), isLikelyLoop(on)], [5, true]);
      });

      it(`but not for resolving nine conflicts at one line in a rebase, writing ${way}`, async () => {
        await git(rig.folder, 'switch -q -c topic');
        for (const i of range(9)) await commit(rig.folder, { 'a.ts': `topic ${i}\n` });
        await git(rig.folder, 'switch -q main');
        await commit(rig.folder, { 'a.ts': 'upstream\n' });
        await git(rig.folder, 'switch -q topic');
        await rig.begin();
        for (const i of range(9)) {
          const command = i === 0 ? 'rebase main' : '-c core.editor=true rebase --continue';
          await assert.rejects(git(rig.folder, command), ({ stdout }) => /CONFLICT/.test(stdout));
          await rig.settle();
          await flip([i % 3 === 2 ? `upstream, topic ${i}` : 'upstream']);
          await aMoment();
          await git(rig.folder, 'add a.ts');
        }
        rig.expect((on) => [on.writesTo('a.ts'), [...new Set(on.signalsOf('a.ts'))]], [9, ['churn']]);
        rig.expect((on) => [...on.statuses], [CALM, busy('a.ts')]);
      });

      it(`writing ${way}, beside a lock that a crash has left`, async () => {
        writeFileSync(rig.path('.git/index.lock'), '');
        // Each is held for a while, in case the lock is a live one. So they are heard one by one, and waited for together.
        for (const version of 'BCBCB') {
          write(rig.path('a.ts'), version);
          await rig.hearAll();
          await until(() => rig.pipeline.flood.files.length + rig.pipeline.queue.files.length === 0);
        }
        await rig.settle();
        rig.expect((on) => [on.writesTo('a.ts'), isLikelyLoop(on)], [5, true]);
      });
    }

    it('writing in place, and running git at once', async () => {
      // Where there are no birth times, the folder's own time shows that the file is no new one.
      await commit(rig.folder, { 'src/b.ts': 'A' });
      await rig.begin();
      await sleep(rig.time.delayMs);
      for (const content of 'BCB') await rig.change('src/b.ts', () => commit(rig.folder, { 'src/b.ts': content }));
      rig.expect((on) => on.signalsOf('src/b.ts'), ['oscillation']);
    });

    it('rewriting 400 files that a branch switch has just touched', async () => {
      await commit(rig.folder, tree(400, 'main'));
      await git(rig.folder, 'switch -q -c wide');
      await commit(rig.folder, tree(400, 'wide'));
      await rig.begin();
      await git(rig.folder, 'switch -q main');
      await rig.settle();
      const heard = await rig.writeAll(tree(400, 'rewritten'));
      const countOf = ({ kind, count }) => (kind === 'write' ? 1 : kind === 'unread' ? count : 0);
      rig.expect((on) => on.inputs.reduce((total, input) => total + countOf(input), 0), heard);
    });

    it('across a branch switch', async () => {
      await rig.write('a.ts', 'B\n', 'A\n');
      await run('switch -q other');
      await rig.write('a.ts', 'B\n');
      rig.expect((on) => on.signalsOf('a.ts'), ['oscillation']);
    });
  });
}
