import assert from 'node:assert/strict';
import {
  countOf,
  fileAt,
  MINUTE,
  newEdits,
  play,
  range,
  SECOND,
  source,
  startRun,
  states,
} from '../../../support/core';
import { messages, remove, writeCopies } from '../../../support/scenes';
import { briefOf, pageOf, problemsOf, rowsOf, statusOf, tooltipOf } from '../../../support/surfaces';

describe('a new copy for each try', () => {
  const series = (names, gapMs = 45 * SECOND) =>
    names.map((name, i) => [gapMs, name, source({ 5: `guess(${i});` }, 12)]);
  const PARSERS = ['parser', 'parser_fixed', 'parser_v2', 'parser_final', 'parser_v3', 'parser_new'].map(
    (stem) => `${stem}.py`,
  );

  it('is one loop, with one warning that names the files', () => {
    const run = play(series(PARSERS));
    assert.deepEqual(run.messages, [
      'Likely loop, with 4 near-identical files written in 2 minutes: parser.py, parser_fixed.py, parser_v2.py and parser_final.py.',
    ]);
    assert.deepEqual([run.loops().length, countOf(run.loops()[0]), run.looping()], [1, 6, ['parser_new.py']]);
    assert.match(
      briefOf(run),
      /6 near-identical files were written in 4 minutes: parser\.py, .* and parser_new\.py\.[^]*Go back to one file/,
    );
    assert.match(pageOf(run, { file: fileAt('parser_new.py') }), /The files.*parser_fixed\.py/);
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

describe('a series of copies', () => {
  function series() {
    const run = startRun({ reportToProblems: true });
    writeCopies(run, 4);
    return run;
  }

  it('is named as one on every surface', () => {
    const run = series();
    for (const text of [statusOf(run), tooltipOf(run), rowsOf(run, 'looping')[0].label, pageOf(run, run.loops()[0])])
      assert.ok(text.includes('parser_v1.py and 3 copies'), text);
    for (const text of [messages(run)[0], briefOf(run), problemsOf(run)[0].message])
      assert.match(text, /4 near-identical files/);
  });

  it('can be unmuted after more copies have come', () => {
    const run = series();
    run.apply({ kind: 'mute', file: run.loops()[0].file });
    writeCopies(run, 3, 5);
    run.apply({ kind: 'unmute', file: run.listing().muted[0].file });
    assert.equal(statusOf(run), 'agent looping: parser_v1.py and 6 copies');
  });

  for (const [state, how, end] of [
    [
      'movedOn',
      'new work elsewhere',
      (run) => run.write('main.py', ...newEdits(4).map((text) => text.replaceAll('const', 'let'))),
    ],
    ['movedOn', 'new work in the first file', (run) => run.write('parser_v1.py', ...newEdits(4))],
    ['movedOn', 'new work in the last file', (run) => run.write('parser_v4.py', ...newEdits(4))],
    ['wentQuiet', 'a churn window with no write', (run) => run.wait(5 * MINUTE)],
    ['deleted', 'all but one deleted', (run) => [1, 2, 3].forEach((i) => remove(run, `parser_v${i}.py`))],
    ['going', 'one earlier copy deleted', (run) => remove(run, 'parser_v2.py')],
  ]) {
    it(`is ${state} after ${how}`, () => {
      const run = series();
      end(run);
      assert.deepEqual([states(run), run.looping().length], [[state], Number(state === 'going')]);
    });
  }
});

describe('copies under versioned names', () => {
  const copies = (nameOf, count = 8, textOf = (i) => source({ 5: `Checked ${i} times.` }, 12)) =>
    play(range(count).map((i) => [6 * SECOND, nameOf(i + 1), textOf(i)]));
  const named = (pattern) => (n) => pattern.replace('#', n);

  for (const pattern of [
    ...['report-v#.md', 'v#_report.md', 'docs/v#.md', 'report.v#.txt', 'PLAN_V#.md', 'plan_v1.#.rst'],
    ...['summary_version#.html', 'essay-draft-#.md', 'notes_rev#', 'config_v#.yaml', 'rows_v#.csv'],
    'report-2026-01-31-v#.md',
  ])
    it(`are one loop if they are identical, and else variants: ${pattern}`, () =>
      assert.deepEqual(
        [copies(named(pattern), 8, () => source({}, 12)), copies(named(pattern))].map((run) => run.loops().length),
        [1, 0],
      ));

  it('need not be identical in source', () => assert.equal(copies(named('parser_v#.py')).loops().length, 1));

  it('are counted to the last, in JSON too', () => {
    for (const pattern of ['report_v#.md', 'report_v#.json'])
      assert.deepEqual(
        copies(named(pattern), 382, () => source({}, 12))
          .loops()
          .map(({ copies }) => copies.count),
        [382],
      );
  });

  for (const pattern of [
    ...['status-2026-01-0#.md', 'status_v2_2026-01-0#.md', 'status_v2_2026010#T120000.md', 'nov#.md', 'sample#.txt'],
    ...[
      'sample#_v2.csv',
      'v2_sample_#.yaml',
      'out_csv#.txt',
      'releases/v1.#.0.md',
      'notes-v1.#.0.md',
      'V#__add.sql',
      'reportv#.md',
      'parserv#.py',
    ],
  ])
    it(`are not ${pattern}`, () => {
      assert.deepEqual(copies(named(pattern)).loops(), []);
      assert.deepEqual(copies(named(pattern), 8, () => source({}, 12)).loops(), []);
    });
});
