import assert from 'node:assert/strict';
import { fileAt, guesses, startRun } from '../support/core';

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
