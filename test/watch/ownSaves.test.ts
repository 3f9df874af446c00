import assert from 'node:assert/strict';
import { utimesSync, writeFileSync } from 'node:fs';
import { steadyClock } from '../../src/clock';
import { flips, guesses, range, SECOND, source } from '../support/core';
import { busy, looping } from '../support/observer';
import { until } from '../support/until';
import { rig } from './rig';

describe('beside the user’s own saves', () => {
  let skippedMs, saves;
  beforeEach(async () => {
    [skippedMs, saves] = [0, 0];
    // The time of day stays true, as the files are stamped with it.
    const { now, wall } = steadyClock();
    await rig.start({ clock: { wall, now: () => now() + skippedMs }, delayMs: 30 });
  });

  /** The user keeps changing one line, which is no new work by any other rule. */
  async function save(afterMs) {
    skippedMs += afterMs;
    await rig.change('mine.ts', (path) => {
      writeFileSync(path, source({ 7: `typed(${saves++});` }));
      rig.pipeline.saved(rig.paths.locate(path), { by: 'user' });
    });
  }

  for (const [what, lagMs] of Object.entries({ 'a watcher’s output': 0, 'a build by hand': 10 * SECOND })) {
    for (const [how, versions] of Object.entries({ changes: guesses(9).reverse(), flips: flips(9) })) {
      it(`${what} that ${how} after each save is only busy`, async () => {
        for (const version of versions) {
          await save(15 * SECOND);
          skippedMs += lagMs;
          await rig.write('bundle.js', version);
        }
        assert.deepEqual([...rig.statuses].slice(1), [busy('bundle.js')]);
      });
    }
  }

  for (const [how, versions] of Object.entries({
    guesses: guesses(7),
    flips: flips(5),
    rewrites: Array(5).fill(source()),
  })) {
    it(`an agent that ${how} while the user types elsewhere under auto-save is a likely loop`, async () => {
      for (const [i, version] of versions.entries()) {
        for (const afterMs of range(i === 3 ? 1 : 3).fill(2 * SECOND)) await save(afterMs);
        // The same content is another write only if its file time is a second later.
        await rig.change(
          'app.ts',
          (path) => (writeFileSync(path, version), utimesSync(path, i, Date.now() / 1000 + 2 * i)),
        );
      }
      assert.deepEqual([rig.status, rig.signalsOf('app.ts').at(-1).includes('likelyLoop')], [looping('app.ts'), true]);
    });
  }
});

describe('a clean document that is saved just after an agent’s save, as Copilot does', () => {
  it('is no write, even if its event comes before the news of that save', async () => {
    await rig.start({ isOpen: () => true });
    rig.set('saveGraceMs', 60_000);
    const path = rig.path('a.ts');
    writeFileSync(path, 'edited');
    rig.pipeline.saved(rig.paths.locate(path), { by: 'editorAgent' });
    await until(() => rig.writesTo('a.ts') === 1);
    await rig.hearAll();
    rig.pipeline.clear();
    utimesSync(path, 0, Date.now() / 1000 + 2);
    await rig.hearAll();
    await until(() => rig.pipeline.queue.files.length === 0);
    await rig.change('a.ts', () => rig.pipeline.saved(rig.paths.locate(path), { by: 'nobody' }));
    assert.equal(rig.writesTo('a.ts'), 1);
  });
});

describe('an edit that Copilot makes again each time its file has gone back', () => {
  async function rounds(wayBack) {
    await rig.start();
    const save = (content, how) =>
      rig.change('a.ts', (path) => {
        writeFileSync(path, content);
        rig.pipeline.saved(rig.paths.locate(path), { isByChat: true, ...how });
      });
    for (let i = 0; i < 5; i++) {
      await save(source({ 7: 'fix();' }), { by: 'editorAgent' });
      await save(source(), wayBack);
    }
    return [rig.writesTo('a.ts'), rig.signalsOf('a.ts').some((signals) => signals.includes('likelyLoop'))];
  }

  it('is no loop if the user took it back', async () => {
    assert.deepEqual(await rounds({ by: 'user', takesBack: true }), [5, false]);
  });

  it('is a loop if going back may have been the other half of a flip', async () => {
    assert.deepEqual(await rounds({ by: 'user' }), [5, true]);
  });
});
