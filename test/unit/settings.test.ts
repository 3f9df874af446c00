import assert from 'node:assert/strict';
import { compileGlob } from '../../src/globs';
import { parseSettings, withGlob, withoutGlob } from '../../src/settings';
import { ignoreChoices } from '../../src/text/forUser/ignoreChoices';
import { nameRules } from '../../src/watch/ignore/names';
import { fileAt, settingsWith } from '../support/core';

describe('settings', () => {
  it('have the released defaults', () => {
    assert.deepEqual(
      parseSettings(() => undefined),
      {
        problems: [],
        settings: {
          enabled: true,
          warnOn: 'suspectedLoop',
          notifications: true,
          reportToProblems: false,
          includeEditorSaves: false,
          exclude: [],
          respectGitignore: true,
          churnThreshold: 6,
          churnWindowMinutes: 5,
          oscillationWindowMinutes: 15,
          historyLength: 12,
          burstThreshold: 60,
          saveGraceMs: 1500,
          maxFileSizeKB: 1024,
          tellAgents: false,
          stopAgents: false,
        },
      },
    );
  });

  for (const [name, given, used] of [
    ['historyLength', 5000, 100],
    ['churnThreshold', -1, 2],
    ['churnThreshold', 'many', 6],
    ['churnThreshold', ' 8 ', 8],
    ['churnThreshold', 4.4, 4],
    ['churnThreshold', null, 6],
    ['churnWindowMinutes', '0,5', 0.5],
    ['churnWindowMinutes', 0, 0.01],
    ['saveGraceMs', '2,500', 1500],
    ['saveGraceMs', '', 1500],
    ['enabled', 'False', false],
    ['enabled', 'maybe', true],
    ['warnOn', 'likelyloop', 'likelyLoop'],
    ['warnOn', 'never', 'suspectedLoop'],
    ['exclude', '*.{log,csv}, coverage', ['*.{log,csv}', 'coverage']],
    ['exclude', ['a', 7, '', 'b'], ['a', 'b']],
    ['exclude', { a: true, b: { when: 'c' } }, ['a']],
    ['exclude', 7, []],
  ]) {
    it(`${name}: ${JSON.stringify(given)} becomes ${JSON.stringify(used)}, with one line that names it`, () => {
      const { settings, problems } = parseSettings((key) => (key === name ? given : undefined));
      assert.deepEqual(settings[name], used);
      assert.equal(problems.length, 1);
      assert.ok(problems[0].startsWith(`thrashWatch.${name} must be`) && problems[0].includes(JSON.stringify(given)));
    });
  }
});

describe('exclude in the form of files.exclude', () => {
  it('is read as the list that it means', () => {
    const { settings, problems } = parseSettings((key) => ({ exclude: { 'docs/**': true, off: false } })[key]);
    assert.deepEqual([settings.exclude, problems], [['docs/**'], []]);
  });
});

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

describe('Undo of Always ignore', () => {
  it('takes out its glob alone, in either form', () =>
    assert.deepEqual(
      [
        withoutGlob(['a', 'new', 'b'], 'new'),
        withoutGlob({ a: false, new: true }, 'new'),
        withoutGlob(undefined, 'new'),
      ],
      [['a', 'b'], { a: false }, undefined],
    ));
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
    assert.match(
      problems[0],
      /^In thrashWatch\.exclude, "!keep\.log" takes nothing back, as a leading "!" is not supported/,
    );
    const names = nameRules(settings, false);
    assert.deepEqual(
      ['keep.log', 'a.ts', '!old/a.ts', 'src/!old/a.ts'].filter((path) => names.always(path)),
      ['keep.log', '!old/a.ts'],
    );
  });
});
