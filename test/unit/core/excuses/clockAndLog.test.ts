import assert from 'node:assert/strict';
import { MINUTE, play, range, SECOND, source } from '../../../support/core';
import { paced } from '../../../support/scenes';
import { briefOf } from '../../../support/surfaces';

describe('a tool’s writes', () => {
  const timeAt = (ms) => new Date(Date.UTC(2026, 0, 31, 23, 59, 7) + ms);
  const ticks = (format, gapMs, name = 'state.json') =>
    range(40).map((i) => [gapMs, name, `{\n  "name": "sync",\n  "at": "${format(timeAt(i * gapMs))}"\n}\n`]);
  const report = (round) => [
    [40 * SECOND, `src/part${round}.ts`, `export const part = ${round};`],
    ...['index.html', 'final.json'].map((name) => [20, `coverage/${name}`, source({ 3: `${80 + round}% covered` })]),
  ];
  const log = range(60).map((i) => [i % 20 ? 150 : 30 * SECOND, 'dev.log', 'retrying\nrefused\n'.repeat(i + 1)]);

  for (const [name, format] of Object.entries({
    ISO: (time) => time.toISOString(),
    'ISO with an offset': (time) => time.toISOString().replace('Z', '+01:00'),
    'ISO with a space': (time) => time.toISOString().replace('T', ' ').slice(0, 19),
    'ISO, compact': (time) => time.toISOString().slice(0, 19).replace(/[-:]/g, ''),
    brackets: (time) => `[${time.toISOString().slice(11, 19)}]`,
    dashes: (time) => time.toISOString().slice(0, 19).replace('T', ' ').replaceAll(':', '-'),
    HTTP: (time) => time.toUTCString(),
    American: (time) => time.toLocaleString('en-US', { timeZone: 'UTC' }),
    German: (time) => time.toLocaleString('de-DE', { timeZone: 'UTC' }),
    milliseconds: (time) => time.getTime(),
    seconds: (time) => time.getTime() / 1000 + 0.25,
    'a start and two running times': (time) => `${timeAt(0).toISOString()} ${time.toISOString()} ${time.getTime()}`,
  })) {
    it(`are no loop when a clock ticks in ${name}`, () => {
      for (const gapMs of [300, 5 * SECOND, 4 * MINUTE])
        assert.deepEqual(play(ticks(format, gapMs)).loops(), [], `${gapMs}`);
    });
  }

  it('are no loop when a clock in minutes is written more often than it changes', () =>
    assert.deepEqual(play(ticks((time) => time.toISOString().slice(11, 16), 20 * SECOND)).loops(), []));

  for (const guess of [
    (i) => `2024-0${(i % 9) + 1}-15`,
    (i) => `2024-01-1${i}T00:00:00Z`,
    (i) => `1${i}:30`,
    (i) => 1700000000 + 86400 * i,
  ]) {
    it(`are not what guesses like ${guess(1)} are`, () => {
      const run = play(
        range(10).map((i) => [30 * SECOND, 'api.ts', source({ 4: `version = '${guess(i)}';` })]),
        {},
      );
      assert.match(briefOf(run), /api\.ts: Line 4 was changed (at least )?9 times/);
      assert.ok(run.warnings.every(({ noisy }) => !noisy));
    });
  }

  it('are no loop when a log grows', () => assert.deepEqual(play(log).loops(), []));

  it('are no loop when a file that is named like a log grows slowly', () =>
    assert.deepEqual(play(log.map(([, , text]) => [15 * SECOND, 'nohup.out', text])).loops(), []));

  it('do not hide guesses that one patch makes in several files', () => {
    const writes = range(8).flatMap((i) =>
      ['a.ts', 'b.ts', 'c.ts'].map((name, n) => [n ? 5 : 40 * SECOND, name, source({ 9: `guess(${i});` })]),
    );
    assert.equal(play(writes).loops().length, 3);
  });

  it('do not hide a flip in a file whose clock ticks in between', () => {
    const versions = range(12).map((i) =>
      source({ 1: timeAt(i * 20 * SECOND).toISOString(), 40: `x = ${(i >> 1) % 2};` }),
    );
    assert.deepEqual(play(paced(versions, 'a.ts', 20 * SECOND)).looping(), ['a.ts']);
  });

  for (const [name, writes, message] of [
    [
      'state.json',
      ticks(Number, 30 * SECOND),
      /^state\.json was written 6 times in 3 minutes\. Only the timestamps in it change\.$/,
    ],
    ['dev.log', log, /^dev\.log was written \d+ times in 2 seconds\. It grows like a log\.$/],
    [
      'coverage/index.html',
      range(6).flatMap(report),
      /^2 files were written again and again: .*\. It looks like the output of a tool\.$/,
    ],
  ]) {
    it(`are only busy, and under anySignal lead to Always ignore, for ${name}`, () => {
      const byDefault = play(writes, { burstThreshold: 0 });
      assert.deepEqual([byDefault.warnings, byDefault.view().alarms[0].level], [[], 'busy']);
      const [shown] = play(writes, { burstThreshold: 0, warnOn: 'anySignal' }).warnings;
      assert.match(shown.message, message);
      assert.deepEqual([shown.buttons, shown.noisy.key], [['Show details', 'Always ignore…', 'Warn less'], name]);
    });
  }

  it('do not lead to Always ignore for a source file', () => {
    const [{ buttons }] = play(ticks(Number, 30 * SECOND, 'src/stamp.ts'), { warnOn: 'anySignal' }).warnings;
    assert.deepEqual(buttons, ['Show details', 'Mute for this file', 'Warn less']);
  });
});
