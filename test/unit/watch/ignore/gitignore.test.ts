import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { steadyClock } from '../../../../src/clock';
import { platformOf } from '../../../../src/platform';
import { pathsIn } from '../../../../src/watch/git/indexFormat';
import { TrackedFiles } from '../../../../src/watch/git/tracked';
import { Ignores } from '../../../../src/watch/ignore/ignores';
import { RuleFiles } from '../../../../src/watch/ignore/ruleFiles';
import { parseRules } from '../../../../src/watch/ignore/rules';
import { Paths } from '../../../../src/watch/paths';
import { Places } from '../../../../src/watch/places';
import { timeFor } from '../../../../src/watch/time';
import { scratchFolder } from '../../../editor/cleanUp';
import { settingsWith } from '../../../support/core';
import { commit, createRepository, git, writeFiles } from '../../../support/files';
import { need, symbolicLinks } from '../../../support/needs';

let root, env, problems;

/** Those of `paths` that ThrashWatch takes for ignored. */
function ignoredOf(top, paths, workspace = top, ignoreCase = false) {
  const [log, time] = [{ warn: (problem) => problems.push(problem) }, timeFor(steadyClock(), 100)];
  const places = new Places(new RuleFiles(ignoreCase, env, log), platformOf(process.platform));
  const ignores = new Ignores(settingsWith(), ignoreCase, places, new TrackedFiles(ignoreCase, log, time), time);
  const located = new Paths([{ name: 'app', path: workspace }], platformOf(process.platform));
  return paths.filter((path) => ignores.why(located.locate(join(top, path))));
}

const emptyFiles = (paths) => Object.fromEntries(paths.map((path) => [path, '']));

/** Compares with `git check-ignore`, and returns what both ignore. */
async function agreed(paths) {
  const { stdout } = await git(root, ['-c', 'core.quotePath=false', 'check-ignore', ...paths], 'git', env).catch(
    (none) => none,
  );
  const ignored = stdout.split('\n').filter(Boolean);
  assert.deepEqual([ignoredOf(root, paths), problems], [ignored, []]);
  return ignored;
}

async function setUp() {
  [root, env, problems] = [scratchFolder(), { HOME: scratchFolder(), XDG_CONFIG_HOME: '' }, []];
  await createRepository(root, {});
}

