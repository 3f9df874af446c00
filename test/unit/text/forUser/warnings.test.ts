import assert from 'node:assert/strict';
import fc from 'fast-check';
import { guesses, newEdits, range, source, startRun } from '../../../support/core';
import { runWith } from '../../../support/scenes';
import { SCORE_OR_VERDICT, warningsOf } from '../../../support/surfaces';

describe('a warning', () => {
  const [ONE_LOOP, ONE_WEAK] = ['Copy brief', 'Warn less'].map((last) => ['Show details', 'Mute for this file', last]);
  const retries = range(8).map((i) => source({ 21: `retry(${i});` }));

  for (const [files, message, buttons, paceMs] of [
    [
      { 'src/retry.ts': retries },
      'Likely loop in src/retry.ts: line 21 changed at least 7 times in 2 minutes.',
      ONE_LOOP,
      20_000,
    ],
    [
      { 'a.ts': Array(4).fill('A') },
      'Likely loop in a.ts: written 4 times in 30 seconds, 3 of them with nothing new. A formatter may be undoing the edits.',
      ONE_LOOP,
    ],
    [{ 'src/cart.js': newEdits(6) }, 'src/cart.js was written 6 times in 50 seconds. This may be a loop.', ONE_WEAK],
    [{ 'src/date.js': 3 }, 'src/date.js went back to an earlier version. This may be a loop.', ONE_WEAK],
    [
      { 'a.ts': guesses(6) },
      'Line 40 of a.ts was changed at least 5 times in 40 seconds. This may be a loop.',
      ONE_WEAK,
    ],
    [{ a: 5, b: 5 }, 'Likely loop in 2 files: a and b.', ['Show details', 'Copy brief']],
    [
      { a: 3, b: 3, c: 3, d: 3, e: 3 },
      '5 files went back to earlier versions: a, b, e and 2 more. This may be a loop.',
      ['Show details', 'Warn less'],
    ],
  ]) {
    it(message, () => {
      const [first] = warningsOf(runWith(files, paceMs, { warnOn: 'anySignal' }));
      assert.deepEqual([first.message, first.buttons], [message, buttons]);
    });
  }

  it('of a burst gives its count as a bound, and can warn less', () => {
    const run = startRun();
    run.apply({ kind: 'unread', count: 60 });
    assert.deepEqual(warningsOf(run), [
      {
        message: 'Many files changed at once: at least 60 writes within a minute.',
        buttons: ['Show details', 'Warn less'],
      },
    ]);
  });

  it('has at most 160 characters, and no score or verdict, whatever the names', () => {
    const name = fc.array(fc.constantFrom('a', '/', '](', '$(', '😀', 'long-name'), {
      minLength: 1,
      maxLength: 90,
      size: 'max',
    });
    const file = fc.tuple(fc.constantFrom('', `${'tree'.repeat(20)}:`), name, fc.constantFrom(3, 6));
    const holds = (files, hasBurst) => {
      const run = runWith(Object.fromEntries(files.map(([tree, parts, count]) => [tree + parts.join(''), count])), 0);
      if (hasBurst) run.apply({ kind: 'unread', count: 100_000 });
      const warnings = warningsOf(run);
      assert.ok(warnings.length > 0);
      for (const { message } of warnings) {
        assert.ok(message.length <= 160 && message.endsWith('.') && message.isWellFormed(), message);
        assert.doesNotMatch(message, SCORE_OR_VERDICT);
      }
    };
    fc.assert(fc.property(fc.array(file, { minLength: 1, maxLength: 5 }), fc.boolean(), holds), { seed: 1 });
  });

  it('keeps the name of a file with a long path', () => {
    const [{ message }] = warningsOf(runWith({ [`${'folder/'.repeat(40)}retry.ts`]: 5 }));
    assert.match(
      message,
      /^Likely loop in folder\/.*….*\/retry\.ts: lines 40–41 changed at least 4 times in 30 seconds\.$/,
    );
  });
});
