import assert from 'node:assert/strict';
import { MINUTE, play, range, SECOND, source, startRun } from '../support/core';
import { rowsOf, statusOf, warningsOf } from '../support/surfaces';

const NAMES = 'cart order stock price tax ship mail login search export import report scan sync bill'.split(' ');
const paced = (versions, name = 'src/a.js', gapMs = 20 * SECOND) => versions.map((text) => [gapMs, name, text]);
const upTo = (i) => NAMES.slice(0, i + 1);

function assertQuiet(writes) {
  const run = play(writes, {});
  assert.deepEqual([run.warnings.map(({ message }) => message), run.loops(), run.looping()], [[], [], []]);
}

const assertLoops = (writes, name = 'src/a.js') => assert.deepEqual(play(writes).looping(), [name]);

describe('a line that gains words is no try', () => {
  for (const [what, lineOf] of Object.entries({
    'an export list': (names) => `module.exports = { ${names.join(', ')} };`,
    'a sorted import': (names) => `from shop import ${names.toSorted().join(', ')}`,
    'a union': (names) => `type Kind = ${names.map((name) => `'${name}'`).join(' | ')};`,
    'a table row': (names) => `| steps | ${names.join(' | ')} |`,
    'a list in a sentence': (names) => `It covers ${new Intl.ListFormat('en-GB').format(names)}.`,
    'a list that a formatter wraps': (names) => `export {${names.join(names.length > 5 ? ',\n  ' : ', ')}};`,
  })) {
    const functions = (i) => upTo(i).map((name) => `function ${name}(rows) {\n  return rows.map(to_${name});\n}\n\n`);
    it(what, () => assertQuiet(paced(range(15).map((i) => source({ 9: lineOf(upTo(i)) })))));
    it(`${what}, with a new function right above it`, () =>
      assertQuiet(paced(range(15).map((i) => `${functions(i).join('')}${lineOf(upTo(i))}\n`))));
  }

  it('nor do two corrections among many gains make it one', () => {
    const names = (i) => upTo(i).map((name, n) => (n === i && i % 5 === 4 ? `${name}x` : name));
    assertQuiet(paced(range(15).map((i) => source({ 9: `export { ${names(i).join(', ')} };` }))));
  });
});

describe('a long line', () => {
  const sentence = (name, isPolished) =>
    isPolished
      ? `Then a job for the ${name} runs, and it is done.`
      : `The ${name} step is one that gets run after that.`;
  const paragraph = (done) => NAMES.map((name, n) => sentence(name, n < done)).join(' ');

  it('may be polished sentence by sentence, also by the agent that wrote it', () => {
    const versions = range(15).map((i) => `# Shop\n\n${paragraph(i)}\n`);
    assertQuiet(paced(versions, 'README.md'));
    assertQuiet(paced(['# Shop\n', ...versions], 'README.md'));
  });

  it('may be so in a script with no spaces', () =>
    assertQuiet(
      paced(
        range(12).map((i) =>
          range(12)
            .map((n) => `这是${n < i ? '很好' : '不对'}的一句话，请看。`)
            .join(''),
        ),
        'README.md',
      ),
    ));

  it('loops when one word of it is guessed at', () =>
    assertLoops(paced(range(8).map((i) => paragraph(0).replace('tax', NAMES[i + 5])))));
});

describe('new content', () => {
  const script = (i) => `const shop = require('../shop');\nconst answer = shop.${NAMES[i]}();\nconsole.log(answer);\n`;

  it('is no try in a file that is used again for something else', () => {
    const body = (i) =>
      `${range(3)
        .map(
          (n) =>
            `The ${range(5)
              .map((k) => `${NAMES[i]}${n}${k}`)
              .join(' ')}.`,
        )
        .join('\n')}\n`;
    assertQuiet(paced(range(12).map(body), 'issue.md'));
    assertLoops(
      paced(
        range(6).map((i) => body(i % 2)),
        'issue.md',
      ),
      'issue.md',
    );
  });

  it('is a try in a file that is one short value', () =>
    assertLoops(
      paced(
        range(8).map((i) => `${14 + i}\n`),
        '.nvmrc',
      ),
      '.nvmrc',
    ));

  for (const name of ['tmp/ask.js', 'probe.js', 'scripts/repro2.js', 'app/.scratch/ask.js']) {
    it(`is no try in ${name}, unless it comes back`, () => {
      assertQuiet(paced(range(12).map(script), name));
      assertLoops(
        paced(
          range(6).map((i) => script(i % 2)),
          name,
        ),
        name,
      );
    });
  }

  for (const name of [
    'retry.js',
    'test_totals.py',
    'src/debug/adapter.js',
    'src/probe.js',
    'verify.js',
    'scripts/check_totals.js',
  ])
    it(`is a try in ${name}`, () => assertLoops(paced(range(8).map(script), name), name));
});