describe('.gitignore', () => {
  beforeEach(setUp);

  it('agrees with git on nested, anchored and negated rules', async () => {
    const folders = [
      '',
      'gen/',
      'sub/',
      'sub/gen/',
      'sub/deep/',
      'sub/deep/gen/',
      'sub/cache/',
      '[id]/',
      '[id]/x/',
      'i/',
      'local/',
    ];
    const paths = folders.flatMap((folder) =>
      ['a.log', 'keep.log', 'top.txt', 'a.ts', '#b', 'c d'].map((name) => folder + name),
    );
    writeFiles(root, {
      ...emptyFiles(paths),
      '.git/info/exclude': 'local/\nc d\n',
      '.gitignore': '\ufeff*.log\r\n# comment\r\n/top.txt\r\ngen/\r\n',
      'sub/.gitignore': '!keep.log\n!/gen/\ndeep/a.ts  \ncache/\n\\#b\n!c d\n',
      'sub/cache/.gitignore': '!*\n',
      '[id]/.gitignore': '/a.ts\n',
    });
    assert.ok((await agreed(paths)).length > 20);
  });

  it('agrees with git on any rules', async () => {
    const paths = ['', 'a/', 'b/', 'a/b/', 'b/a/', 'a/b/a/'].flatMap((folder) =>
      ['c', 'cd.x', '.d', '{c,d}'].map((name) => folder + name),
    );
    writeFiles(root, emptyFiles(paths));
    const part = fc.constantFrom(...'a b c * ** ? *.x c* [a-c] [!a] [Cc]d.[Xx] \\c .* {c,d} [[:alpha:]]'.split(' '));
    const rule = fc
      .tuple(
        fc.constantFrom('', '', '!', '/', '!/'),
        fc.array(part, { minLength: 1, maxLength: 3 }),
        fc.constantFrom('', '', '/', ' '),
      )
      .map(([start, parts, end]) => start + parts.join('/') + end);
    const rules = fc.array(rule, { maxLength: 5 }).map((lines) => lines.join('\n'));
    const agree = async (outer, inner) => {
      writeFiles(root, { '.gitignore': outer, 'a/.gitignore': inner });
      await agreed(paths);
    };
    await fc.assert(fc.asyncProperty(rules, rules, agree), { seed: 1, numRuns: 300 });
  });

  for (const rule of ['app/', '/packages', '*']) {
    it(`above the workspace applies, but not the rule ${rule}, which ignores the workspace itself`, async () => {
      writeFiles(root, { '.gitignore': `${rule}\n*.log\n` });
      assert.deepEqual(ignoredOf(root, ['packages/app/a.ts', 'packages/app/a.log'], join(root, 'packages', 'app')), [
        'packages/app/a.log',
      ]);
    });
  }

  it('of an outer repository does not reach into a nested one', async () => {
    writeFiles(root, { '.gitignore': 'vendor/\n*.log\n' });
    await createRepository(join(root, 'vendor', 'lib'), { '.gitignore': '*.gen\n' });
    assert.deepEqual(ignoredOf(root, ['vendor/a.ts', 'vendor/lib/a.log', 'vendor/lib/a.gen']), [
      'vendor/a.ts',
      'vendor/lib/a.gen',
    ]);
  });

  it('works in UTF-16, as PowerShell writes it', async () => {
    writeFiles(root, { '.gitignore': Buffer.from('\ufeff*.log\r\n', 'utf16le') });
    assert.deepEqual(ignoredOf(root, ['a.log', 'a.ts']), ['a.log']);
  });

  it('with broken rules still applies the others', async () => {
    writeFiles(root, { '.gitignore': '[z-a]\n[\n!\n/\n(\\\n*.log\n', 'sub/.gitignore': '!\n/\n' });
    assert.deepEqual(ignoredOf(root, ['sub/a.log', 'sub/a.ts']), ['sub/a.log']);
  });

  it('trims only spaces, so GitHub’s rule for macOS icons leaves a folder named Icon watched', async () => {
    writeFiles(root, { '.gitignore': 'Icon\r\r\ntab\t\nspace  \r\nopen[\n*.log\r', 'src/Icon/a.ts': '' });
    assert.deepEqual(await agreed(['src/Icon/a.ts', 'tab', 'space', 'open[', 'a.log']), ['space', 'a.log']);
  });

  it('leaves out a rule that is too long, says so, and applies the others', () => {
    writeFiles(root, { '.gitignore': `${'['.repeat(59_000)}\n*.log\n` });
    assert.deepEqual(ignoredOf(root, ['a.log', 'a.ts']), ['a.log']);
    assert.deepEqual(problems, [`${join(root, '.gitignore')} has a rule of over 1024 characters, which is left out.`]);
  });

  it('is parsed once for all folders that have the same, and again when it has changed', () => {
    const ruleFiles = new RuleFiles(false, env, { warn: assert.fail });
    const rules = (folder) => ruleFiles.ofFolder(join(root, folder), folder)[0].rules;
    writeFiles(root, { '.gitignore': '*.log\n', 'copy/.gitignore': '*.log\n' });
    assert.equal(rules(''), rules('copy/'));
    writeFiles(root, { '.gitignore': '*.log\n*.gen\n' });
    assert.deepEqual([rules('').length, rules('copy/').length], [2, 1]);
  });

  it('keeps a repeated rule once, and rules out a path without compiling', () => {
    const rules = parseRules(['[Ff]ile1.[Tt][Xx][Tt]', '[a-z]name', '[a-z]name'], false);
    assert.deepEqual(
      ['file1.txt', 'aname', 'file2.txt'].map((path) => rules.map((rule) => rule.mayMatch(path))),
      [
        [false, true],
        [true, false],
        [false, false],
      ],
    );
  });

  it('knows a worktree by one key, however its path is spelled', async () => {
    await createRepository(join(root, 'Tree'), {});
    const platform = { ...platformOf(process.platform), keyOf: platformOf('darwin').keyOf };
    const places = new Places(new RuleFiles(true, env, { warn: assert.fail }), platform);
    assert.equal(places.of({ path: root }, 'Tree/').nested.tree.key, join(root, 'Tree').toLowerCase());
  });

  it('applies outside a repository too', async () => {
    const folder = scratchFolder();
    writeFiles(folder, { '.gitignore': '*.log\n' });
    assert.deepEqual(ignoredOf(folder, ['x/a.log', 'x/a.ts']), ['x/a.log']);
  });
});

