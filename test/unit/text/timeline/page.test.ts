import assert from 'node:assert/strict';
import { shell } from '../../../../src/text/timeline/page';
import { letter } from '../../../../src/text/versions';
import { flips, guesses, MINUTE, source, startRun } from '../../../support/core';
import { runWith } from '../../../support/scenes';
import { pageOfFile } from '../../../support/surfaces';

const leadOf = (run, name) => /id="lead".*?>(.*)</.exec(pageOfFile(run, name))[1];

describe('the timeline', () => {
  it('letters versions past Z', () =>
    assert.deepEqual([0, 25, 26, 27, 702].map(letter), ['A', 'Z', 'AA', 'AB', 'AAA']));

  it('leads with one sentence on what happened', () => {
    const run = runWith({ loop: guesses(8), weak: 3 });
    run.wait(5 * MINUTE);
    assert.equal(
      leadOf(run, 'loop'),
      'Line 40 was changed at least 7 times in 60 seconds, and then the writes stopped.',
    );
    assert.equal(
      leadOf(run, 'weak'),
      'This file went back to an earlier version. This may be a loop. Then the writes stopped.',
    );
  });

  it('keeps the arithmetic behind a disclosure, and says why it stops at 100', () => {
    const [outside, inside] = pageOfFile(runWith({ a: 12 }), 'a').split('<details>');
    assert.doesNotMatch(outside, /\+\d/);
    assert.match(inside, /\+70[^]*Confidence, which is never more than 100<\/td><td>100</);
  });

  it('draws an arc for each return and a spot for each edit', () => {
    const html = pageOfFile(runWith({ a: 4 }), 'a');
    assert.match(html, /A → B → A → B/);
    assert.deepEqual([html.match(/class="arc"/g).length, html.match(/data-line="40"/g).length], [2, 3]);
  });

  it('has no letter chain when nothing came back', () =>
    assert.doesNotMatch(pageOfFile(runWith({ a: guesses(8) }), 'a'), /→/));

  it('shows as many writes as fit, and says of how many', () => {
    const run = runWith({ a: 50 });
    assert.match(pageOfFile(run, 'a', 900), /The last 41 of 50 writes/);
    assert.match(pageOfFile(run, 'a', 350), /The last 14 of 50 writes[^]*<svg width="350"/);
  });

  it('says when ThrashWatch is off', () => {
    const run = runWith({ a: 5, b: 3 });
    run.set({ enabled: false });
    for (const name of 'ab') assert.match(pageOfFile(run, name), /ThrashWatch is off/);
    assert.doesNotMatch(pageOfFile(run, 'b'), /will show up/);
  });

  it('draws a single write, and an empty file', () => {
    const run = startRun();
    for (const version of ['', 'a', '']) {
      run.write('a', version);
      assert.doesNotMatch(pageOfFile(run, 'a'), /NaN|Infinity|undefined/);
    }
  });

  it('allows nothing but its own script and style', () => {
    assert.match(shell('self', 'assets'), /content="default-src 'none'; style-src self; script-src 'nonce-[\w-]+';/);
  });

  it('says why a write has no bar, and only then', () => {
    const [created, opened] = [startRun(), startRun()];
    opened.baseline('a', source());
    for (const run of [created, opened]) run.write('a', ...flips(6));
    assert.deepEqual(
      [created, opened].map((run) => pageOfFile(run, 'a').includes('A write has no bar')),
      [true, false],
    );
  });

  it('skips no letter, though versions have come and gone between its steps', () => {
    const run = startRun();
    run.write('a', ...flips(3));
    for (const i of [1, 2, 3, 4]) run.baseline('a', source({ 90: `rebased(${i});` }), 'git');
    run.write('a', source({ 90: 'next();' }));
    assert.match(pageOfFile(run, 'a'), /A → B → A → C \(git\) → D</);
  });
});
