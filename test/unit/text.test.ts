import assert from 'node:assert/strict';
import fc from 'fast-check';
import { logLine } from '../../src/text/forUser/log';
import { status } from '../../src/text/forUser/status';
import { shell } from '../../src/text/timeline/page';
import { letter } from '../../src/text/versions';
import { fileAt, flips, guesses, MINUTE, newEdits, range, source, startRun } from '../support/core';
import { briefOf, pageOf as pageOn, problemsOf, rowsOf, tooltipOf, warningsOf } from '../support/surfaces';

function runWith(files, paceMs, settings) {
  const run = startRun(settings, paceMs);
  const all = Object.entries(files).map(([name, given]) => [name, Array.isArray(given) ? given : flips(given)]);
  // The first two writes of a file are new edits, which would end the single revert of a file before it.
  const early = all.every(([, versions]) => versions.length === 3) ? 2 : 0;
  for (const [name, versions] of all) run.write(name, ...versions.slice(0, early));
  for (const [name, versions] of all) run.write(name, ...versions.slice(early));
  return run;
}

const pageOf = (run, name, width) => pageOn(run, { file: fileAt(name) }, width);
const leadOf = (run, name) => /id="lead".*?>(.*)</.exec(pageOf(run, name))[1];

const SCORE_OR_VERDICT = /confidence|productive|thrashing|oscillating|stalled/i;

describe('the status bar', () => {
  it('is calm, or off', () => {
    assert.equal(status(startRun().view()).text, '$(pulse) agent: calm');
    assert.equal(status(startRun({ enabled: false }).view()).text, 'agent: off');
  });

  it('names the latest file and counts the others', () => {
    const { text, tooltip, isAlarming } = status(runWith({ 'a.ts': 3, 'b.ts': 3, 'src/foo.ts': 3 }).view());
    assert.deepEqual([text, isAlarming], ['$(warning) agent looping: foo.ts +2', false]);
    assert.match(tooltip, /src\\\/foo\\\.ts\*\* went back to an earlier version\. This may be a loop[^]*\[Warn less\]/);
  });

  it('has the warning’s words in its tooltip, and no verdict or score', () => {
    for (const versions of [flips(3), guesses(6), flips(8), guesses(8)]) {
      const run = runWith({ 'src/a.ts': versions });
      assert.equal(tooltipOf(run).split('\n')[0], warningsOf(run)[0].message);
      assert.doesNotMatch(tooltipOf(run), SCORE_OR_VERDICT);
    }
  });

  it('is alarming for a likely loop, and not once its file is deleted', () => {
    const run = runWith({ 'a.ts': 5 });
    assert.equal(status(run.view()).isAlarming, true);
    run.apply({ kind: 'delete', file: fileAt('a.ts') });
    assert.deepEqual(
      [status(run.view()).text, status(run.view()).isAlarming],
      ['$(pulse) agent: calm · 1 past loop', false],
    );
  });

  it('counts the loops that ended unseen', () => {
    const run = runWith({ 'a.ts': 5, 'b.ts': 5, 'weak.ts': 3 });
    run.wait(5 * MINUTE);
    const { text, tooltip, isAlarming } = status(run.view());
    assert.deepEqual([text, isAlarming], ['$(pulse) agent: calm · 2 past loops', false]);
    assert.match(tooltip, /\(went quiet\): lines 40–41 changed at least 4 times in 30 seconds/);
  });

  it('says "many files" for a burst alone', () => {
    const run = startRun();
    run.apply({ kind: 'unread', count: 60 });
    assert.equal(status(run.view()).text, '$(pulse) agent busy: many files');
    run.set({ warnOn: 'anySignal' });
    assert.equal(status(run.view()).text, '$(warning) agent looping: many files');
    run.write('a.ts', ...flips(3));
    assert.equal(status(run.view()).text, '$(warning) agent looping: a.ts');
  });

  it('names the working tree where there are several', () => {
    const run = runWith({ 'main:a.ts': 1, 'fix-dates:src/date.js': 5 });
    assert.equal(status(run.view()).text, '$(warning) agent looping: date.js (fix-dates)');
    assert.match(warningsOf(run)[0].message, /^Likely loop in src\/date\.js \(fix-dates\): /);
    assert.match(rowsOf(run, 'looping')[0].description, /^src \(fix-dates\) · /);
  });
});

