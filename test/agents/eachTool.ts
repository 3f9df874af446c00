import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { source } from '../support/core';
import { toldAfter } from './model.mjs';
import { offeredIn, TOOLS } from './tools.mjs';

const [FROM, TO] = ['const value3 = 0;', 'const value3 = 1;'];

const script = (line) => source({ 3: line }, 60);

/** Laid out as Claude Code writes it. */
function notebook(line) {
  const cells = [{ cell_type: 'code', id: 'only', metadata: {}, source: line, execution_count: null, outputs: [] }];
  return JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }, null, 1);
}

let files = 0;

/**
 * One case for each tool that writes a file. The test flips the file, and the agent adds the flip that makes a likely
 * loop. So it is told only if that write is counted, and in these words only if the write is known as its own.
 */
export function testEachTool(name, editor, connect, play) {
  const { writers, others, readsFirst } = TOOLS[name];
  for (const { tool, way, model, call, isForNotebooks, isForNewFiles } of writers) {
    it(`has its write with ${way ? `${tool} ${way}` : tool} counted, and known as its own`, async () => {
      await connect();
      await editor.set({ 'thrashWatch.tellAgents': true });
      const file = `tool${++files}.${isForNotebooks ? 'ipynb' : 'js'}`;
      const path = join(editor.folder, file);
      const [before, content] = [FROM, TO].map(isForNotebooks ? notebook : script);
      await editor.write(file, content, before, content, before);
      if (isForNewFiles) rmSync(path);

      const edit = { file: path, from: FROM, to: TO, content };
      const steps = [...(readsFirst ? [{ read: file }] : []), call ? { call: call(edit) } : edit];
      const played = await play(name, steps, model);

      const offered = offeredIn(played);
      const unknown = offered.filter((each) => !others.includes(each) && !writers.some(({ tool }) => tool === each));
      assert.deepEqual(unknown, [], `${name} offers ${unknown.join(', ')}, which tools.mjs must list.`);
      assert.ok(offered.includes(tool), `${name} no longer offers ${tool}.`);
      assert.equal(readFileSync(path, 'utf8'), content);
      assert.deepEqual(toldAfter(played), [steps.length - 1]);
      assert.match(JSON.stringify(played.requests.at(-1).body), /watches the files that you write/);
    });
  }
}
