import assert from 'node:assert/strict';
import { join } from 'node:path';
import { CACHE } from '../editor/tools';
import { range, source } from '../support/core';
import { git, writeFiles } from '../support/files';
import { until } from '../support/until';
import { CALM, useEditor } from '../ui/editor';
import { CLIS } from './clis.mjs';
import { runAgent } from './drive';

const [A, B] = ['const value3 = compute(3);', 'const value3 = 0;'];
const flipped = (i) => (i % 2 ? { from: B, to: A } : { from: A, to: B });
const flips = (count) => (file) => range(count).map((i) => ({ file, ...flipped(i) }));

const failingFlips = (count) => (file) =>
  flips(count)(file).map(({ to }, i) => ({ shell: `sed -i '3c ${to}' ${file}; exit ${i + 1}` }));

const CAN_BE_STOPPED = ['Claude Code', 'Gemini CLI', 'opencode', 'opencode 2'];

/** A flip is a likely loop at its fifth write, or at its fourth if the version before the first is known. */
const LIKELY_AT = { closed: 5, open: 4 };

describe('a real agent', () => {
  const editor = useEditor({ prepare: async ({ workspace }) => void (await git(workspace, 'init -q')) });
  let files = 0;
  const connected = new Set();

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
      const stopping = { ...settings, 'thrashWatch.stopAgents': true };
      const { connectsAs = name } = CLIS[name];
      const connect = async () => {
        if (connected.has(connectsAs)) return;
        await editor.pickAgent(connectsAs, 'Connect');
        await editor.toast(`${connectsAs} is connected`).waitFor();
        connected.add(connectsAs);
      };

      it('is seen to loop while it is told nothing', async () => {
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

      it('is told once of a loop of shell commands that fail', async () => {
        await connect();
        assert.deepEqual((await run(name, failingFlips(12), { settings: stopping })).toldAfter, [LIKELY_AT.closed]);
      });

      it('hears nothing of its honest work, nor of another’s loop beside it', async () => {
        await connect();
        const edit = (file, n) => ({ file, from: `const value${n} = compute(${n});`, to: `work(${n});` });
        const steps = (file) => range(6).flatMap((i) => [edit(file, 10 + 6 * i), { shell: 'sleep 0.5; ls' }]);
        let flipped = 0;
        const other = setInterval(() => writeFiles(editor.folder, { 'other.js': `x = ${flipped++ % 2};\n` }), 400);
        const { toldAfter, counted } = await run(name, steps, { settings: stopping }).finally(() =>
          clearInterval(other),
        );
        assert.deepEqual([toldAfter, counted()], [[], 6]);
        assert.match(editor.newEvents().join(), /likely loop: other\.js/);
      });

      const canStop = CAN_BE_STOPPED.includes(name);
      it(`${canStop ? 'is stopped' : 'is not harmed'} by stopAgents`, async () => {
        await connect();
        const { toldAfter, writes } = await run(name, flips(14), { settings: stopping });
        const isRecorded = editor.newEvents().some((line) => line.includes(`${connectsAs} was stopped`));
        assert.deepEqual([toldAfter, writes, isRecorded], [[5, 8], canStop ? 11 : 14, canStop]);
      });
    });
  }
});