describe('a warning', () => {
  const [ONE_LOOP, ONE_WEAK] = ['Copy brief', 'Warn less'].map((last) => ['Show details', 'Mute for this file', last]);
  const retries = range(8).map((i) => source({ 21: `retry(${i});` }));

  for (const [files, message, buttons, paceMs] of [
    [
      { 'src/retry.ts': retries },
      'Likely loop in src/retry.ts: line 21 changed at least 7 times in 2 minutes.',
      ONE_LOOP,
      20_000,
    ],
    [
      { 'a.ts': Array(4).fill('A') },
      'Likely loop in a.ts: written 4 times in 30 seconds, 3 of them with nothing new. A formatter may be undoing the edits.',
      ONE_LOOP,
    ],
    [{ 'src/cart.js': newEdits(6) }, 'src/cart.js was written 6 times in 50 seconds. This may be a loop.', ONE_WEAK],
    [{ 'src/date.js': 3 }, 'src/date.js went back to an earlier version. This may be a loop.', ONE_WEAK],
    [
      { 'a.ts': guesses(6) },
      'Line 40 of a.ts was changed at least 5 times in 40 seconds. This may be a loop.',
      ONE_WEAK,
    ],
    [{ a: 5, b: 5 }, 'Likely loop in 2 files: a and b.', ['Show details', 'Copy brief']],
    [
      { a: 3, b: 3, c: 3, d: 3, e: 3 },
      '5 files went back to earlier versions: a, b, e and 2 more. This may be a loop.',
      ['Show details', 'Warn less'],
    ],
  ]) {
    it(message, () => {
      const [first] = warningsOf(runWith(files, paceMs, { warnOn: 'anySignal' }));
      assert.deepEqual([first.message, first.buttons], [message, buttons]);
    });
  }

  it('of a burst gives its count as a bound, and can warn less', () => {
    const run = startRun();
    run.apply({ kind: 'unread', count: 60 });
    assert.deepEqual(warningsOf(run), [
      {
        message: 'Many files changed at once: at least 60 writes within a minute.',
        buttons: ['Show details', 'Warn less'],
      },
    ]);
  });

  it('has at most 160 characters, and no score or verdict, whatever the names', () => {
    const name = fc.array(fc.constantFrom('a', '/', '](', '$(', '😀', 'long-name'), {
      minLength: 1,
      maxLength: 90,
      size: 'max',
    });
    const file = fc.tuple(fc.constantFrom('', `${'tree'.repeat(20)}:`), name, fc.constantFrom(3, 6));
    const holds = (files, hasBurst) => {
      const run = runWith(Object.fromEntries(files.map(([tree, parts, count]) => [tree + parts.join(''), count])), 0);
      if (hasBurst) run.apply({ kind: 'unread', count: 100_000 });
      const warnings = warningsOf(run);
      assert.ok(warnings.length > 0);
      for (const { message } of warnings) {
        assert.ok(message.length <= 160 && message.endsWith('.') && message.isWellFormed(), message);
        assert.doesNotMatch(message, SCORE_OR_VERDICT);
      }
    };
    fc.assert(fc.property(fc.array(file, { minLength: 1, maxLength: 5 }), fc.boolean(), holds), { seed: 1 });
  });

  it('keeps the name of a file with a long path', () => {
    const [{ message }] = warningsOf(runWith({ [`${'folder/'.repeat(40)}retry.ts`]: 5 }));
    assert.match(
      message,
      /^Likely loop in folder\/.*….*\/retry\.ts: lines 40–41 changed at least 4 times in 30 seconds\.$/,
    );
  });
});

describe('the log', () => {
  it('has the verdict, the score and the reasons, and marks a count that is a bound', () => {
    const run = runWith({ 'a.ts': range(120).map((i) => source({}, i + 1)) }, 1000);
    assert.match(
      logLine(run.listing().busy[0].alarm.event),
      /^churn: a\.ts was written at least 100 times in 99 seconds\. No sign of a loop \(confidence in a loop: 0 of 100\)\.$/,
    );
    assert.match(
      logLine(runWith({ 'a.ts': guesses(7) }).loops()[0].event),
      /a likely loop \(confidence in a loop: \d+ of 100\)\. How the confidence adds up: 6 tries at line 40; /,
    );
  });
});

