import assert from 'node:assert/strict';
import { brief } from '../../src/text/forAgent/brief';
import { content } from '../../src/text/timeline/page';
import { countOf, fileAt, flips, MINUTE, play, range, SECOND, source } from '../support/core';

const messages = (run) => run.warnings.map(({ message }) => message);
const briefOf = (run) => brief(run.loops(), run.now);
const pageOf = (run, name) =>
  content(fileAt(name), run.timeline(name), run.view(), { width: 800, timeOfDayOffsetMs: 0 });
const paced = (gapMs, versions, name = 'a.ts') => versions.map((text) => [gapMs, name, text]);

describe('a new copy for each try', () => {
  const series = (names, gapMs = 45 * SECOND) =>
    names.map((name, i) => [gapMs, name, source({ 5: `guess(${i});` }, 12)]);
  const PARSERS = ['parser', 'parser_fixed', 'parser_v2', 'parser_final', 'parser_v3', 'parser_new'].map(
    (stem) => `${stem}.py`,
  );

  it('is one loop, with one warning that names the files', () => {
    const run = play(series(PARSERS));
    assert.deepEqual(messages(run), [
      'Likely loop, with 4 near-identical files written in 2 minutes: parser.py, parser_fixed.py, parser_v2.py and parser_final.py.',
    ]);
    assert.deepEqual([run.loops().length, countOf(run.loops()[0]), run.looping()], [1, 6, ['parser_new.py']]);
    assert.match(
      briefOf(run),
      /6 near-identical files were written in 4 minutes: parser\.py, .* and parser_new\.py\.[^]*Go back to one file/,
    );
    assert.match(pageOf(run, 'parser_new.py'), /The files.*parser_fixed\.py/);
  });

  it('keeps a true count past the names that it keeps', () => {
    const run = play(series(range(50).map((i) => `debug_x${i}.js`)));
    assert.equal(run.loops().length, 1);
    assert.match(briefOf(run), /50 near-identical files .*: debug_x0\.js, .*debug_x49\.js and 30 more\./);
  });

  it('is muted as a whole', () => {
    const run = play(series(PARSERS));
    run.apply({ kind: 'mute', file: fileAt('parser_new.py') });
    run.write('parser_v9.py', source({}, 12));
    assert.deepEqual([run.looping(), run.wait(10 * MINUTE)], [[], []]);
  });

  for (const names of [
    'test_fix.js test_fix2.js test_fix_final.js check_again.js',
    'repro1.sh repro2.sh repro3.sh repro4.sh',
    'deploy.sh deploy2.sh deploy3.sh deploy4.sh',
    'langchain/3d_plot.py langchain/3d_plot_v2.py langchain/3d_plot_v3.py langchain/3d_plot_v4.py',
    'src/Solver.java src/SolverV2.java tmp/SolverFixed.java src/SolverNew.java',
  ]) {
    it(`is found in ${names}`, () => assert.equal(play(series(names.split(' '))).loops().length, 1));
  }

  for (const [kind, nameOf] of Object.entries({
    locales: (i) => `messages_${['en', 'de', 'fr', 'es', 'it', 'nl', 'pt', 'sv'][i]}.ts`,
    migrations: (i) => `db/000${i}_fix_index.py`,
    'Flyway migrations': (i) => `V${i}__fix_index.sql`,
    scaffolding: (i) => `${['User', 'Order', 'Item', 'Cart', 'Shop', 'Tag', 'Post', 'Page'][i]}Controller.ts`,
    fixtures: (i) => `test/fixtures/case${i + 1}.js`,
    'versioned schemas': (i) => `event_v${i + 1}.json`,
    'numbered data': (i) => `sample${i + 1}.json`,
    'one manifest per package': (i) => `packages/v${i}/package.json`,
  })) {
    it(`is not found in ${kind}`, () => assert.deepEqual(play(series(range(8).map(nameOf))).loops(), []));
  }

  it('is not found in files that a script writes at once, or that share only a header', () => {
    assert.deepEqual(play(series(PARSERS, 50)).loops(), []);
    const withHeader = (name) =>
      `# Copyright\n# MIT licence\n${range(9)
        .map((n) => `${name}(${n})\n`)
        .join('')}`;
    assert.deepEqual(play(PARSERS.map((name) => [20 * SECOND, name, withHeader(name)])).loops(), []);
  });

  it('is not found in numbered parts that follow each other quickly', () => {
    const names = range(6).map((i) => `Heading${i + 1}.tsx`);
    assert.deepEqual(play(series(names, 10 * SECOND)).loops(), []);
  });

  it('is found when each file is made empty first', () =>
    assert.equal(play(series(PARSERS).flatMap((write) => [[SECOND, write[1], ''], write])).loops().length, 1));

  it('is not found across working trees', () =>
    assert.deepEqual(play(series(PARSERS.map((name, i) => `tree${i}:${name}`))).loops(), []));
});