describe('a conflict that git has marked', () => {
  const marked = (i) => source({ 9: ['<<<<<<< HEAD', 'ours();', '=======', `theirs(${i});`, '>>>>>>> topic'] });

  for (const [side, kept] of Object.entries({ ours: () => 'ours();', theirs: (i) => `theirs(${i});` })) {
    it(`is a new job each time, when the agent keeps ${side}`, () => {
      const run = startRun({ warnOn: 'anySignal', churnThreshold: 20 });
      const signals = range(9).flatMap(
        (i) => (run.baseline('a', marked(i), 'git'), run.write('a', source({ 9: kept(i) }))),
      );
      assert.deepEqual([signals.join(''), run.assessment('a').confidence], ['', 0]);
    });
  }

  it('does not hide a loop in a file that always has such marks', () => {
    const run = startRun();
    run.baseline('a', marked(0));
    for (let i = 0; i < 4; i++) {
      run.write('a', `${marked(0)}again();\n`);
      run.baseline('a', marked(0), 'git');
    }
    assert.equal(run.loops().length, 1);
  });
});

it('guesses that git takes back one by one are tries', () => {
  const run = startRun();
  run.baseline('a', source());
  for (const i of range(7)) {
    run.write('a', source({ 40: `guess(${i});` }));
    run.baseline('a', source(), 'git');
  }
  assert.match(rowsOf(run, 'looping')[0].detail, /^Line 40 changed 7 times in 60 seconds/);
});

it('edits that the user turns down one by one are no tries, unless the same one comes back', () => {
  const loops = [(i) => i, () => 0].map((guessOf) => {
    const run = startRun();
    run.baseline('a', source());
    for (const i of range(9)) {
      run.weigh('a', source({ 40: `guess(${guessOf(i)});` }));
      run.baseline('a', source(), 'user');
    }
    return run.loops().length;
  });
  assert.deepEqual(loops, [0, 1]);
});

describe('taking out what was only just added', () => {
  const withLine = (line) => source({ 40: ['fixed();', ...(line ? [line] : [])] });
  const after = (lines, settings) => {
    const run = startRun(settings);
    run.write('a', ...lines.map(withLine));
    return [statusOf(run), warningsOf(run).length, run.view().alarms.length];
  };

  for (const line of ['console.log(total);', 'assert(total > 0);']) {
    it(`is listed and only busy the first time: ${line}`, () =>
      assert.deepEqual(after(['', line, '']), ['agent busy: a', 0, 1]));
    it(`warns the second time: ${line}`, () =>
      assert.deepEqual(after(['', line, '', line]), ['agent looping: a', 1, 1]));
    it(`warns at once under anySignal: ${line}`, () =>
      assert.deepEqual(after(['', line, ''], { warnOn: 'anySignal' }), ['agent looping: a', 1, 1]));
  }

  it('stays quiet for one print after another at one place', () =>
    assertQuiet(paced(NAMES.flatMap((name) => ['', `console.log(${name});`]).map(withLine))));

  it('is not held against the line beside it', () => {
    const prints = NAMES.slice(0, 3).flatMap((name) => ['', `console.log(${name});`]);
    const guessed = (count) => [
      ...[...prints, ''].map(withLine),
      ...range(count).map((i) => source({ 40: `guess(${i});` })),
    ];
    assert.deepEqual(play(paced(guessed(5))).loops(), []);
    assert.match(rowsOf(play(paced(guessed(8))), 'looping')[0].detail, /^Line 40 changed at least 8 times/);
  });

  it('is a loop for one guess after another at one place', () =>
    assertLoops(paced(NAMES.flatMap((name) => ['', `reset(${name});`]).map(withLine))));

  for (const other of ['limit - 1', 'limit', 'limit + 1 + slack']) {
    it(`is not a fix that becomes "${other}" and is put back`, () => {
      const run = startRun();
      run.write('a', ...['limit + 1', other, 'limit + 1'].map((text) => source({ 40: `return ${text};` })));
      assert.deepEqual([statusOf(run), warningsOf(run).length], ['agent looping: a', 1]);
    });
  }
});

