import assert from 'node:assert/strict';
import { MINUTE, play, range, SECOND, source } from '../../../support/core';
import { assertLoops, assertQuiet, NAMES, paced } from '../../../support/scenes';
import { statusOf } from '../../../support/surfaces';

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
