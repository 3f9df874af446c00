import assert from 'node:assert/strict';
import { flips, guesses, newEdits, range, SECOND, source, startRun } from '../../../support/core';
import { played, runWith } from '../../../support/scenes';
import { briefOf, pageOfFile, problemsOf, SCORE_OR_VERDICT } from '../../../support/surfaces';

it('guesses at quotes or brackets are not called indentation, nor left to a formatter', () => {
  const lines = ['run(a b)', 'run("a b")', "run('a b')", 'run(`a b`)', 'run({a b})', 'run((a b))', 'run("a" "b")'];
  const text = briefOf(played(lines.map((line) => [10 * SECOND, source({ 4: line })])));
  assert.match(text, /Line 4 was changed 7 times[^]*guesses at one place/);
  assert.doesNotMatch(text, /indentation|formatter/);
});

describe('the brief', () => {
  it('says what was tried where, how often and what came back, with paths from the working tree', () => {
    const run = runWith({ 'main:b.ts': 1, 'fix-dates:src/a.ts': 5 });
    assert.deepEqual(briefOf(run).split('\n').slice(1, 4), [
      '- src/a.ts: Lines 40–41 were changed at least 4 times in 30 seconds.',
      '  3 of those writes put the whole file back as it had been before.',
      '',
    ]);
  });

  it('asks for a next step that fits the shape, in none of the scorer’s words', () => {
    const briefs = [flips(8), guesses(8), Array(8).fill(source())].map((versions) => briefOf(runWith({ a: versions })));
    assert.match(briefs[0], /one change that meets both needs/);
    assert.match(briefs[1], /Get a new fact[^]*rule out/);
    assert.match(briefs[2], /Read the file from disk/);
    assert.doesNotMatch(
      briefs.join(),
      /confidence|thrashing|oscillating|stalled|already been edited|earlier edits|of the last/i,
    );
    assert.doesNotMatch(briefs.join(), /→|\b[A-H]\b/);
  });

  it('says how a past loop ended, and does not ask to stop it', () => {
    const run = runWith({ a: 5 });
    run.write('a', ...newEdits(4, { 40: ['x = 0;', 'y = 0;'] }));
    assert.match(
      briefOf(run),
      /Then you moved on to new work\.[^]*That is over\. If you come back to it:\n1\. Say what/,
    );
    assert.doesNotMatch(briefOf(run), /stop|You are/);
  });

  it('gives each kind of loop its own advice, within 20 lines', () => {
    const run = startRun({}, 3000);
    const files = { a: flips(9), b: guesses(9), c: flips(9), d: Array(9).fill(source()), e: flips(9) };
    for (const [name, versions] of Object.entries(files)) run.write(name, ...versions);
    const lines = briefOf(
      run,
      run.loops().map((loop) => ({ ...loop, state: 'going', ending: undefined })),
    ).split('\n');
    assert.ok(lines.length <= 20);
    assert.match(
      lines.slice(-3).join('\n'),
      /^- For e, .* and c, .*meets both needs.*\n- For d: .*Read the file from disk.*\n- For b, line 40: .*Get a new fact/,
    );
  });

  it('marks the versions of git and of the user, and does not say that the agent went back to them', () => {
    const run = startRun();
    for (const author of ['git', 'user', 'git']) {
      run.write('a', source({ 40: 'attempt();' }));
      run.baseline('a', source(), author);
    }
    assert.match(briefOf(run), /2 of those writes put the whole file back as it had been before\.$/m);
    assert.deepEqual(
      pageOfFile(run, 'a').match(/class="version \w+ returned"/g),
      Array(2).fill('class="version agent returned"'),
    );
    assert.match(pageOfFile(run, 'a'), /A → B \(git\) → A → B \(you\) → A → B \(git\)/);
  });

  it('is there for a suspected loop, and not for work with no sign of one', () => {
    const run = runWith({ fine: newEdits(6) });
    assert.deepEqual([run.detector.reports.briefs(run.now), run.listing().busy.length], [[], 1]);
    assert.doesNotMatch(pageOfFile(run, 'fine'), /Brief/);
    run.write('suspect', ...guesses(6));
    assert.match(briefOf(run), /suspect: Line 40 was changed at least 5 times/);
    assert.match(pageOfFile(run, 'suspect'), /Copy Loop Brief/);
  });

  it('has true counts, at most 20 lines and no content', () => {
    const run = startRun({}, 100);
    for (const version of flips(50)) for (const i of range(9)) run.write(`a\n${i}`, version);
    const text = briefOf(run);
    assert.ok(text.split('\n').length <= 20);
    assert.match(text, /changed at least 49 times[^]*48 of those writes put[^]*And 5 more files[^]*stop editing/);
    assert.doesNotMatch(text, /x = |compute/);
  });

  it('in the Problems panel has no score', () =>
    assert.doesNotMatch(
      problemsOf(runWith({ a: 5 }, undefined, { reportToProblems: true }))[0].message,
      SCORE_OR_VERDICT,
    ));
});
