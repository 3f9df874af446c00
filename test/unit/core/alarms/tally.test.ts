import assert from 'node:assert/strict';
import fc from 'fast-check';
import { note } from '../../../../src/text/forAgent/note';
import { fileAt, flips, guesses, range, SECOND, source, startRun } from '../../../support/core';
import { played } from '../../../support/scenes';
import { briefOf, pageOf, problemsOf, rowsOf, tooltipOf, warningsOf } from '../../../support/surfaces';

const FACT = /lines? (\d+)(?:–(\d+))? (?:of \S+ )?(?:was |were )?changed (at least )?(twice|\d+ times) in (\d+ \w+)/i;

function factIn(text) {
  const [, first, last = first, atLeast, times, span] = FACT.exec(text) ?? [];
  return first && { first: +first, last: +last, isBound: !!atLeast, count: parseInt(times) || 2, span };
}

const timelineOf = (run) => pageOf(run, { file: fileAt('a') }, 1000);

const barsIn = (page) => page.match(/class="spot agent hot"/g)?.length ?? 0;

describe('the count of a loop', () => {
  // Only some of these throw the agent's work away.
  const tenEdits = ['f(1)', 'f(1, 2)', 'f(3)', 'f(3, 4)', 'f(5)', 'f(5, 6)', 'f(7)', 'f(8)', 'f(9)', 'f(10)'].map(
    (line) => source({ 21: line }),
  );

  it('is one number on every surface, and that of the bars in the band', () => {
    const run = played(
      tenEdits.map((text) => [2 * SECOND, text]),
      { reportToProblems: true },
    );
    const page = timelineOf(run);
    const texts = [
      warningsOf(run).at(-1).message,
      tooltipOf(run),
      rowsOf(run, 'looping')[0].detail,
      problemsOf(run)[0].message,
      briefOf(run),
      note(run.loops()[0], 'told'),
      page.split('<details>')[0],
    ];
    for (const text of texts) {
      assert.deepEqual(factIn(text), { first: 21, last: 21, isBound: false, count: 10, span: '18 seconds' }, text);
      assert.deepEqual(text.match(/\d+ (times|attempts|tries)/g), ['10 times'], text);
    }
    assert.deepEqual([barsIn(page), /10 writes over 18 seconds/.test(page)], [10, true]);
  });

  it('is a bound if the file’s first write cannot be placed', () => {
    const run = startRun({}, 2 * SECOND);
    run.write('a', ...tenEdits);
    assert.match(briefOf(run), /Line 21 was changed at least 9 times in 16 seconds/);
    assert.equal(barsIn(timelineOf(run)), 9);
  });

  it('leaves out the writes before Not a loop, and so does the band', () => {
    const run = played(guesses(8).map((text) => [10 * SECOND, text]));
    run.apply({ kind: 'dismiss', id: run.loops()[0].id });
    for (const text of flips(6)) {
      run.now += 10 * SECOND;
      run.write('a', text);
    }
    const page = timelineOf(run);
    const [band, bars] = [/class="band" x="([\d.]+)"/, /class="spot agent .*?" x="([\d.]+)"/g];
    const inBand = [...page.matchAll(bars)].filter(([, x]) => +x >= +band.exec(page)[1]);
    assert.deepEqual([factIn(briefOf(run)).count, barsIn(page), inBand.length], [6, 6, 6]);
  });

  it('is what a warning of churn says, if the writes have lines in common', () => {
    const warned = (versions) => {
      const writes = versions.map((text) => [10 * SECOND, text]);
      return warningsOf(played(writes, { warnOn: 'anySignal' }))[0].message;
    };
    const growing = range(7).map((i) => source({ 1: `list(${range(i + 1).map((n) => `item${n}`)});` }));
    const spread = range(7).map((i) => source(Object.fromEntries(range(i + 1).map((n) => [10 * n + 1, 'work();']))));
    assert.equal(warned(tenEdits.slice(0, 7)), 'Line 21 of a was changed 7 times in 60 seconds. This may be a loop.');
    assert.equal(warned(growing), 'Line 1 of a was changed 7 times in 60 seconds. This may be a loop.');
    assert.equal(warned(spread), 'a was written 7 times in 60 seconds. This may be a loop.');
  });

  it('does not go down when a loop of the whole file settles on one line', () => {
    const run = startRun();
    run.write('a', ...Array(6).fill(source()));
    const said = guesses(9).map((text) => (run.write('a', text), rowsOf(run, 'looping')[0].detail.split(' · ')[0]));
    const counts = said.map((fact) => parseInt(/\d+ times/.exec(fact)));
    assert.deepEqual(
      counts,
      counts.toSorted((a, b) => a - b),
    );
    assert.equal(said.at(-1), 'Written 15 times in 2 minutes, mostly at line 40');
  });

  // The oracle holds the text as lines, and notes in each when the agent changed it.
  const edit = fc.record({
    kind: fc.constantFrom('replace', 'replace', 'replace', 'back', 'back', 'gain', 'indent', 'above', 'same'),
    lines: fc.constantFrom([0], [0], [0], [0], [0], [0, 1], [1], [2], [0, 7], [7]),
    author: fc.constantFrom(...Array(10).fill('agent'), 'user', 'git'),
  });

  it('is the number of the agent’s writes that changed those lines, and never goes down', () => {
    const checked = { exact: 0, bound: 0, long: 0 };
    const holds = (edits, wasOpen) => {
      let serial = 0;
      const fresh = () => ({ text: `v${serial++} = f(${serial});`, changedAt: [] });
      const marked = range(8).map(fresh);
      const lines = [
        ...range(5).map(fresh),
        ...marked.flatMap((line, i) => (i === 7 ? [...range(9).map(fresh), line] : line)),
      ];
      const text = () => lines.map((line) => `${line.text}\n`).join('');
      const run = startRun({}, 10 * SECOND);
      if (wasOpen) run.baseline('a', text());
      let pardonedAt = 0;
      const loops = new Map();
      for (const { kind, lines: indexes, author } of edits) {
        const changed = kind === 'same' || kind === 'above' ? [] : indexes.map((i) => marked[i]);
        for (const line of changed) {
          const next = { gain: `${line.text} g${serial++}`, indent: ` ${line.text}`, back: line.was }[kind];
          [line.was, line.text] = [line.text, next ?? fresh().text];
        }
        if (kind === 'above') lines.splice(1, 0, fresh());
        if (author === 'agent') run.write('a', text());
        else run.baseline('a', text(), author);
        if (author === 'agent') for (const line of changed) line.changedAt.push(run.now);
        // A file that only followed other work is pardoned, and its next loop begins after that.
        if (author === 'agent' && run.detector.memory.files.get('a').steps.at(-1).isPardoned) pardonedAt = run.now;

        const [row, { alarm } = {}] = [rowsOf(run, 'looping')[0], run.listing().looping[0]];
        const fact = factIn(row?.detail);
        for (const { id, level, ending } of run.alarms()) if (ending && level !== 'likely') loops.delete(id);
        if (!fact || fact.first < lines.indexOf(marked[0]) + 1) continue;
        const { after = pardonedAt, count = 0 } = loops.get(alarm.id) ?? {};
        loops.set(alarm.id, { after, count: fact.count });
        assert.ok(fact.count >= count, `${count} became ${fact.count}`);
        const there = lines.slice(fact.first - 1, fact.last).flatMap(({ changedAt }) => changedAt);
        const times = [...new Set(there)].filter((at) => at > after).sort((a, b) => a - b);
        if (fact.isBound) assert.ok(fact.count <= times.length);
        else
          assert.deepEqual(
            [fact.count, alarm.changes.firstAt, alarm.changes.lastAt],
            [times.length, times[0], times.at(-1)],
          );

        const page = pageOf(run, alarm, 1000);
        const isWhole = !page.includes('The last ');
        if (isWhole) assert.equal(barsIn(page), fact.count);
        if (isWhole && wasOpen) assert.ok(!fact.isBound);
        checked[isWhole ? (fact.isBound ? 'bound' : 'exact') : 'long']++;
      }
    };
    const edits = fc.array(edit, { minLength: 10, maxLength: 60, size: 'max' });
    fc.assert(fc.property(edits, fc.boolean(), holds), { seed: 20270102, numRuns: 150 });
    assert.ok(
      Object.values(checked).every((claims) => claims > 100),
      JSON.stringify(checked),
    );
  });
});

