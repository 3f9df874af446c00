import assert from 'node:assert/strict';
import { fileAt, flips, guesses, source, startRun } from '../../../support/core';
import { pageOf } from '../../../support/surfaces';

describe('the timeline', () => {
  it('of a file that was only opened says that no agent wrote it', () => {
    const run = startRun();
    run.baseline('a.ts', 'A');
    assert.match(pageOf(run, { file: fileAt('a.ts') }), /"writes">No writes by an agent</);
  });

  it('of a file that loops in step before it has tripped says so', () => {
    const run = startRun();
    for (const name of ['a.ts', 'b.ts']) run.baseline(name, source());
    for (const text of guesses(5)) for (const name of ['a.ts', 'b.ts']) run.write(name, text);
    run.write('a.ts', guesses(6).at(-1));
    const [other] = run.timeline('a.ts').inStep;
    assert.match(pageOf(run, other), /This file is not in a loop of its own yet\.[^]*5 writes[^]*may be a loop/);
  });

  it('offers Connect an Agent until the agent is told, of this file or of one in step with it', () => {
    const run = startRun();
    for (const text of flips(5)) for (const name of ['a.ts', 'b.ts']) run.write(name, text);
    const offers = () => run.loops().map((loop) => pageOf(run, loop).includes('Connect an Agent'));
    assert.deepEqual(offers(), [true, true]);
    const telling = { agent: 'Codex CLI', rung: 'told', timeOfDay: run.now };
    run.apply({ kind: 'told', id: run.loops()[0].id, telling });
    assert.deepEqual(offers(), [false, false]);
  });
});