describe('lines that only print', () => {
  const prints = (i) =>
    Object.fromEntries(
      range(i + 1).map((n) => [
        50 + 5 * n,
        [`const value${50 + 5 * n} = compute(${50 + 5 * n});`, `console.log(${NAMES[n]});`],
      ]),
    );
  const guess = (i) => ({ 40: `limit = ${i};` });

  for (const [where, writesOf] of Object.entries({
    'in another file': (i) => [
      ['src/a.js', source(guess(i))],
      ['test/a.test.js', source(prints(i))],
    ],
    'in the same file': (i) => [
      ['src/a.js', source({ ...guess(i), ...prints(i - 1) })],
      ['src/a.js', source({ ...guess(i), ...prints(i) })],
    ],
    'in the same write': (i) => [['src/a.js', source({ ...guess(i), ...prints(i) })]],
    'in a new file each time': (i) => [
      ['src/a.js', source(guess(i))],
      [`src/${NAMES[i]}.js`, `console.log(${NAMES[i]});\n`],
    ],
  })) {
    it(`excuse no guess: ${where}`, () =>
      assertLoops(range(9).flatMap((i) => writesOf(i).map((write) => [15 * SECOND, ...write]))));
  }

  for (const name of ['src/a.js', 'src/b.js']) {
    it(`end no loop: in ${name}`, () => {
      const printed = range(10).map((i) => source({ ...guess(7), ...prints(i) }));
      assertLoops([...paced(range(8).map((i) => source(guess(i)))), ...paced(printed, name)]);
    });
  }
});

describe('a tool', () => {
  const timeAt = (ms) => new Date(Date.UTC(2026, 0, 31, 9) + ms).toISOString();

  for (const stamped of [0, 2, 4]) {
    it(`that is run again and changes only a time is no loop, with the time in file ${stamped + 1} of 5`, () => {
      const run = (i) =>
        range(5).map((n) => [
          n ? 5 : 40 * SECOND,
          `site/${NAMES[n]}.html`,
          `<h1>${NAMES[n]}</h1>\n${n === stamped ? timeAt(i * 40 * SECOND) : ''}`,
        ]);
      assertQuiet(range(8).flatMap(run));
    });
  }

  it('that only ticks beside identical rewrites does not excuse them', () =>
    assertLoops(
      range(6).flatMap((i) => [
        [10 * SECOND, 'state.json', timeAt(i * 20 * SECOND)],
        [10 * SECOND, 'src/a.js', source()],
      ]),
    ));

  for (const times of ['2:30 14:30', '2:30 2:31', '2:30 14:30 02:30 2:30pm 14:30h 02:30am 2:30PM 14:30Z']) {
    const all = times.split(' ');
    it(`is not what goes through ${times}`, () =>
      assertLoops(
        paced(
          range(8).map((i) => source({ 40: `at('${all[i % all.length]}');` })),
          'src/a.js',
          30 * SECOND,
        ),
      ));
  }

  it('that puts back the blank lines which each patch drops is no loop beside real progress', () => {
    const work = (i) => source(Object.fromEntries(range(i + 1).map((n) => [5 + 9 * n, `work(${n});`])));
    assertQuiet(paced(range(10).flatMap((i) => [work(i), `${work(i)}\n\n`])));
  });

  for (const [how, broken] of Object.entries({ removes: [], replaces: 'if (false) {}' })) {
    const check = range(6).flatMap((n) => [source({ [10 + 10 * n]: broken }), source()]);
    const runs = range(3).flatMap(() =>
      paced(check, 'src/a.js', 2 * SECOND).with(0, [2 * MINUTE, 'src/a.js', check[0]]),
    );

    it(`that ${how} six guards in turn and restores the file is no loop, however often it runs`, () => {
      const run = play([[0, 'src/a.js', source()], ...runs], {});
      assert.deepEqual([run.loops(), statusOf(run)], [[], 'agent busy: a.js']);
    });

    it(`that ${how} them does not hide a flip afterwards`, () =>
      assertLoops([...runs, ...paced(range(8).map((i) => check[i % 2]))]));
  }
});