describe('the story of a loop', () => {
  it('that swells asks for one clean rewrite', () => {
    const run = play(
      paced(
        MINUTE,
        range(4).map((i) => source({}, 20).repeat(i + 1)),
      ),
    );
    assert.deepEqual(messages(run), [
      'Likely loop in a.ts: written 4 times in 3 minutes, swelling with copies of its own lines.',
    ]);
    assert.match(briefOf(run), /land beside the old text/);
  });

  it('that moves to another spot does not put all attempts down to the last', () => {
    const versions = range(16).map((i) =>
      source({ 40: `guess(${Math.min(i, 7)});`, ...(i > 7 && { 90: `other(${i});` }) }),
    );
    assert.match(
      briefOf(play(paced(10 * SECOND, versions))),
      /- a\.ts: Line 90 was changed at least 8 times [^]*- a\.ts: Line 40 was changed at least 7 times /,
    );
  });

  it('in files that take turns is one warning that names them', () => {
    const writes = flips(8).flatMap((text) => ['a.ts', 'b.ts', 'c.ts'].map((name) => [5 * SECOND, name, text]));
    assert.deepEqual(messages(play(writes)), [
      'Likely loop in a.ts, in turn with b.ts and c.ts: lines 40–41 changed at least 4 times in 45 seconds.',
    ]);
  });

  it('that doubles the backslashes of a line is not about layout', () => {
    const versions = range(8).map((i) => source({ 4: `path = "${'\\'.repeat(2 ** i)}n";` }));
    assert.match(briefOf(play(paced(20 * SECOND, versions))), /guesses at one spot/);
  });
});