describe('a row', () => {
  it('leads with the name, then the folder, the state and the time', () => {
    const run = runWith({ 'src/net/a.ts': 7 });
    run.wait(6 * MINUTE);
    assert.deepEqual(rowsOf(run, 'earlier'), [
      {
        label: '$(history) a.ts',
        description: 'src/net · went quiet · 6 minutes ago',
        detail: 'Lines 40–41 changed at least 6 times in 50 seconds · 5 reverts · 1 churn alert',
      },
    ]);
  });

  it('leaves out counts of zero', () => {
    const run = runWith({ 'a.ts': 3 });
    assert.deepEqual(rowsOf(run, 'looping'), [
      {
        label: '$(warning) a.ts',
        description: 'may be a loop · under a minute ago',
        detail: 'Lines 40–41 changed at least twice in 10 seconds · 1 revert',
      },
    ]);
    run.apply({ kind: 'unread', count: 60 });
    assert.match(rowsOf(run, 'looping')[0].detail, / seconds · 1 revert · 1 burst$/);
  });

  it('says the same of a loop after honest edits, and there is no second row', () => {
    const run = runWith({ 'a.ts': 6 });
    const [{ detail }] = rowsOf(run, 'looping');
    run.write('a.ts', ...newEdits(4, { 40: ['x = 1;', 'y = 1;'] }));
    assert.deepEqual([rowsOf(run, 'earlier')[0].detail, rowsOf(run, 'signals')], [detail, []]);
  });
});

describe('the brief', () => {
  it('says what was tried where, how often and what came back, with paths from the working tree', () => {
    const run = runWith({ 'main:b.ts': 1, 'fix-dates:src/a.ts': 5 });
    assert.deepEqual(briefOf(run).split('\n').slice(1, 4), [
      '- src/a.ts: Lines 40–41 were changed at least 4 times in 30 seconds.',
      '  3 of those writes put the whole file back as it had been before.',
      '',
    ]);
  });

  it('asks for a next step that fits the shape, in none of the scorer’s words', () => {
    const briefs = [flips(8), guesses(8), Array(8).fill(source())].map((versions) => briefOf(runWith({ a: versions })));
    assert.match(briefs[0], /one change that meets both needs/);
    assert.match(briefs[1], /Get a new fact[^]*rule out/);
    assert.match(briefs[2], /Read the file from disk/);
    assert.doesNotMatch(
      briefs.join(),
      /confidence|thrashing|oscillating|stalled|already been edited|earlier edits|of the last/i,
    );
    assert.doesNotMatch(briefs.join(), /→|\b[A-H]\b/);
  });

  it('says how a past loop ended, and does not ask to stop it', () => {
    const run = runWith({ a: 5 });
    run.write('a', ...newEdits(4, { 40: ['x = 0;', 'y = 0;'] }));
    assert.match(
      briefOf(run),
      /Then you moved on to new work\.[^]*That is over\. If you come back to it:\n1\. Say what/,
    );
    assert.doesNotMatch(briefOf(run), /stop|You are/);
  });

  it('gives each kind of loop its own advice, within 20 lines', () => {
    const run = startRun({}, 3000);
    const files = { a: flips(9), b: guesses(9), c: flips(9), d: Array(9).fill(source()), e: flips(9) };
    for (const [name, versions] of Object.entries(files)) run.write(name, ...versions);
    const lines = briefOf(
      run,
      run.loops().map((loop) => ({ ...loop, state: 'going', ending: undefined })),
    ).split('\n');
    assert.ok(lines.length <= 20);
    assert.match(
      lines.slice(-3).join('\n'),
      /^- For e, .* and c, .*meets both needs.*\n- For d: .*Read the file from disk.*\n- For b, line 40: .*Get a new fact/,
    );
  });

  it('marks the versions of git and of the user, and does not say that the agent went back to them', () => {
    const run = startRun();
    for (const author of ['git', 'user', 'git']) {
      run.write('a', source({ 40: 'attempt();' }));
      run.baseline('a', source(), author);
    }
    assert.match(briefOf(run), /2 of those writes put the whole file back as it had been before\.$/m);
    assert.deepEqual(
      pageOf(run, 'a').match(/class="version \w+ returned"/g),
      Array(2).fill('class="version agent returned"'),
    );
    assert.match(pageOf(run, 'a'), /A → B \(git\) → A → B \(you\) → A → B \(git\)/);
  });

  it('is there for a suspected loop, and not for work with no sign of one', () => {
    const run = runWith({ fine: newEdits(6) });
    assert.deepEqual([run.detector.reports.briefs(run.now), run.listing().busy.length], [[], 1]);
    assert.doesNotMatch(pageOf(run, 'fine'), /Brief/);
    run.write('suspect', ...guesses(6));
    assert.match(briefOf(run), /suspect: Line 40 was changed at least 5 times/);
    assert.match(pageOf(run, 'suspect'), /Copy Loop Brief/);
  });

  it('has true counts, at most 20 lines and no content', () => {
    const run = startRun({}, 100);
    for (const version of flips(50)) for (const i of range(9)) run.write(`a\n${i}`, version);
    const text = briefOf(run);
    assert.ok(text.split('\n').length <= 20);
    assert.match(text, /changed at least 49 times[^]*48 of those writes put[^]*And 5 more files[^]*stop editing/);
    assert.doesNotMatch(text, /x = |compute/);
  });

  it('in the Problems panel has no score', () =>
    assert.doesNotMatch(
      problemsOf(runWith({ a: 5 }, undefined, { reportToProblems: true }))[0].message,
      SCORE_OR_VERDICT,
    ));
});

