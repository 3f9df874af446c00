import assert from 'node:assert/strict';
import { compileGlob } from '../../src/globs';
import { parseSettings } from '../../src/settings';
import { nameRules } from '../../src/watch/ignore/names';
import { settingsWith } from '../support/core';

describe('the limits on exclude', () => {
  const parse = (exclude) => parseSettings((name) => (name === 'exclude' ? exclude : undefined));

  for (const [glob, why] of [
    ['{a,b}'.repeat(20), 'there would be more than 1000 patterns'],
    ['{1..999999999}', 'there would be more than 1000 patterns'],
    [`${'+('.repeat(300)}a${')'.repeat(300)}`, 'it cannot be read as a glob'],
    ['x'.repeat(2000), 'it is longer than 1024 characters'],
  ]) {
    it(`refuse ${glob.slice(0, 20)} by name, and keep the others`, () => {
      const { settings, problems } = parse(['*.log', glob, '*.{js,map}']);
      assert.deepEqual(settings.exclude, ['*.log', '*.{js,map}']);
      assert.equal(problems.length, 1);
      assert.ok(problems[0].includes(glob.slice(0, 100)) && problems[0].includes(why), problems[0]);
    });
  }

  it('refuse a glob that is slow to compile, as its many patterns are long too', () => {
    const { settings, problems } = parse(['*.log', '{a,b}'.repeat(8) + '*(a|aa)'.repeat(130)]);
    assert.deepEqual(settings.exclude, ['*.log']);
    assert.match(problems.join(), /is left out, as .* 100000 characters in all/);
  });

  it('keep the first thousand of many, and name the first that is left out', () => {
    const { settings, problems } = parse(Array.from({ length: 5000 }, (_, i) => `*.e${i}`));
    assert.equal(settings.exclude.length, 1000);
    assert.deepEqual(problems, [
      'In thrashWatch.exclude, "*.e1000" and the globs after it are left out, as there would be more than 1000 patterns or 100000 characters in all.',
    ]);
  });
});

describe('globs', () => {
  for (const [glob, matches, misses] of [
    ['*.log', ['a.log', 'x/y/a.log', '.a.log', '.x/a.log'], ['a.logs', 'a.LOG']],
    ['coverage', ['coverage', 'coverage/a', 'x/coverage/y/.a'], ['coverage.ts', 'x-coverage/a']],
    ['coverage/', ['coverage/a', 'x/coverage/a'], ['coverage']],
    ['./coverage/**', ['coverage/a', 'coverage/x/.a'], ['x/coverage/a']],
    ['coverage\\**', ['coverage/a', 'coverage/x/a'], ['coverage.ts']],
    ['.\\src\\gen\\', ['src/gen/a'], ['src/a']],
    ['/a.ts', ['a.ts'], ['x/a.ts']],
    [' .env* ', ['.env', 'x/.env.local'], ['env']],
    ['**/*.{png,jpg}', ['a.png', 'x/a.jpg'], ['a.gif']],
    ['app/[[]id]/*', ['app/[id]/page.tsx'], ['app/i/page.tsx']],
    ['app/[id]/*', ['app/[id]/page.tsx'], ['app/x/page.tsx']],
    ['!a.ts', ['!a.ts'], ['a.ts', 'b.ts']],
    ['gen/{,old}', ['gen', 'gen/a'], ['x/gen']],
    ['#a', ['#a'], ['a']],
    ['caf\u00e9/*', ['cafe\u0301/a'], ['cafe/a']],
  ]) {
    it(JSON.stringify(glob), () => assert.deepEqual([...matches, ...misses].filter(compileGlob(glob, false)), matches));
  }

  it('ignore case where the file system does', () => assert.equal(compileGlob('*.log', true)('A.LOG'), true));
});

describe('an exclude glob that starts with the workspace folder', () => {
  for (const [glob, folder, ignored, watched] of [
    ['${workspaceFolder}/gen', { path: '/p' }, ['gen/a'], ['src/gen/a']],
    ['${workspaceFolder}\\*.log', { path: 'C:\\p' }, ['a.log'], ['src/a.log']],
    ['/home/me/p (1)/src/*.gen', { path: '/home/me/p (1)' }, ['src/a.gen', 'home/me/p (1)/src/a.gen'], ['a.gen']],
    ['C:\\Users\\Me\\p\\gen\\', { path: 'c:\\users\\me\\p' }, ['gen/a'], ['gen', 'src/a']],
    ['\\\\host\\share\\p\\gen', { path: '\\\\host\\share\\p' }, ['gen/a'], ['src/a']],
    ['/private/tmp/p/gen', { path: '/tmp/p', realPath: '/private/tmp/p' }, ['gen/a'], ['src/a']],
    ['/home/me/p/**', { path: '/home/me/p' }, ['a'], []],
    ['/home/me/p2/gen', { path: '/home/me/p' }, [], ['gen/a', '2/gen/a']],
    ['/home', { path: '/home/me/p' }, ['home/a'], ['a']],
    ['/app/**', { path: '/app' }, ['app/a'], ['a']],
    ['app/gen', { path: '/app' }, ['app/gen/a'], ['gen/a']],
  ]) {
    it(`${glob} in ${folder.path}`, () => {
      const names = nameRules(settingsWith({ exclude: [glob] }), folder.path.includes('\\'));
      assert.deepEqual(
        [...ignored, ...watched].filter((path) => names.always(path, folder)?.rule === glob),
        ignored,
      );
    });
  }
});

describe('an exclude glob that starts with !', () => {
  it('is named as not supported, and takes nothing back', () => {
    const { settings, problems } = parseSettings((name) => ({ exclude: ['*.log', '!keep.log', '!old/**'] })[name]);
    assert.match(problems[0], /^In thrashWatch\.exclude, "!keep\.log" cannot make an exception to other globs/);
    const names = nameRules(settings, false);
    assert.deepEqual(
      ['keep.log', 'a.ts', '!old/a.ts', 'src/!old/a.ts'].filter((path) => names.always(path)),
      ['keep.log', '!old/a.ts'],
    );
  });
});
