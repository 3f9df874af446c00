import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { steadyClock } from '../../src/clock';
import { brief } from '../../src/text/forAgent/brief';
import { biome, ROOT } from '../editor/tools';
import { range, SECOND } from '../support/core';
import { runProgram } from '../support/program';
import { rig } from './rig';

const run = (program, ...args) => execFileSync(program, args, { cwd: rig.folder });

const file = 'a.js';
const part = (n) => `function part${n}(a,b){return call('${n}',a,b)}\n`;

const FORMATTERS = {
  prettier: () => run(process.execPath, join(ROOT, 'node_modules', 'prettier', 'bin', 'prettier.cjs'), '--write', file),
  Biome: () => runProgram(biome(), ['format', '--write', file], rig.folder),
};

for (const [name, format] of Object.entries(FORMATTERS)) {
  describe(`${name}, run on each write`, () => {
    // The test sets the pace: the agent thinks for a while, and the formatter answers in half a second.
    let nowMs;
    beforeEach(async () => {
      nowMs = 0;
      await rig.start({ clock: { wall: steadyClock().wall, now: () => nowMs } });
    });
    async function editAndFormat(edit) {
      nowMs += 20 * SECOND;
      await rig.change(file, edit);
      nowMs += SECOND / 2;
      await rig.change(file, format);
    }
    /** As when the formatter is faster than the file event. */
    async function editUnread(edit) {
      nowMs += 20 * SECOND;
      // The same content is another write only if its file time is a second later.
      await sleep(SECOND);
      await rig.change(file, (path) => rig.unheard(async () => (edit(path), await format())));
    }
    const briefNow = () => brief(rig.detector.reports.briefs(nowMs)[0], nowMs);

    it('makes no loop of honest work', async () => {
      for (const n of range(8)) await editAndFormat((path) => writeFileSync(path, part(n), { flag: 'a' }));
      assert.deepEqual(
        rig.events.filter(({ mayBeLoop }) => mayBeLoop),
        [],
      );
      assert.equal(rig.writesTo(file), 16);
    });

    it('is named in a fight, in which its writes are not the agent’s', async () => {
      for (const n of Array(6).fill(0)) await editAndFormat((path) => writeFileSync(path, part(n)));
      assert.match(
        briefNow(),
        /changed at least 5 times[^]*Each edit .*was undone within a second, probably by a formatter/,
      );
    });

    it('is named in a fight, though some of its undoings are too quick to read', async () => {
      for (const isRead of [true, true, false, true, false, false, true, true])
        await (isRead ? editAndFormat : editUnread)((path) => writeFileSync(path, part(0)));
      assert.match(briefNow(), /written 8 times[^]*Each edit .*was undone within a second, probably by a formatter/);
      assert.doesNotMatch(briefNow(), /back and forth/);
    });

    it('is named as one of two causes when only its own write can be read', async () => {
      for (const n of Array(4).fill(0)) await editUnread((path) => writeFileSync(path, part(n)));
      assert.match(briefNow(), /Either you are writing what the file already holds, or a formatter/);
    });
  });
}
