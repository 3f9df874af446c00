import assert from 'node:assert/strict';
import { play, range, source, startRun } from '../../../support/core';
import { assertLoops, assertQuiet, NAMES, paced } from '../../../support/scenes';
import { rowsOf, statusOf, warningsOf } from '../../../support/surfaces';

describe('more of what was just added', () => {
  const upTo = (i, itemOf) => NAMES.slice(0, i + 1).map(itemOf);

  it('is no loop in the rule under a table that gains columns', () => {
    const row = (i, cellOf) => `| ${upTo(i, cellOf).join(' | ')} |`;
    assertQuiet(paced(range(12).map((i) => source({ 9: [row(i, String), row(i, () => '---'), row(i, () => 'yes')] }))));
  });

  it('is no loop as a placeholder that follows each new column, in the same write or the next', () => {
    const insert = (columns, marks) =>
      source({ 9: `insert into shop (${upTo(columns, String)})`, 30: `values (${upTo(marks, () => '?')})` });
    assertQuiet(paced(range(12).map((i) => insert(i, i))));
    assertQuiet(paced(range(12).flatMap((i) => [insert(i + 1, i), insert(i + 1, i + 1)])));
  });

  it('is no loop as one word that is given to line after line', () => {
    const calls = (i) => source({ 9: NAMES.map((name, n) => `${n < i ? 'await ' : ''}${name}();`) });
    assertQuiet(paced([source(), ...range(12).map(calls)]));
  });
});

it('the example in tries.ts counts as it says', () => {
  const run = startRun();
  run.baseline('a', source({ 40: 'get(url)' }));
  const lines = [
    '(url, 5)',
    '(url, 5, retry)',
    '(url, 30, retry)',
    '(url, 30, retry)',
    '(url, 30, retry)',
    '(url, 5, retry)',
  ];
  const tries = lines.map((line, i) => {
    run.write('a', source({ 40: `${i === 3 ? '// ' : ''}get${line}` }));
    return run.assessment('a').evidence.find(({ kind }) => kind === 'tries')?.count ?? 1;
  });
  assert.deepEqual(tries, [1, 1, 2, 2, 2, 3]);
});

const upTo = (i) => NAMES.slice(0, i + 1);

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
