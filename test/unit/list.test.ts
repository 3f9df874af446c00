import assert from 'node:assert/strict';
import { inSections, SECTIONS } from '../../src/text/forUser/rows';
import { fileAt, flips, guesses, MINUTE, newEdits, range, source, startRun } from '../support/core';
import { pageOf, rowsOf, statusOf } from '../support/surfaces';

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
    assert.match(pageOf(run, other), /This file has given no signal of its own yet\.[^]*5 writes[^]*may be a loop/);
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
