import assert from 'node:assert/strict';
import { platformOf } from '../../../src/platform';
import { Paths } from '../../../src/watch/paths';

const pathsOn = (platform, ...folders) =>
  new Paths(
    folders.map((folder) => ({ name: 'app', ...folder })),
    platformOf(platform),
  );

describe('paths', () => {
  for (const [name, platform, folder, one, other, isSame] of [
    ['drive-letter case', 'win32', { path: 'c:\\Work' }, 'C:\\Work\\src\\a.ts', 'c:\\Work\\src\\a.ts', true],
    [
      'name case and separators on Windows',
      'win32',
      { path: 'c:\\Work' },
      'c:/work/SRC/A.ts',
      'c:\\Work\\src\\a.ts',
      true,
    ],
    ['a drive as the workspace', 'win32', { path: 'd:\\' }, 'D:\\a.ts', 'd:\\a.ts', true],
    ['a network share', 'win32', { path: '\\\\host\\share' }, '\\\\HOST\\share\\a.ts', '\\\\host\\share\\a.ts', true],
    ['name case on macOS', 'darwin', { path: '/Users/me' }, '/users/me/A.ts', '/Users/me/a.ts', true],
    [
      'NFC and NFD on macOS',
      'darwin',
      { path: '/caf\u00e9' },
      '/cafe\u0301/re\u0301sume\u0301.md',
      '/caf\u00e9/r\u00e9sum\u00e9.md',
      true,
    ],
    [
      'a workspace behind a link',
      'darwin',
      { path: '/tmp/app', realPath: '/private/tmp/app' },
      '/private/tmp/app/a.ts',
      '/tmp/app/a.ts',
      true,
    ],
    ['name case on Linux', 'linux', { path: '/app' }, '/app/A.ts', '/app/a.ts', false],
    ['a backslash on Linux', 'linux', { path: '/app' }, '/app/a\\b', '/app/a/b', false],
  ]) {
    it(`${name}: ${isSame ? 'one file' : 'two files'}`, () => {
      const paths = pathsOn(platform, folder);
      assert.equal(paths.locate(one).key === paths.locate(other).key, isSame);
    });
  }

  it('keep the spelling of a name for the user', () => {
    assert.equal(pathsOn('win32', { path: 'c:\\work' }).locate('C:\\Work\\Src\\A.ts').label, 'Src/A.ts');
    assert.equal(pathsOn('darwin', { path: '/caf\u00e9' }).locate('/cafe\u0301/A.ts').label, 'A.ts');
  });

  it('outside the workspace are nobody’s', () => {
    assert.deepEqual(
      ['/app', '/app2/a.ts', '/a.ts'].map((path) => pathsOn('linux', { path: '/app' }).locate(path)),
      Array(3).fill(undefined),
    );
  });

  it('belong to the innermost of several folders, whose name they show', () => {
    const { relative, label } = pathsOn('linux', { path: '/app' }, { path: '/app/build', name: 'site' }).locate(
      '/app/build/a.ts',
    );
    assert.deepEqual([relative, label], ['a.ts', 'site/a.ts']);
  });

  it('tell two folders of one name apart', () => {
    const paths = pathsOn('linux', { path: '/one/app', name: 'app' }, { path: '/two/app', name: 'app' });
    const { label, tree } = paths.locate('/two/app/a.ts');
    assert.deepEqual([label, tree.name], ['two/app/a.ts', 'two/app']);
  });
});
