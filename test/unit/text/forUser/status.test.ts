import assert from 'node:assert/strict';
import { status } from '../../../../src/text/forUser/status';
import { fileAt, flips, guesses, MINUTE, newEdits, range, SECOND, startRun } from '../../../support/core';
import { dismiss, messages, remove, runWith } from '../../../support/scenes';
import { rowsOf, SCORE_OR_VERDICT, statusOf, tooltipOf, warningsOf } from '../../../support/surfaces';

describe('the glance', () => {
  it('names a likely loop, then a suspected one, then a busy file, whichever came last', () => {
    const run = startRun({}, SECOND);
    run.write('one:likely', ...flips(5));
    run.write('two:suspect', ...flips(3));
    run.write('three:busy', ...newEdits(6));
    const shown = ['one:likely', 'two:suspect', 'three:busy'].map((name) => [statusOf(run), remove(run, name)][0]);
    assert.deepEqual(shown, [
      'agent looping: likely (one) +1',
      'agent looping: suspect (two)',
      'agent busy: busy (three) · 1 past loop',
    ]);
  });

  for (const [how, end] of Object.entries({ 'is deleted': (run) => remove(run, 'a'), 'is called no loop': dismiss })) {
    it(`loses a suspected loop that took turns with one that ${how}, and keeps all others`, () => {
      const run = startRun();
      run.prepare('a', 'a.test');
      run.write('before', ...'ABA');
      for (const version of 'AB') for (const name of ['a', 'a.test']) run.write(name, version);
      run.write('a', 'A');
      assert.equal(statusOf(run), 'agent looping: a +2');
      end(run);
      assert.equal(statusOf(run), 'agent looping: before');
    });
  }

  it('tells a fight with a formatter in the warning’s words', () => {
    const run = startRun({}, 0);
    for (const [i, version] of flips(9).entries()) {
      run.now += i % 2 ? 8000 : 500;
      run.write('a', version);
    }
    const [message] = messages(run);
    assert.match(message, /probably by a formatter or a hook/);
    assert.equal(tooltipOf(run), message);
  });

  it('shows life while it is calm, two seconds behind at most, and then needs no timer', () => {
    const run = startRun({}, 100);
    const connectedAgents = [{ name: 'Codex CLI', heardAt: 0 }, { name: 'opencode' }];
    const around = { timeOfDayOffsetMs: new Date(2026, 0, 1, 14, 2).getTime(), connectedAgents };
    assert.match(tooltipOf(run), /No writes seen yet/);
    const texts = new Set(range(12).map((i) => (run.write(`f${i}`, 'x'), tooltipOf(run, around))));
    assert.deepEqual([texts.size, run.view().changesAt], [1, 2100]);
    run.wait(SECOND);
    assert.match(
      tooltipOf(run, around),
      /12 writes seen, the last at 14:02\.\s+Codex CLI is connected\.\s+opencode is connected, but has not been heard from yet\./,
    );
    assert.equal(run.view().changesAt, undefined);
    run.apply({ kind: 'unread', count: 5 });
    assert.match(tooltipOf(run), /At least 17 writes seen/);
    run.write('a', ...flips(5));
    assert.match(tooltipOf(run, around), /^Likely loop.*\s+opencode is connected, but has not been heard from yet\.$/);
  });
});

describe('the status bar', () => {
  it('is calm, or off', () => {
    assert.equal(status(startRun().view()).text, '$(pulse) agent: calm');
    assert.equal(status(startRun({ enabled: false }).view()).text, 'agent: off');
  });

  it('names the latest file and counts the others', () => {
    const { text, tooltip, isAlarming } = status(runWith({ 'a.ts': 3, 'b.ts': 3, 'src/foo.ts': 3 }).view());
    assert.deepEqual([text, isAlarming], ['$(warning) agent looping: foo.ts +2', false]);
    assert.match(tooltip, /src\\\/foo\\\.ts\*\* went back to an earlier version\. This may be a loop[^]*\[Warn less\]/);
  });

  it('has the warning’s words in its tooltip, and no verdict or score', () => {
    for (const versions of [flips(3), guesses(6), flips(8), guesses(8)]) {
      const run = runWith({ 'src/a.ts': versions });
      assert.equal(tooltipOf(run).split('\n')[0], warningsOf(run)[0].message);
      assert.doesNotMatch(tooltipOf(run), SCORE_OR_VERDICT);
    }
  });

  it('is alarming for a likely loop, and not once its file is deleted', () => {
    const run = runWith({ 'a.ts': 5 });
    assert.equal(status(run.view()).isAlarming, true);
    run.apply({ kind: 'delete', file: fileAt('a.ts') });
    assert.deepEqual(
      [status(run.view()).text, status(run.view()).isAlarming],
      ['$(pulse) agent: calm · 1 past loop', false],
    );
  });

  it('counts the loops that ended unseen', () => {
    const run = runWith({ 'a.ts': 5, 'b.ts': 5, 'weak.ts': 3 });
    run.wait(5 * MINUTE);
    const { text, tooltip, isAlarming } = status(run.view());
    assert.deepEqual([text, isAlarming], ['$(pulse) agent: calm · 2 past loops', false]);
    assert.match(tooltip, /\(writes stopped\): lines 40–41 changed at least 4 times in 30 seconds/);
  });

  it('says "many files" for a burst alone', () => {
    const run = startRun();
    run.apply({ kind: 'unread', count: 60 });
    assert.equal(status(run.view()).text, '$(pulse) agent busy: many files');
    run.set({ warnOn: 'anySignal' });
    assert.equal(status(run.view()).text, '$(warning) agent looping: many files');
    run.write('a.ts', ...flips(3));
    assert.equal(status(run.view()).text, '$(warning) agent looping: a.ts');
  });

  it('names the working tree where there are several', () => {
    const run = runWith({ 'main:a.ts': 1, 'fix-dates:src/date.js': 5 });
    assert.equal(status(run.view()).text, '$(warning) agent looping: date.js (fix-dates)');
    assert.match(warningsOf(run)[0].message, /^Likely loop in src\/date\.js \(fix-dates\): /);
    assert.match(rowsOf(run, 'looping')[0].description, /^src \(fix-dates\) · /);
  });
});
