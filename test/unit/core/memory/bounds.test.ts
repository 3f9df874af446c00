import assert from 'node:assert/strict';
import { MAX_ALARMS } from '../../../../src/core/alarms/alarmList';
import { MAX_HISTORIES } from '../../../../src/core/files/fileTable';
import { fileAt, guesses, range, startRun } from '../../../support/core';
import { usageOf } from '../../../support/usage';

describe('bounds', () => {
  it('hold under many files, and a looping file is the last to go', () => {
    const run = startRun({}, 1);
    run.write('loop', ...'ABA');
    for (const i of range(2000)) run.write(`f${i}`, 'A', 'B');
    assert.equal(usageOf(run.detector.reports).files, MAX_HISTORIES);
    assert.deepEqual(run.write('loop', 'B'), ['oscillation']);
  });

  it('leave room for two new files to start a loop when all the others have alerted', () => {
    const run = startRun({ burstThreshold: 0 }, 1);
    for (const i of range(MAX_HISTORIES)) run.write(`f${i}`, ...'ABA');
    for (const version of 'ABA') for (const name of 'ab') run.write(name, version);
    assert.deepEqual(run.looping().slice(0, 2), ['b', 'a']);
  });

  it('keep a quiet file’s event beside a noisy file', () => {
    const run = startRun();
    run.write('quiet', ...'ABA');
    run.write('noisy', ...'AB'.repeat(300));
    assert.deepEqual([run.alarms()[1].file.label, run.timeline('noisy').steps.length], ['quiet', 200]);
  });

  it('hold for events and loops, and a loop that is still going is the last to go', () => {
    const run = startRun({ burstThreshold: 0 }, 1);
    // In one working tree, all the other work would end it.
    run.write('elsewhere:going', ...'ABABA');
    for (const i of range(300)) {
      run.write(`loop${i}`, ...'ABABA');
      run.apply({ kind: 'delete', file: fileAt(`loop${i}`) });
      run.write(`weak${i}`, ...'CDC');
    }
    assert.deepEqual([run.alarms().length, run.looping().includes('weak299')], [MAX_ALARMS, true]);
    assert.equal(run.loops()[0].file.label, 'elsewhere:going');
  });

  it('keep fingerprints within 32 MB; past that, a file goes by whole-file hashes', () => {
    const run = startRun({ burstThreshold: 0 }, 1);
    const big = 'x\n'.repeat(60_000);
    for (const i of range(80)) run.write(`f${i}`, big);
    const { fingerprintBytes } = usageOf(run.detector.reports);
    assert.ok(fingerprintBytes > 20e6 && fingerprintBytes <= 32e6, String(fingerprintBytes));
    assert.deepEqual(run.write('f0', `${big}y`, big), ['', 'oscillation']);
    assert.deepEqual(
      run.timeline('f0').steps.map(({ landed }) => landed?.length),
      [undefined, undefined, 1],
    );
  });

  it('cap a comparison; past that, a flip is still a likely loop', () => {
    const run = startRun();
    const versions = ['a', 'b'].map((word) =>
      range(5000)
        .map((i) => (i % 2 ? `${word} ${i}` : i))
        .join('\n'),
    );
    assert.match(run.write('a', ...versions, ...versions, versions[0]).at(-1), /likelyLoop/);
    assert.equal(run.timeline('a').steps.at(-1).landed, undefined);
  });
});

describe('the memory budget', () => {
  it('no longer counts what Not a loop has freed', () => {
    const run = startRun();
    const { files } = run.detector.memory;
    run.write('a.ts', ...guesses(10));
    const before = files.bytes;
    run.apply({ kind: 'dismiss', id: run.alarms()[0].id });
    assert.ok(files.bytes < before);
    run.apply({ kind: 'forget', file: fileAt('a.ts') });
    assert.equal(files.bytes, 0);
  });

  it('stays true after a write that throws', () => {
    const run = startRun();
    const { files } = run.detector.memory;
    run.write('a.ts', ...guesses(3));
    files.get('a.ts').record = () => assert.fail('planted');
    assert.throws(() => run.write('a.ts', 'short'), /planted/);
    run.apply({ kind: 'unwatch', file: fileAt('a.ts') });
    assert.equal(files.bytes, 0);
  });
});