describe('the timeline', () => {
  it('letters versions past Z', () =>
    assert.deepEqual([0, 25, 26, 27, 702].map(letter), ['A', 'Z', 'AA', 'AB', 'AAA']));

  it('leads with one sentence on what happened', () => {
    const run = runWith({ loop: guesses(8), weak: 3 });
    run.wait(5 * MINUTE);
    assert.equal(
      leadOf(run, 'loop'),
      'Line 40 was changed at least 7 times in 60 seconds, and then the writes stopped.',
    );
    assert.equal(
      leadOf(run, 'weak'),
      'This file went back to an earlier version. This may be a loop. Then the writes stopped.',
    );
  });

  it('keeps the arithmetic behind a disclosure, and says why it stops at 100', () => {
    const [outside, inside] = pageOf(runWith({ a: 12 }), 'a').split('<details>');
    assert.doesNotMatch(outside, /\+\d/);
    assert.match(inside, /\+70[^]*The sum is \d{3}, and confidence stops at 100/);
  });

  it('draws an arc for each return and a spot for each edit', () => {
    const html = pageOf(runWith({ a: 4 }), 'a');
    assert.match(html, /A → B → A → B/);
    assert.deepEqual([html.match(/class="arc"/g).length, html.match(/data-line="40"/g).length], [2, 3]);
  });

  it('has no letter chain when nothing came back', () =>
    assert.doesNotMatch(pageOf(runWith({ a: guesses(8) }), 'a'), /→/));

  it('shows as many writes as fit, and says of how many', () => {
    const run = runWith({ a: 50 });
    assert.match(pageOf(run, 'a', 900), /The last 41 of 50 writes/);
    assert.match(pageOf(run, 'a', 350), /The last 14 of 50 writes[^]*<svg width="350"/);
  });

  it('says when ThrashWatch is off', () => {
    const run = runWith({ a: 5, b: 3 });
    run.set({ enabled: false });
    for (const name of 'ab') assert.match(pageOf(run, name), /ThrashWatch is off/);
    assert.doesNotMatch(pageOf(run, 'b'), /will show up/);
  });

  it('draws a single write, and an empty file', () => {
    const run = startRun();
    for (const version of ['', 'a', '']) {
      run.write('a', version);
      assert.doesNotMatch(pageOf(run, 'a'), /NaN|Infinity|undefined/);
    }
  });

  it('allows nothing but its own script and style', () => {
    assert.match(shell('self', 'assets'), /content="default-src 'none'; style-src self; script-src 'nonce-[\w-]+';/);
  });
});

describe('a file name stays text', () => {
  const NAME = '[x](command:quit) $(bug) <img src=x> www.example.com\n.ts';
  const PATH = `${NAME}/${NAME}`;
  const run = startRun();
  for (const version of flips(5)) for (const name of [`${PATH}2`, PATH]) run.write(name, version);

  it('in the status bar, the warning and the QuickPick', () => {
    const [{ label, description }] = rowsOf(run, 'looping');
    for (const text of [status(run.view()).text, warningsOf(runWith({ [NAME]: 3 }))[0].message, label, description]) {
      assert.doesNotMatch(text, /\]\(|\$\(bug|\n/);
      assert.ok(text.replaceAll('\u200b', '').includes('[x](command:quit) $(bug)'));
    }
  });

  it('in the tooltip', () => assert.ok(status(run.view()).tooltip.includes('\\<img src\\=x\\> www\\.example\\.com')));
  it('in the log', () => assert.doesNotMatch(logLine(runWith({ [NAME]: 3 }).view().alarms[0].event), /\n/));
  it('in the timeline', () => {
    assert.match(pageOf(run, PATH), /Looping in step/);
    assert.doesNotMatch(pageOf(run, PATH), /<img/);
  });
});