describe('a fight with a formatter', () => {
  const SAID = 'ach edit to line 4 was undone within a second, as a formatter or a hook would';
  const kept = source({ 4: 'call(a, b);' });
  const fight = (editOf, undoMs = 600) =>
    range(5).flatMap((i) => [
      [20 * SECOND, 'a.ts', source({ 4: editOf(i) })],
      [undoMs, 'a.ts', kept],
    ]);

  it('is named in the warning, the timeline and the brief', () => {
    const run = play(fight(() => 'call(a, b,);'));
    assert.deepEqual(messages(run), [`Likely loop in a.ts: e${SAID}.`]);
    for (const text of [pageOf(run, 'a.ts'), briefOf(run)]) assert.ok(text.includes(`E${SAID}.`), text);
    assert.doesNotMatch(briefOf(run), /You went back/);
  });

  for (const [how, editOf] of Object.entries({
    'wraps the line': () => ['call(a,', '  b);'],
    'spreads it over four lines': () => ['call(', '  a,', '  b,', ');'],
    'is another each time': (i) => `call(a,${' '.repeat(i + 2)}b);`,
    'adds a line that the tool removes': () => ['import unused;', 'call(a, b);'],
  })) {
    it(`is named when the edit ${how}`, () =>
      assert.match(
        briefOf(play([[0, 'a.ts', kept], ...fight(editOf, 1800)])),
        /Each edit to .* undone within 2 seconds/,
      ));
  }

  for (const [what, edited, settled, said] of [
    ['the order of imports', 'import z;\nimport a;\n', 'import a;\nimport z;\n', 'each edit to lines 1–2 was undone'],
    ['trailing space', 'a  \nb\n', 'a\nb\n', 'each edit was undone'],
  ]) {
    it(`is named when it is over ${what}`, () => {
      const writes = range(5).flatMap(() => [
        [20 * SECOND, 'a.ts', edited + kept],
        [600, 'a.ts', settled + kept],
      ]);
      assert.ok(messages(play(writes))[0].includes(`${said} within a second`));
    });
  }

  it('counts the agent’s edits, and not the tool’s', () => {
    for (const before of [
      [],
      [
        [0, 'a.ts', source({ 9: 'other();' })],
        [20 * SECOND, 'a.ts', kept],
      ],
    ]) {
      const run = play([...before, ...fight(() => 'call(a, b,);'), ...fight(() => 'call(a, b,);').slice(0, 2)]);
      const { changes, writes, reverts } = run.loops()[0];
      // With nothing before it, the first edit cannot be placed. Else the write before changed line 4 too.
      assert.deepEqual([changes.count, writes.count, reverts.count], before.length > 0 ? [7, 7, 5] : [5, 6, 5]);
    }
  });

  it('is named when a tool keeps removing one unused import, while the agent adds other work', () => {
    const writes = range(5).flatMap((i) => {
      const work = Object.fromEntries(range(i + 1).map((n) => [30 + 10 * n, `work(${n});`]));
      return [
        [20 * SECOND, 'a.ts', source({ ...work, 4: ['import unused;', 'call(a, b);'] })],
        [600, 'a.ts', source({ ...work, 4: 'call(a, b);' })],
      ];
    });
    assert.match(messages(play([[0, 'a.ts', kept], ...writes]))[0], /each edit to line 4 was undone within a second/);
  });

  it('is not claimed of an agent’s own flips, slow or fast', () => {
    for (const gapMs of [300, 2000, 20 * SECOND]) assert.doesNotMatch(briefOf(play(paced(gapMs, flips(9)))), /undone/);
  });

  it('is claimed only of the edits that were undone', () => {
    const earlier = paced(
      20 * SECOND,
      range(4).map((i) => source({ 4: `guess(${i});` })),
    );
    const run = play([...earlier, [20 * SECOND, 'a.ts', kept], ...fight(() => 'call(b);')]);
    assert.match(briefOf(run), /Each of the last 5 edits to line 4/);
  });
});