describe('a file that git tracks', () => {
  beforeEach(setUp);
  const TRACKED = [
    'src/lib/parse.py',
    'src/lib/parse.pyi',
    'src/lib/é 改.py',
    `src/lib/${'long'.repeat(40)}.py`,
    'z.log',
  ];
  const OTHERS = ['src/lib/parse.pyc', 'src/lib/parse', 'a.log'];
  const ALL = [...TRACKED, ...OTHERS];

  async function track() {
    writeFiles(root, { ...emptyFiles(ALL), '.gitignore': 'lib/\n*.log\n' });
    await git(root, ['add', '-f', ...TRACKED]);
  }

  for (const [how, commands] of Object.entries({
    'version 2': [],
    'version 3': ['update-index --skip-worktree src/lib/parse.py'],
    'version 4': ['update-index --skip-worktree src/lib/parse.py', 'update-index --index-version 4'],
    extensions: ['commit -q -m tracked', 'update-index --force-untracked-cache', 'status'],
  })) {
    it(`is not ignored, in an index with ${how}`, async () => {
      await track();
      for (const command of commands) await git(root, command);
      assert.deepEqual(await agreed(ALL), OTHERS);
    });
  }

  it('is not ignored in a repository that uses SHA-256', async () => {
    await git((root = scratchFolder()), 'init -q --object-format=sha256');
    await track();
    assert.deepEqual(await agreed(ALL), OTHERS);
  });

  it('is not ignored in a worktree, which has an index of its own', async () => {
    await track();
    await commit(root, {});
    await git(root, 'worktree add -q tree');
    await git((root = join(root, 'tree')), 'rm -q --cached z.log');
    assert.deepEqual(await agreed(ALL), ['z.log', ...OTHERS]);
  });

  it('is found in any letter case, where the file system ignores that', async () => {
    await track();
    assert.deepEqual(ignoredOf(root, ['SRC/Lib/Parse.py', 'A.LOG'], root, true), ['A.LOG']);
  });

  it('is watched under build, out and dist, but not under node_modules or a temp name', async () => {
    const [watched, always] = [
      ['src/build/plan.ts', 'out/a.ts', 'dist/a.ts'],
      ['node_modules/a.js', '.venv/a.py', 'build/a.tmp'],
    ];
    await commit(root, emptyFiles([...watched, ...always]));
    assert.deepEqual(ignoredOf(root, [...watched, ...always, 'src/build/new.ts']), [...always, 'src/build/new.ts']);
  });

  for (const [cause, spoil] of Object.entries({
    'it is split, by core.splitIndex': () => git(root, 'update-index --split-index'),
    'it is damaged': (index) => writeFiles(root, { '.git/index': index.subarray(0, 100) }),
    'it is of version 5': (index) => writeFiles(root, { '.git/index': index.fill(5, 7, 8) }),
    'it is not an index': () => writeFiles(root, { '.git/index': '' }),
  })) {
    it(`goes by the rules if the index cannot be read, and the log says once that ${cause}`, async () => {
      await track();
      await spoil(readFileSync(join(root, '.git', 'index')));
      assert.deepEqual(ignoredOf(root, ALL), ALL);
      assert.deepEqual(problems, [
        `${join(root, '.git', 'index')} cannot be read (${cause}), so ignore rules apply to tracked files too.`,
      ]);
    });
  }

  it('is not looked for in an index that does not fit beside the others, which the log says once', async () => {
    await track();
    await commit(root, {});
    await git(root, 'worktree add -q tree');
    const [main, other] = ['.git', '.git/worktrees/tree'].map((name) => ({ gitDir: join(root, name) }));
    const tracked = new TrackedFiles(
      false,
      { warn: (problem) => problems.push(problem) },
      timeFor(steadyClock(), 0),
      8,
    );
    const found = () => [main, other].map((repository) => tracked.has(repository, 'z.log'));
    assert.deepEqual([found(), found(), problems.length], [[true, false], [true, false], 1]);
    assert.match(problems[0], /over 8 tracked paths in all/);
  });

  it('is never made up from an index that is cut short', async () => {
    await track();
    await git(root, 'update-index --index-version 4');
    const index = readFileSync(join(root, '.git', 'index'));
    for (let size = 12; size <= index.indexOf('z.log') + 'z.log'.length; size++)
      assert.throws(() => pathsIn(index.subarray(0, size)), /damaged/);
  });
});

