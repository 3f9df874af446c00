import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fileAt, range, SECOND, source, startRun } from '../../support/core';
import { briefOf, rowsOf, statusOf } from '../../support/surfaces';
import { check } from './check';

/** A run of writes of one kind at one line. */
const stretch = fc.record({
  kind: fc.constantFrom('guess', 'guess', 'flip', 'flip', 'same', 'work', 'fight', 'append'),
  line: fc.constantFrom(10, 11, 50),
  times: fc.integer({ min: 1, max: 8 }),
  paceMs: fc.constantFrom(2 * SECOND, 10 * SECOND, 70 * SECOND),
});
const stretches = fc.array(stretch, { minLength: 1, maxLength: 3 });

/** Gives `[ms since the last write, content]`. `lines` holds the changes to the file so far. */
function* writesOf(all, lines) {
  for (const { kind, line, times, paceMs } of all) {
    for (const i of range(times)) {
      // The same guesses come again after the fresh start.
      if (kind === 'guess') lines[line] = `guess(${i});`;
      if (kind === 'flip' || kind === 'fight') lines[line] = lines[line] === 'on();' ? 'off();' : 'on();';
      if (kind === 'work') lines[60 + 7 * i] = `work(${line}, ${times});`;
      if (kind === 'append') lines[120] = [lines[120] ?? [], 'again();'].flat();
      yield [kind === 'fight' && i % 2 ? 600 : paceMs, source(lines)];
    }
  }
}

/** Each starts the file afresh, and may change what it holds. */
const FRESH_STARTS = {
  'Not a loop': (run, loop) => run.apply({ kind: 'dismiss', id: loop.id }),
  'a stop'(run, { id }) {
    run.apply({
      kind: 'told',
      id,
      telling: { agent: 'Claude Code', rung: 'stopped', timeOfDay: 0 },
      editing: ['a.ts'],
    });
  },
  'the user’s Undo'(run, _loop, lines) {
    for (const line of Object.keys(lines)) delete lines[line];
    run.apply({ kind: 'takenBack', file: fileAt('a.ts') });
    run.baseline('a.ts', source(), 'user');
  },
};

/** All that is said after each write. */
function saidOf(run, writes) {
  return writes.map(([gapMs, text]) => {
    const warnings = run.wait(gapMs).map(({ kind }) => kind);
    const signals = run.write('a.ts', text);
    const loops = run.listing().looping.map(({ alarm }) => briefOf(run, [alarm]));
    const rows = [...rowsOf(run, 'looping'), ...rowsOf(run, 'busy')];
    const { confidence, verdict, evidence } = run.assessment('a.ts');
    return { warnings, signals, confidence, verdict, evidence, status: statusOf(run), rows, loops };
  });
}

describe('law 4: a fresh start is a fresh start', () => {
  for (const [name, startAfresh] of Object.entries(FRESH_STARTS)) {
    it(`after ${name}, the loop is over, and the same writes give what they give in a file that was just opened`, () =>
      check(stretches, stretches, (before, after) => {
        const [run, opened, lines] = [startRun({}, 0), startRun({}, 0), {}];
        saidOf(run, [...writesOf(before, lines)]);
        const [loop] = run.listing().looping.map(({ alarm }) => alarm);
        fc.pre(loop !== undefined);
        startAfresh(run, loop, lines);
        assert.deepEqual(run.looping(), []);

        run.apply({ kind: 'seen', ids: run.alarms().map(({ id }) => id) });
        opened.now = run.now;
        opened.baseline('a.ts', source(lines));
        const writes = [...writesOf(after, lines)];
        assert.deepEqual(saidOf(run, writes), saidOf(opened, writes));
      }));
  }
});
