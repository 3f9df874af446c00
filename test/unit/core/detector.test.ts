import assert from 'node:assert/strict';
import fc from 'fast-check';
import { compare } from '../../../src/core/lines/compare';
import { parseSettings } from '../../../src/settings';
import { fingerprint } from '../../../src/watch/hash/fingerprints';
import { toVersion } from '../../../src/watch/hash/version';
import { fileAt, MINUTE, settingsWith, startRun } from '../../support/core';
import { usageOf } from '../../support/usage';

const check = (...args) => fc.assert(fc.property(...args), { seed: 20261225, numRuns: 300 });

/** Few distinct lines, so that versions share and repeat them. */
const content = fc
  .array(fc.constantFrom('a', 'b', 'c', ' c', 'd;', '', '}'), { maxLength: 12 })
  .map((lines) => lines.join('\n'));

const name = fc.constantFrom('x', 'y', 'z');

const kind = fc.constantFrom(
  'write',
  'write',
  'write',
  'write',
  'write',
  'write',
  'baseline',
  'delete',
  'mute',
  'unmute',
  'tick',
);

const inputs = fc.array(fc.record({ kind, name, content, afterMs: fc.nat(MINUTE) }), { maxLength: 120, size: 'max' });

function* play(run, steps, salt = 1) {
  for (const step of steps) {
    run.now += step.afterMs;
    const version = toVersion(Buffer.from(step.content), salt);
    yield run.apply({
      kind: step.kind,
      author: 'user',
      file: fileAt(step.name),
      version,
      mtimeMs: run.now,
      at: run.now,
    });
  }
}

describe('for any inputs', () => {
  it('oscillation is what its definition says', () =>
    check(fc.array(fc.constantFrom(...'ABCDE'), { maxLength: 30 }), (versions) => {
      const tripped = startRun()
        .write('a', ...versions)
        .map((signals) => signals.includes('oscillation'));
      assert.deepEqual(
        tripped,
        versions.map((version, i) => version !== versions[i - 1] && versions.slice(0, i).includes(version)),
      );
    }));

  it('the confidence is the clamped sum of its evidence, which points at lines that exist', () =>
    check(inputs, (steps) => {
      const run = startRun();
      for (const { events } of play(run, steps)) {
        for (const { assessment, file } of events.filter((event) => event.kind === 'file')) {
          const sum = assessment.evidence.reduce((total, { weight }) => total + weight, 0);
          assert.equal(assessment.confidence, Math.max(0, Math.min(100, sum)));
          const lineCount = Math.max(1, run.detector.memory.files.get(file.key).weighing.lines.current.text.length);
          for (const { lines } of [assessment, ...run.loops().filter((loop) => loop.file.key === file.key)])
            assert.ok(!lines || (lines.first >= 1 && lines.first <= lines.last && lines.last <= lineCount));
        }
      }
    }));

  it('the bounds hold', () =>
    check(inputs, fc.integer({ min: 2, max: 12 }), (steps, historyLength) => {
      const run = startRun({ historyLength });
      for (const outcome of play(run, steps))
        assert.ok(outcome && usageOf(run.detector.reports).mostHashes <= historyLength);
    }));

  it('a file gives at most one warning of each kind per churn window, and none while muted', () =>
    check(inputs, (steps) => {
      const run = startRun({}, 0);
      const warnedAt = new Map();
      for (const outcome of play(
        run,
        steps.filter((step) => step.kind !== 'tick'),
      )) {
        const at = run.now;
        for (const { kind, alarms } of run.wait(outcome.tripped ? 1000 : 0)) {
          for (const { file } of alarms) {
            assert.ok(at - (warnedAt.get(kind + file.key) ?? -Infinity) >= 5 * MINUTE);
            assert.ok(!run.listing().muted.some((each) => each.file.key === file.key));
            assert.equal(
              run.listing().looping.some(({ alarm }) => alarm.file.key === file.key && alarm.level === 'likely'),
              kind === 'likely',
            );
            warnedAt.set(kind + file.key, at);
          }
        }
      }
    }));

  it('the view does not change before changesAt, and ends calm', () =>
    check(inputs, (steps) => {
      const run = startRun({ notifications: false });
      Array.from(play(run, steps));
      for (let view = run.view(); view.changesAt !== undefined; view = run.view()) {
        assert.deepEqual(run.detector.view(view.changesAt - 1), view);
        run.now = view.changesAt;
      }
      assert.deepEqual([run.looping(), run.view().burst], [[], undefined]);
    }));

  it('the salt changes no outcome', () =>
    check(inputs, fc.nat(), (steps, salt) => {
      // The key of an undoing is itself a salted hash.
      const outcomes = (salt) => JSON.stringify([...play(startRun(), steps, salt)]).replace(/"lines -?\d+"/g, '""');
      assert.equal(outcomes(salt), outcomes(1));
    }));

  it('hunks turn the older version into the newer', () =>
    check(content, content, (...texts) => {
      const [older, newer] = texts.map((text) => fingerprint(Buffer.from(text), 1));
      const patched = [...older.text];
      for (const { from, to } of compare(older.text, newer.text).reverse())
        patched.splice(from.start, from.end - from.start, ...newer.text.slice(to.start, to.end));
      assert.deepEqual(patched, [...newer.text]);
    }));

  it('any setting gives a valid value', () =>
    check(fc.jsonValue(), (value) => {
      const { settings } = parseSettings(() => value);
      assert.deepEqual(
        parseSettings((key) => settings[key]),
        { settings, problems: [] },
      );
      assert.deepEqual(Object.keys(settings), Object.keys(settingsWith()));
    }));
});
