import assert from 'node:assert/strict';
import { changeBetween } from '../../../../src/core/lines/change';
import { toVersion } from '../../../../src/watch/hash/version';
import { range, source, startRun } from '../../../support/core';

describe('after sweeps over more places than a file keeps', () => {
  const swept = (places, name, more) =>
    source({ ...Object.fromEntries(range(places).map((n) => [10 + 3 * n, `${name}(${n});`])), ...more }, 400);

  for (const [places, sweeps] of [
    [48, 2],
    [100, 2],
    [60, 3],
  ]) {
    it(`a loop on new ground is caught by its sixth guess: ${sweeps} sweeps over ${places}`, () => {
      const run = startRun();
      run.write('a', ...range(sweeps + 1).map((i) => swept(places, `name${i}`)));
      const signals = run.write('a', ...range(6).map((i) => swept(places, `name${sweeps}`, { 390: `guess(${i});` })));
      assert.match(signals[5], /likelyLoop/);
    });
  }

  it('a loop from before them keeps its tries', () => {
    const run = startRun();
    const guess = (i, name) => swept(100, name, { 390: `guess(${i});` });
    run.write('a', ...range(6).map((i) => guess(i, 'old')), guess(5, 'new'), guess(5, 'newer'), guess(6, 'newer'));
    assert.equal(run.assessment('a').evidence.find(({ kind }) => kind === 'tries').count, 6);
  });
});

describe('a line that is put back beside what replaced it', () => {
  const triesAfter = (last) => {
    const run = startRun();
    run.write('a', ...['first();', 'second();', 'third();', [last, 'third();']].map((text) => source({ 40: text })));
    return run.assessment('a').evidence.find(({ kind }) => kind === 'tries').count;
  };

  it('is one more try there', () => assert.equal(triesAfter('second();'), 3));
  it('is not any new line beside it', () => assert.equal(triesAfter('other();'), 2));
});

it('two lines that share a hash by chance, but not their number of words, are not compared', () => {
  const [older, newer] = ['x\na = b + c\nend\n', 'y\nz\nend\n'].map((text) => toVersion(Buffer.from(text), 1).lines);
  assert.ok(changeBetween(older, newer));
  newer.text[1] = older.text[1];
  assert.equal(changeBetween(older, newer), undefined);
});
