import assert from 'node:assert/strict';
import { inSections, SECTIONS } from '../../../../src/text/forUser/rows';
import { fileAt, flips, MINUTE, newEdits, range, startRun } from '../../../support/core';
import { runWith } from '../../../support/scenes';
import { rowsOf, statusOf } from '../../../support/surfaces';

describe('the list', () => {
  it('begins with the past loops that the status bar counts, also once they are marked as seen', () => {
    const run = startRun();
    for (const name of ['one.ts', 'two.ts']) run.write(name, ...flips(5));
    for (const i of range(9)) run.write(`later-${i}.ts`, ...'ABA');
    run.wait(6 * MINUTE);
    run.write('busy.ts', ...newEdits(6));
    assert.equal(statusOf(run), 'agent busy: busy.ts · 2 past loops');
    const { unseen } = run.view();
    run.apply({ kind: 'seen', ids: unseen.map(({ id }) => id) });
    const rows = inSections(run.listing(), unseen).map(([section, { file }]) => `${section} ${file.label}`);
    assert.deepEqual(rows.slice(0, 4), ['unseen two.ts', 'unseen one.ts', 'busy busy.ts', 'earlier later-8.ts']);
    assert.equal(rows.length, 12);
  });

  it('does not say a section’s name again in its rows', () => {
    const run = startRun();
    for (const name of ['quiet.ts', 'a.ts']) run.write(name, ...flips(5));
    run.apply({ kind: 'mute', file: fileAt('quiet.ts') });
    assert.deepEqual(
      ['looping', 'muted'].map((section) => [SECTIONS[section].label, rowsOf(run, section)[0].description]),
      [
        ['looping now', 'under a minute ago'],
        ['muted', 'under a minute ago'],
      ],
    );
  });
});

describe('a row', () => {
  it('leads with the name, then the folder, the state and the time', () => {
    const run = runWith({ 'src/net/a.ts': 7 });
    run.wait(6 * MINUTE);
    assert.deepEqual(rowsOf(run, 'earlier'), [
      {
        label: '$(history) a.ts',
        description: 'src/net · writes stopped · 6 minutes ago',
        detail: 'Lines 40–41 changed at least 6 times in 50 seconds · 5 reverts · 1 churn alert',
      },
    ]);
  });

  it('leaves out counts of zero', () => {
    const run = runWith({ 'a.ts': 3 });
    assert.deepEqual(rowsOf(run, 'looping'), [
      {
        label: '$(warning) a.ts',
        description: 'may be a loop · under a minute ago',
        detail: 'Lines 40–41 changed at least twice in 10 seconds · 1 revert',
      },
    ]);
    run.apply({ kind: 'unread', count: 60 });
    assert.match(rowsOf(run, 'looping')[0].detail, / seconds · 1 revert · 1 burst$/);
  });

  it('says the same of a loop after honest edits, and there is no second row', () => {
    const run = runWith({ 'a.ts': 6 });
    const [{ detail }] = rowsOf(run, 'looping');
    run.write('a.ts', ...newEdits(4, { 40: ['x = 1;', 'y = 1;'] }));
    assert.deepEqual([rowsOf(run, 'earlier')[0].detail, rowsOf(run, 'signals')], [detail, []]);
  });
});
