import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { range, source } from '../support/core';
import { until } from '../support/until';
import { toldAfter } from './model.mjs';
import { offeredIn, TOOLS } from './tools.mjs';

/** The seventh guess makes a likely loop, at any pace. */
const GUESSES = range(7).map((i) => `const value3 = ${i + 1}00;`);

const script = (line) => source({ 3: line }, 60);

/** Laid out as Claude Code writes it. */
function notebook(line) {
  const cells = [{ cell_type: 'code', id: 'only', metadata: {}, source: line, execution_count: null, outputs: [] }];
  return JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }, null, 1);
}

let files = 0;

/**
 * One case for each tool that writes a file. The test guesses at a line, and the agent adds the guess that makes a likely
 * loop. It is told in these words only if that write is known as its own.
 */
export function testEachTool(name, editor, connect, play) {
  const { writers, others, readsFirst } = TOOLS[name];
  for (const { tool, way, model, call, isForNotebooks, isForNewFiles } of writers) {
    it(`has its write with ${way ? `${tool} ${way}` : tool} counted, and known as its own`, async () => {
      await connect();
      await editor.set({ 'thrashWatch.tellAgents': true });
      const file = `tool${++files}.${isForNotebooks ? 'ipynb' : 'js'}`;
      const path = join(editor.folder, file);
      const versions = GUESSES.map(isForNotebooks ? notebook : script);
      const content = versions.pop();
      await editor.write(file, ...versions);
      if (isForNewFiles) rmSync(path);

      const edit = { file: path, from: GUESSES.at(-2), to: GUESSES.at(-1), content };
      const steps = [...(readsFirst ? [{ read: file }] : []), call ? { call: call(edit) } : edit];
      const played = await play(name, steps, model);

      const offered = offeredIn(played);
      const unknown = offered.filter((each) => !others.includes(each) && !writers.some(({ tool }) => tool === each));
      assert.deepEqual(unknown, [], `${name} offers ${unknown.join(', ')}, which tools.mjs must list.`);
      assert.ok(offered.includes(tool), `${name} no longer offers ${tool}.`);
      assert.equal(readFileSync(path, 'utf8'), content);
      await until(
        () => editor.log().split(`] counted: ${file}`).length - 1,
        (count) => count >= GUESSES.length,
      );
      assert.deepEqual(toldAfter(played), [steps.length - 1]);
      assert.match(JSON.stringify(played.requests.at(-1).body), /watches the files that you write/);
    });
  }
}