describe('the global ignore file', () => {
  beforeEach(setUp);
  const PATHS = ['a.log', 'keep.log', 'a.ts'];

  for (const [how, filesOf] of Object.entries({
    'in its default place': () => ({ '.config/git/ignore': '*.log' }),
    'named in .gitconfig': () => ({
      '.gitconfig': '[user]\r\n\tname = A\r\n[Core] ExcludesFile = "~/my rules" ; mine\r\n',
      'my rules': '*.log',
      '.config/git/ignore': '*.ts',
    }),
    'named on a line that is continued': () => ({
      '.gitconfig': '# No more \\\n[core]\nother = a\\\\\nexcludesfile = ~/my\\\r\n-rules\n',
      'my-rules': '*.log',
    }),
    'named in an included file': () => ({
      '.config/git/config': '[core]\nexcludesfile = ~/old\n[include]\npath = more\n',
      '.config/git/more': '[core]\nexcludesfile = ~/new\n',
      old: '*.ts',
      new: '*.log',
    }),
    'named for this repository’s folder': () => ({
      '.gitconfig': `[includeIf "gitdir:${root.replaceAll('\\', '/')}/"]\npath = here\n[includeIf "gitdir:elsewhere/"]\npath = there\n`,
      here: '[core]\nexcludesfile = ~/logs\n',
      there: '[core]\nexcludesfile = ~/none\n',
      logs: '*.log',
    }),
    'under XDG_CONFIG_HOME': () => ((env.XDG_CONFIG_HOME = join(env.HOME, 'xdg')), { 'xdg/git/ignore': '*.log' }),
  })) {
    it(`counts ${how}, and the repository’s rules win`, async () => {
      writeFiles(env.HOME, filesOf());
      writeFiles(root, { '.gitignore': '!keep.log' });
      assert.deepEqual(await agreed(PATHS), ['a.log']);
    });
  }

  it('counts when the repository names it', async () => {
    writeFiles(root, { rules: '*.ts' });
    await git(root, 'config core.excludesFile rules');
    assert.deepEqual(await agreed(PATHS), ['a.ts']);
  });

  it('is found through links, as into a dotfiles repository', async function () {
    need(this, symbolicLinks);
    writeFiles(env.HOME, { 'dotfiles/config': '[core]\nexcludesfile = ~/.rules', 'dotfiles/rules': '*.ts' });
    symlinkSync(join('dotfiles', 'config'), join(env.HOME, '.gitconfig'));
    symlinkSync(join('dotfiles', 'rules'), join(env.HOME, '.rules'));
    assert.deepEqual(await agreed(PATHS), ['a.ts']);
  });

  it('is found on the home drive before USERPROFILE, if that drive is there', () => {
    const [drive, profile] = [env.HOME, scratchFolder()];
    writeFiles(drive, { 'me/.config/git/ignore': '*.ts' });
    writeFiles(profile, { '.config/git/ignore': 'a.log' });
    const ignoredWith = (HOMEPATH) => (
      (env = { HOMEDRIVE: drive, HOMEPATH, USERPROFILE: profile }),
      ignoredOf(root, PATHS)
    );
    assert.deepEqual(['/me', '/gone'].map(ignoredWith), [['a.ts'], ['a.log']]);
  });

  it('is found in a home that only USERPROFILE names, past files that include each other', () => {
    env = { USERPROFILE: env.HOME };
    writeFiles(env.USERPROFILE, { '.gitconfig': '[include]\npath = .gitconfig', '.config/git/ignore': '*.ts' });
    assert.deepEqual([ignoredOf(root, PATHS), ignoredOf(scratchFolder(), PATHS)], [['a.ts'], []]);
  });
});
