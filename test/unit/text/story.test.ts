import assert from 'node:assert/strict';
import { flips, MINUTE, play, range, SECOND, source } from '../../support/core';
import { paced } from '../../support/scenes';
import { briefOf } from '../../support/surfaces';

describe('the story of a loop', () => {
  it('that swells asks for one clean rewrite', () => {
    const run = play(
      paced(
        range(4).map((i) => source({}, 20).repeat(i + 1)),
        'a.ts',
        MINUTE,
      ),
    );
    assert.deepEqual(run.messages, [
      'Likely loop in a.ts: written 4 times in 3 minutes, filling up with copies of its own lines.',
    ]);
    assert.match(briefOf(run), /land beside the old text/);
  });

  it('that moves to another spot does not put all attempts down to the last', () => {
    const versions = range(16).map((i) =>
      source({ 40: `guess(${Math.min(i, 7)});`, ...(i > 7 && { 90: `other(${i});` }) }),
    );
    const run = play(paced(versions, 'a.ts', 10 * SECOND));
    assert.match(
      briefOf(run, run.loops()),
      /- a\.ts: Line 90 was changed at least 8 times [^]*- a\.ts: Line 40 was changed at least 7 times /,
    );
  });

  it('in files that take turns is one warning that names them', () => {
    const writes = flips(8).flatMap((text) => ['a.ts', 'b.ts', 'c.ts'].map((name) => [5 * SECOND, name, text]));
    assert.deepEqual(play(writes).messages, [
      'Likely loop in a.ts: lines 40–41 changed at least 4 times in 45 seconds. The agent also keeps changing b.ts and c.ts.',
    ]);
  });

  it('that doubles the backslashes of a line is not about layout', () => {
    const versions = range(8).map((i) => source({ 4: `path = "${'\\'.repeat(2 ** i)}n";` }));
    assert.match(briefOf(play(paced(versions, 'a.ts', 20 * SECOND))), /guesses at one place/);
  });
});