describe('a formatter’s writes', () => {
  const kept = source({ 4: 'call(a, b);' });
  const EDITS = { layout: 'call(a, b,);', words: 'call(a, b, c);', line: 'import x;\ncall(a, b);' };

  for (const [what, line] of Object.entries(EDITS)) {
    it(`are never the agent’s, however soon each undoes an edit of ${what}`, () => {
      // An edit that is undone before its event comes is never read.
      const round = (delayMs) =>
        delayMs < 100
          ? [[20 * SECOND, kept]]
          : [
              [20 * SECOND, source({ 4: line })],
              [delayMs, kept],
            ];
      const holds = (delays) => {
        const run = played([], {}, kept);
        let [edits, most] = [0, 0];
        for (const [i, [gapMs, text]] of delays.flatMap((delayMs) => [...round(delayMs).entries()])) {
          run.now += gapMs;
          run.write('a', text);
          edits += Number(i === 0);
          if (run.loops().length === 0) continue;
          assert.match(briefOf(run), /formatter/);
          assert.doesNotMatch(briefOf(run), /back and forth/);
          assert.ok((parseInt(/\d+ times/.exec(briefOf(run))) || 2) <= edits, briefOf(run));
          const said = factIn(briefOf(run))?.count ?? most;
          assert.ok(said >= most);
          most = said;
        }
        const [text, read] = [briefOf(run), delays.filter((delayMs) => delayMs >= 100).length];
        if (read >= 2) assert.match(text, /Each edit to line 4 was undone within a second/);
        // A loop that began with edits that were never read goes on by the file's writes.
        if (run.loops()[0].reportsWholeFile) return assert.match(text, /The file was written/);
        const { count, isBound } = factIn(text);
        assert.deepEqual([count, isBound, barsIn(timelineOf(run))], [read, read < delays.length, read]);
      };
      const delays = fc.array(fc.integer({ min: 20, max: 300 }), { minLength: 8, maxLength: 8 });
      const examples = [
        [Array(8).fill(200)],
        [[200, 20, 200, 20, 20, 200, 20, 200]],
        [[20, 20, 200, 200, 200, 200, 200, 200]],
      ];
      fc.assert(fc.property(delays, holds), { seed: 1, numRuns: 60, examples });
    });
  }

  for (const seconds of [
    [0.6, 1.1, 0.8, 1.4, 2.9, 0.7],
    [0.6, 2.9, 0.8, 2.9, 0.7, 2.9],
    [2.9, 0.6, 2.9, 0.8, 40, 2.9],
  ]) {
    it(`are the tool’s at any delay once two were quick: ${seconds.join(', ')} seconds`, () => {
      const edit = [20 * SECOND, source({ 4: EDITS.words })];
      for (const rounds of [4, 5, 6]) {
        const writes = seconds.slice(0, rounds).flatMap((delay) => [edit, [delay * SECOND, kept]]);
        const text = briefOf(played(writes, {}, kept));
        const longest = Math.ceil(Math.max(...seconds.slice(0, rounds)));
        assert.match(text, new RegExp(`changed ${rounds} times[^]*Each edit to line 4 was undone within ${longest} s`));
        assert.doesNotMatch(text, /back and forth/);
      }
    });
  }

  it('are not counted when they lay each guess out, and are drawn as a tool’s', () => {
    const writes = range(8).flatMap((i) => [
      [20 * SECOND, source({ 4: `guess( '${i}' )` })],
      [300, source({ 4: `guess("${i}");` })],
    ]);
    const run = played(writes);
    assert.match(briefOf(run), /Line 4 was changed 8 times in 2 minutes/);
    assert.deepEqual([barsIn(timelineOf(run)), timelineOf(run).match(/class="spot tool/g).length], [8, 8]);
  });

  it('are not made of an agent’s own flips, at a steady pace or with one quick second thought', () => {
    for (const gapsMs of [
      Array(8).fill(300),
      Array(8).fill(2000),
      ...[1, 3, 7].map((i) => Array(8).fill(9000).with(i, 500)),
      // One quick turn each way is no tool, which would always put the same text back.
      Array(8).fill(9000).with(2, 500).with(5, 500),
    ]) {
      const run = played(flips(8).map((text, i) => [gapsMs[i], text]));
      assert.match(briefOf(run), /changed 8 times[^]*back and forth/);
    }
  });
});
