import assert from 'node:assert/strict';
import { join } from 'node:path';
import { CAN_BE_STOPPED } from '../../src/agents/protocol';
import { CACHE } from '../editor/tools';
import { range, source } from '../support/core';
import { git } from '../support/files';
import { until } from '../support/until';
import { CALM, useEditor } from '../ui/editor';
import { CLIS } from './clis.mjs';
import { runAgent } from './drive';

const [A, B] = ['const value3 = compute(3);', 'const value3 = 0;'];
const flipped = (i) => (i % 2 ? { from: B, to: A } : { from: A, to: B });
const flips = (count) => (file) => range(count).map((i) => ({ file, ...flipped(i) }));

/** A flip is a likely loop at its fifth write, or at its fourth if the version before the first is known. */
const LIKELY_AT = { closed: 5, open: 4 };

describe('a real agent', () => {
  const editor = useEditor({ prepare: async ({ workspace }) => void (await git(workspace, 'init -q')) });
  let files = 0;

  /** Has the agent read a new file and take the steps. Returns after which of its writes the model heard a note. */
  async function run(name, stepsFor, { isOpen, settings } = {}) {
    const file = `app${++files}.js`;
    await editor.set(settings);
    await editor.write(file, source({}, 60));
    if (isOpen) await editor.openFile(file);
    await editor.command('ThrashWatch: Reset History and Mutes');
    await editor.untilStatus(CALM);
    const steps = [{ read: file }, ...stepsFor(file)];
    const options = { installed: join(CACHE, 'agents'), cwd: editor.folder, home: editor.profile.userHome, steps };
    const { requests, served, timedOut, stdout, stderr } = await runAgent(name, options);
    assert.ok(served > 0 && !timedOut, stdout + stderr);
    const notes = requests
      .filter(({ step }) => step !== undefined)
      .map(({ step, body }) => ({
        step,
        count: JSON.stringify(body).split(/ThrashWatch,? (?:which|sees|has)/).length - 1,
      }));
    const toldAfter = notes.filter(({ count }, i) => count > (notes[i - 1]?.count ?? 0)).map(({ step }) => step - 1);
    const counted = () => editor.log().split(`] counted: ${file}`).length - 1;
    return { file, toldAfter, writes: served - 1, counted: () => counted() - 1 };
  }

  for (const name of Object.keys(CLIS)) {
    describe(name, () => {
      const settings = { 'thrashWatch.tellAgents': true };
      let isConnected = false;
      const connect = async () => {
        if (isConnected) return;
        await editor.pickAgent(name, 'Connect');
        isConnected = await editor
          .toast(`${name} is connected`)
          .waitFor()
          .then(() => true);
      };

      it('is seen to loop with no hook', async () => {
        const { file, toldAfter } = await run(name, flips(6));
        await editor.toast(`Likely loop in ${file}`).waitFor();
        assert.deepEqual(toldAfter, []);
      });

      for (const [state, at] of Object.entries(LIKELY_AT)) {
        it(`is told in its very next request, when the file is ${state}`, async () => {
          await connect();
          const { toldAfter, writes, counted } = await run(name, flips(12), { isOpen: state === 'open', settings });
          assert.deepEqual([toldAfter, writes], [[at, at + 3], 12]);
          assert.equal(await until(counted, (count) => count >= 12), 12);
        });
      }

      it('is told of a loop of shell commands that fail', async () => {
        await connect();
        const steps = (file) => flips(6)(file).map(({ to }) => ({ shell: `sed -i '3c ${to}' ${file}; exit 1` }));
        assert.deepEqual((await run(name, steps, { settings })).toldAfter, [LIKELY_AT.closed]);
      });

      it('hears nothing of honest work', async () => {
        await connect();
        const edit = (file, n) => ({ file, from: `const value${n} = compute(${n});`, to: `work(${n});` });
        const steps = (file) => [...range(8).map((i) => edit(file, 10 + 6 * i)), { shell: 'ls' }];
        const { toldAfter, counted } = await run(name, steps, { settings });
        assert.deepEqual([toldAfter, counted()], [[], 8]);
      });

      it(CAN_BE_STOPPED[name] ? 'is stopped with stopAgents' : 'cannot be stopped, and is not harmed', async () => {
        await connect();
        const { toldAfter, writes } = await run(name, flips(14), {
          settings: { ...settings, 'thrashWatch.stopAgents': true },
        });
        assert.deepEqual([toldAfter, writes], [[5, 8], CAN_BE_STOPPED[name] ? 11 : 14]);
      });
    });
  }
});
