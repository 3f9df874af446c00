import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE } from '../editor/tools';
import { range, source } from '../support/core';
import { git, writeFiles } from '../support/files';
import { until } from '../support/until';
import { CALM, useEditor } from '../ui/editor';
import { CLIS } from './clis.mjs';
import { runAgent } from './drive';
import { testEachTool } from './eachTool';
import { toldAfter } from './model.mjs';
import { flips, honestEdit } from './steps';

const failingFlips = (count) => (file) =>
  flips(count)(file).map(({ to }, i) => ({ shell: `sed -i '3c ${to}' ${file}; exit ${i + 1}` }));

const CAN_BE_STOPPED = ['Claude Code', 'Gemini CLI', 'opencode', 'opencode 2'];

/** A flip is a likely loop at its fifth write, or at its fourth if the version before the first is known. */
const LIKELY_AT = { closed: 5, open: 4 };

describe('a real agent', () => {
  const editor = useEditor({ prepare: async ({ workspace }) => void (await git(workspace, 'init -q')) });
  let files = 0;
  const connected = new Set();

  async function play(name, steps, model, args) {
    const places = { installed: join(CACHE, 'agents'), cwd: editor.folder, home: editor.profile.userHome };
    const played = await runAgent(name, { ...places, steps, model, args });
    assert.ok(played.served > 0 && !played.timedOut, played.stdout + played.stderr);
    return played;
  }

  /** Has the agent read a new file and take the steps. Returns after which of its writes the model heard a note. */
  async function run(name, stepsFor, { isOpen, settings } = {}) {
    const file = `app${++files}.js`;
    await editor.set(settings);
    await editor.write(file, source({}, 60));
    if (isOpen) await editor.openFile(file);
    await editor.command('ThrashWatch: Reset History and Mutes');
    await editor.untilStatus(CALM);
    const played = await play(name, [{ read: file }, ...stepsFor(file)]);
    const { served, subagent, isDone } = played;
    const counted = () => editor.log().split(`] counted: ${file}`).length - 1;
    return { file, toldAfter: toldAfter(played), writes: served - 1, subagent, isDone, counted: () => counted() - 1 };
  }

  for (const name of Object.keys(CLIS)) {
    describe(name, () => {
      const settings = { 'thrashWatch.tellAgents': true };
      const stopping = { ...settings, 'thrashWatch.stopAgents': true };
      const { connectsAs = name } = CLIS[name];
      const connect = async () => {
        if (connected.has(connectsAs)) return;
        await editor.pickAgent(connectsAs, 'Connect');
        await editor.toast(/ (is|are) connected/).waitFor();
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

      testEachTool(name, editor, connect, play);

      it('is told once of a loop of shell commands that fail', async () => {
        await connect();
        assert.deepEqual((await run(name, failingFlips(12), { settings: stopping })).toldAfter, [LIKELY_AT.closed]);
      });

      it('hears nothing of its honest work, nor of another’s loop beside it', async () => {
        await connect();
        const steps = (file) => range(6).flatMap((i) => [honestEdit(file, i), { shell: 'sleep 0.5; ls' }]);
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

      if (canStop) {
        it('stays stopped when its turn has a second edit, and a slow command before a third', async () => {
          await connect();
          const [second, third] = [0, 1].map((i) => `${name.replace(' ', '')}${i}.js`);
          for (const file of [second, third]) await editor.write(file, source({}, 60));
          const rest = [honestEdit(second, 0), { shell: 'sleep 7' }, honestEdit(third, 0)];
          const steps = (file) => [
            { read: second },
            { read: third },
            ...flips(14)(file).map((edit, i) => (i === 10 ? [edit, ...rest] : edit)),
          ];
          const { file, isDone } = await run(name, steps, { settings: stopping });
          await editor.write('later.txt', name);
          assert.deepEqual([isDone, await editor.statusText()], [false, `agent stopped: ${file}`]);
        });
      }

      if (!CLIS[name].subagent) return;
      const stopsSubagent = name !== 'Gemini CLI';
      it(`has its subagent ${stopsSubagent ? 'stopped' : 'only told'}, and goes on itself`, async () => {
        await connect();
        const steps = (file) => [{ subagent: [{ read: file }, ...flips(14)(file)] }, { shell: 'ls' }];
        const { subagent, ...parent } = await run(name, steps, { settings: stopping });
        const stops = editor.newEvents().filter((line) => line.includes('was stopped'));
        assert.deepEqual([parent.toldAfter, parent.isDone], [[], true]);
        assert.deepEqual(
          [toldAfter(subagent), subagent.served - 1, stops],
          [
            [5, 8],
            stopsSubagent ? 11 : 14,
            stopsSubagent ? [`[info] hook: a subagent of ${connectsAs} was stopped.`] : [],
          ],
        );
      });

      if (name !== 'Claude Code') return;
      it('stays stopped after a command in one batch with its edit', async () => {
        const steps = (file) => flips(14)(file).map((edit) => [edit, { shell: `cat ${file}` }]);
        const { file, writes } = await run(name, steps, { settings: stopping });
        assert.deepEqual([writes, await editor.statusText()], [11, `agent stopped: ${file}`]);
      });

      it('is no longer shown as stopped once the user’s next prompt has led to an edit', async () => {
        await connect();
        const { file } = await run(name, flips(14), { settings: stopping });
        await editor.untilStatus(`agent stopped: ${file}`);
        await play(name, [{ read: file }, honestEdit(file, 0)], undefined, ['--continue']);
        await editor.untilStatus(`${CALM} · 1 past loop`);
      });

      it('stays stopped after its own hook has formatted the edit', async () => {
        const hooks = [{ type: 'command', command: `sleep 0.7; sed -i 's/;  $/;/' app${files + 1}.js` }];
        writeFiles(editor.folder, {
          '.claude/settings.json': JSON.stringify({ hooks: { PostToolUse: [{ matcher: 'Edit', hooks }] } }),
        });
        const untidy = (file) => flips(16)(file).flatMap((edit) => [{ ...edit, to: `${edit.to}  ` }, { read: file }]);
        const { file, isDone } = await run(name, untidy, { settings: stopping }).finally(() =>
          rmSync(join(editor.folder, '.claude'), { recursive: true }),
        );
        assert.equal(isDone, false);
        // This write is heard after the formatter's.
        await editor.write('later.txt', 'x');
        assert.equal(await editor.statusText(), `agent stopped: ${file}`);
        assert.doesNotMatch(await (await editor.tooltip()).innerText(), /more edit/);
      });
    });
  }
});
