import assert from 'node:assert/strict';
import { compileGlob } from '../../../../src/globs';
import { withGlob } from '../../../../src/settings';
import { ignoreChoices } from '../../../../src/text/forUser/ignoreChoices';
import { fileAt } from '../../../support/core';

describe('Always ignore…', () => {
  for (const [before, after] of [
    [undefined, ['new']],
    [
      ['a', 7],
      ['a', 7, 'new'],
    ],
    [['new'], ['new']],
    ['a, b', ['a', 'b', 'new']],
    [
      { 'docs/**': true, off: false },
      { 'docs/**': true, off: false, new: true },
    ],
    [7, undefined],
  ]) {
    it(`loses nothing of ${JSON.stringify(before)}`, () => assert.deepEqual(withGlob(before, 'new'), after));
  }

  it('offers the file, its folder and its extension', () => {
    assert.deepEqual(
      ignoreChoices(fileAt('src/a.ts')).map(({ glob }) => glob),
      ['src/a.ts', 'src/**', '*.ts'],
    );
    assert.deepEqual(
      ignoreChoices(fileAt('Makefile')).map(({ glob }) => glob),
      ['./Makefile'],
    );
  });

  for (const name of ['app/[id]/page.tsx', '+(a|b)/*.ts', '{a,b}/x?.ts', '!a.ts', '!a/b.ts', 'a\\b/c.ts', ' a/b.ts ']) {
    it(`offers globs that match ${JSON.stringify(name)} and not its neighbours`, () => {
      const [file, ...wider] = ignoreChoices(fileAt(name)).map(({ glob }) => compileGlob(glob, false));
      assert.ok([file, ...wider].every((matches) => matches(name)));
      assert.deepEqual(['app/i/page.tsx', 'a/x1.ts', 'b.ts', `deep/${name}`].filter(file), []);
    });
  }
});