describe('a tool’s writes', () => {
  const timeAt = (ms) => new Date(Date.UTC(2026, 0, 31, 23, 59, 7) + ms);
  const ticks = (format, gapMs, name = 'state.json') =>
    range(40).map((i) => [gapMs, name, `{\n  "name": "sync",\n  "at": "${format(timeAt(i * gapMs))}"\n}\n`]);
  const report = (round) => [
    [40 * SECOND, `src/part${round}.ts`, `export const part = ${round};`],
    ...['index.html', 'final.json'].map((name) => [20, `coverage/${name}`, source({ 3: `${80 + round}% covered` })]),
  ];
  const log = range(60).map((i) => [i % 20 ? 150 : 30 * SECOND, 'dev.log', 'retrying\nrefused\n'.repeat(i + 1)]);

  for (const [name, format] of Object.entries({
    ISO: (time) => time.toISOString(),
    'ISO with an offset': (time) => time.toISOString().replace('Z', '+01:00'),
    'ISO with a space': (time) => time.toISOString().replace('T', ' ').slice(0, 19),
    'ISO, compact': (time) => time.toISOString().slice(0, 19).replace(/[-:]/g, ''),
    brackets: (time) => `[${time.toISOString().slice(11, 19)}]`,
    dashes: (time) => time.toISOString().slice(0, 19).replace('T', ' ').replaceAll(':', '-'),
    HTTP: (time) => time.toUTCString(),
    American: (time) => time.toLocaleString('en-US', { timeZone: 'UTC' }),
    German: (time) => time.toLocaleString('de-DE', { timeZone: 'UTC' }),
    milliseconds: (time) => time.getTime(),
    seconds: (time) => time.getTime() / 1000 + 0.25,
    'a start and two running times': (time) => `${timeAt(0).toISOString()} ${time.toISOString()} ${time.getTime()}`,
  })) {
    it(`are no loop when a clock ticks in ${name}`, () => {
      for (const gapMs of [300, 5 * SECOND, 4 * MINUTE])
        assert.deepEqual(play(ticks(format, gapMs)).loops(), [], `${gapMs}`);
    });
  }

  it('are no loop when a clock in minutes is written more often than it changes', () =>
    assert.deepEqual(play(ticks((time) => time.toISOString().slice(11, 16), 20 * SECOND)).loops(), []));

  for (const guess of [
    (i) => `2024-0${(i % 9) + 1}-15`,
    (i) => `2024-01-1${i}T00:00:00Z`,
    (i) => `1${i}:30`,
    (i) => 1700000000 + 86400 * i,
  ]) {
    it(`are not what guesses like ${guess(1)} are`, () => {
      const run = play(
        range(10).map((i) => [30 * SECOND, 'api.ts', source({ 4: `version = '${guess(i)}';` })]),
        {},
      );
      assert.match(briefOf(run), /api\.ts: Line 4 was changed (at least )?9 times/);
      assert.ok(run.warnings.every(({ noisy }) => !noisy));
    });
  }

  it('are no loop when a log grows', () => assert.deepEqual(play(log).loops(), []));

  it('are no loop when a file that is named like a log grows slowly', () =>
    assert.deepEqual(play(log.map(([, , text]) => [15 * SECOND, 'nohup.out', text])).loops(), []));

  it('do not hide guesses that one patch makes in several files', () => {
    const writes = range(8).flatMap((i) =>
      ['a.ts', 'b.ts', 'c.ts'].map((name, n) => [n ? 5 : 40 * SECOND, name, source({ 9: `guess(${i});` })]),
    );
    assert.equal(play(writes).loops().length, 3);
  });

  it('do not hide a flip in a file whose clock ticks in between', () => {
    const versions = range(12).map((i) =>
      source({ 1: timeAt(i * 20 * SECOND).toISOString(), 40: `x = ${(i >> 1) % 2};` }),
    );
    assert.deepEqual(play(paced(20 * SECOND, versions)).looping(), ['a.ts']);
  });

  for (const [name, writes, message] of [
    [
      'state.json',
      ticks(Number, 30 * SECOND),
      /^state\.json was written 6 times in 3 minutes\. Only the times in it change\.$/,
    ],
    ['dev.log', log, /^dev\.log was written \d+ times in 2 seconds\. It grows like a log\.$/],
    [
      'coverage/index.html',
      range(6).flatMap(report),
      /^2 files were written again and again: .*\. It looks like the output of a tool\.$/,
    ],
  ]) {
    it(`are only busy, and under anySignal lead to Always ignore, for ${name}`, () => {
      const byDefault = play(writes, { burstThreshold: 0 });
      assert.deepEqual([byDefault.warnings, byDefault.view().alarms[0].level], [[], 'busy']);
      const [shown] = play(writes, { burstThreshold: 0, warnOn: 'anySignal' }).warnings;
      assert.match(shown.message, message);
      assert.deepEqual([shown.buttons, shown.noisy.key], [['Show details', 'Always ignore…', 'Warn less'], name]);
    });
  }

  it('do not lead to Always ignore for a source file', () => {
    const [{ buttons }] = play(ticks(Number, 30 * SECOND, 'src/stamp.ts'), { warnOn: 'anySignal' }).warnings;
    assert.deepEqual(buttons, ['Show details', 'Mute for this file', 'Warn less']);
  });
});
