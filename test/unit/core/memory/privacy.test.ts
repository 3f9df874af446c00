import assert from 'node:assert/strict';
import { range, source, startRun } from '../../../support/core';

describe('privacy', () => {
  it('no content is reachable from the detector', () => {
    const run = startRun();
    run.write('a', ...range(8).map((i) => source({ 5: `password = "hunter${i}"` })));
    const json = JSON.stringify(run.detector, (_, value) => {
      if (value instanceof Map || value instanceof Set) return [...value];
      return ArrayBuffer.isView(value) ? Buffer.from(value.buffer).toString('latin1') : value;
    });
    assert.match(json, /sha1/);
    assert.doesNotMatch(json, /hunter|compute|"Buffer"/);
  });
});
