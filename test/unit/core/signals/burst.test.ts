import assert from 'node:assert/strict';
import { fileAt, MINUTE, range, SECOND, startRun } from '../../../support/core';
import { growing, messages, remove, writeMany } from '../../../support/scenes';
import { burstRowOf, statusOf, tooltipOf } from '../../../support/surfaces';
import { usageOf } from '../../../support/usage';

describe('a burst', () => {
  it('has one count on every surface', () => {
    const run = startRun({}, 5);
    writeMany(run, 85);
    for (const text of [...messages(run), tooltipOf(run), burstRowOf(run).detail])
      assert.match(text, /^Many files changed at once: at least 60 writes within a minute\./);
  });

  it('that one file makes goes by its name, and ends when that is muted', () => {
    const run = startRun({}, 5);
    run.write('other', 'x');
    run.write('run.log', ...range(70).map((i) => range(i + 1).join('\n')));
    assert.deepEqual(
      [statusOf(run), burstRowOf(run).label, messages(run)],
      [
        'agent busy: run.log',
        '$(files) run.log',
        ['At least 60 writes came within a minute, most of them to run.log.'],
      ],
    );
    run.apply({ kind: 'mute', file: fileAt('run.log') });
    run.write('other', 'y');
    assert.equal(statusOf(run), 'agent: calm');
  });

  it('is listed only by the files that it wrote', () => {
    const run = startRun({}, 5);
    run.write('before', ...'ABA');
    run.wait(10 * SECOND);
    run.write('early', ...'ABA');
    writeMany(run, 70);
    run.write('late', ...'ABA');
    run.wait(10 * SECOND);
    run.write('after', ...'ABA');
    assert.deepEqual(
      run.alarms().flatMap(({ file, bursts }) => Array(bursts?.count ?? 0).fill(file.label)),
      ['late', 'early'],
    );
  });

  for (const [how, hide, show] of [
    ['the file that took its place is deleted', (run) => run.write('a', ...'ABA'), (run) => remove(run, 'a')],
    ['its setting comes back', (run) => run.set({ burstThreshold: 0 }), (run) => run.set({})],
    ['its window grows', (run) => (run.now += 5 * MINUTE), (run) => run.set({ churnWindowMinutes: 60 })],
  ]) {
    it(`stays ended when ${how}`, () => {
      const run = startRun({}, 5);
      writeMany(run, 70);
      run.wait(3 * MINUTE);
      assert.equal(statusOf(run), 'agent busy: many files');
      hide(run);
      show(run);
      assert.equal(statusOf(run), 'agent: calm');
    });
  }
});

describe('burst', () => {
  const writeFiles = (run, count) => range(count).flatMap((i) => run.write(`f${i}`, 'x'));

  it('is listed once, at the sixtieth write in a minute', () => {
    const signals = writeFiles(startRun({}, 100), 100);
    assert.deepEqual([signals.indexOf('burst'), signals.lastIndexOf('burst')], [59, 59]);
  });

  it('needs the writes within a minute', () => assert.ok(!writeFiles(startRun({}, 1100), 200).includes('burst')));

  it('is off at 0', () => assert.ok(!writeFiles(startRun({ burstThreshold: 0 }, 1), 100).includes('burst')));

  it('counts unread files', () => {
    const run = startRun();
    assert.equal(run.apply({ kind: 'unread', count: 60 }).tripped, true);
    assert.deepEqual([run.view().burst.level, usageOf(run.detector.reports).files], ['busy', 0]);
  });

  it('does not count a muted file', () => {
    const run = startRun({}, 100);
    run.apply({ kind: 'mute', file: fileAt('a') });
    run.write('a', ...growing(100));
    assert.equal(run.view().burst, undefined);
  });
});
