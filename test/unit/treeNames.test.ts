import assert from 'node:assert/strict';
import { distinctName } from '../../src/treeNames';
import { fileAt, flips, startRun } from '../support/core';
import { messages } from '../support/scenes';
import { pageOf, rowsOf, statusOf, tooltipOf } from '../support/surfaces';

describe('two working trees with one name', () => {
  const roots = ['C:\\p\\.claude\\worktrees\\fix', 'C:\\p\\.codex\\worktrees\\fix', 'C:\\p\\fix', 'C:\\p\\other'];
  const trees = roots.map((root) => ({ key: root, root, name: root.split('\\').at(-1) }));

  it('go by as much of their paths as tells them apart', () =>
    assert.deepEqual(
      trees.map((tree) => distinctName(tree, trees).join('/')),
      ['.claude/worktrees/fix', '.codex/worktrees/fix', 'p/fix', 'other'],
    ));

  it('are told apart on every surface', () => {
    const run = startRun();
    const [claude, codex] = trees.map((tree) => ({ ...fileAt('a.ts'), key: `${tree.key}/a.ts`, tree }));
    run.write(claude, 'A');
    run.write(codex, ...flips(5));
    const texts = [statusOf(run), tooltipOf(run), ...messages(run), rowsOf(run, 'looping')[0].description];
    for (const text of [...texts, pageOf(run, run.loops()[0])])
      assert.ok(text.includes('(.codex/worktrees/fix)'), text);
  });
});
