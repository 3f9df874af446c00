import assert from 'node:assert/strict';
import { fileAt, flips, play, range, SECOND, source } from '../../../support/core';
import { paced } from '../../../support/scenes';
import { briefOf, pageOf } from '../../../support/surfaces';

describe('a fight with a formatter', () => {
  const SAID = 'ach edit to line 4 was undone within a second, probably by a formatter or a hook';
  const kept = source({ 4: 'call(a, b);' });
  const fight = (editOf, undoMs = 600) =>
    range(5).flatMap((i) => [
      [20 * SECOND, 'a.ts', source({ 4: editOf(i) })],
      [undoMs, 'a.ts', kept],
    ]);

  it('is named in the warning, the timeline and the brief', () => {
    const run = play(fight(() => 'call(a, b,);'));
    assert.deepEqual(run.messages, [`Likely loop in a.ts: e${SAID}.`]);
    for (const text of [pageOf(run, { file: fileAt('a.ts') }), briefOf(run)])
      assert.ok(text.includes(`E${SAID}.`), text);
    assert.doesNotMatch(briefOf(run), /You went back/);
  });

  for (const [how, editOf] of Object.entries({
    'wraps the line': () => ['call(a,', '  b);'],
    'spreads it over four lines': () => ['call(', '  a,', '  b,', ');'],
    'is another each time': (i) => `call(a,${' '.repeat(i + 2)}b);`,
    'adds a line that the tool removes': () => ['import unused;', 'call(a, b);'],
  })) {
    it(`is named when the edit ${how}`, () =>
      assert.match(
        briefOf(play([[0, 'a.ts', kept], ...fight(editOf, 1800)])),
        /Each edit to .* undone within 2 seconds/,
      ));
  }

  for (const [what, edited, settled, said] of [
    ['the order of imports', 'import z;\nimport a;\n', 'import a;\nimport z;\n', 'each edit to lines 1–2 was undone'],
    ['trailing space', 'a  \nb\n', 'a\nb\n', 'each edit was undone'],
  ]) {
    it(`is named when it is over ${what}`, () => {
      const writes = range(5).flatMap(() => [
        [20 * SECOND, 'a.ts', edited + kept],
        [600, 'a.ts', settled + kept],
      ]);
      assert.ok(play(writes).messages[0].includes(`${said} within a second`));
    });
  }

  it('counts the agent’s edits, and not the tool’s', () => {
    for (const before of [
      [],
      [
        [0, 'a.ts', source({ 9: 'other();' })],
        [20 * SECOND, 'a.ts', kept],
      ],
    ]) {
      const run = play([...before, ...fight(() => 'call(a, b,);'), ...fight(() => 'call(a, b,);').slice(0, 2)]);
      const { changes, writes, reverts } = run.loops()[0];
      // With nothing before it, the first edit cannot be placed. Else the write before changed line 4 too.
      assert.deepEqual([changes.count, writes.count, reverts.count], before.length > 0 ? [7, 7, 5] : [5, 6, 5]);
    }
  });

  it('is named when a tool keeps removing one unused import, while the agent adds other work', () => {
    const writes = range(5).flatMap((i) => {
      const work = Object.fromEntries(range(i + 1).map((n) => [30 + 10 * n, `work(${n});`]));
      return [
        [20 * SECOND, 'a.ts', source({ ...work, 4: ['import unused;', 'call(a, b);'] })],
        [600, 'a.ts', source({ ...work, 4: 'call(a, b);' })],
      ];
    });
    assert.match(play([[0, 'a.ts', kept], ...writes]).messages[0], /each edit to line 4 was undone within a second/);
  });

  it('is not claimed of an agent’s own flips, slow or fast', () => {
    for (const gapMs of [300, 2000, 20 * SECOND])
      assert.doesNotMatch(briefOf(play(paced(flips(9), 'a.ts', gapMs))), /undone/);
  });

  it('is claimed only of the edits that were undone', () => {
    const earlier = paced(
      range(4).map((i) => source({ 4: `guess(${i});` })),
      'a.ts',
      20 * SECOND,
    );
    const run = play([...earlier, [20 * SECOND, 'a.ts', kept], ...fight(() => 'call(b);')]);
    assert.match(briefOf(run), /Each of the last 5 edits to line 4/);
  });
});
