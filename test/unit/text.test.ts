import assert from 'node:assert/strict';
import { brief } from '../../src/ui/text/brief';
import { logLine, row, warning } from '../../src/ui/text/events';
import { status } from '../../src/ui/text/status';
import { letter } from '../../src/ui/text/words';
import { content, shell } from '../../src/ui/timeline/page';
import { fileAt, range, SECOND, settingsWith, source, startRun } from '../support/core';

const flips = (count) => range(count).map((i) => source({ 40: [`x = ${i % 2};`, `y = ${i % 2};`] }));

function runWith(files, paceMs) {
  const run = startRun({}, paceMs);
  for (const [name, count] of Object.entries(files)) run.write(name, ...flips(count));
  return run;
}

describe('the status bar', () => {
  it('is calm, or off', () => {
    assert.equal(status(startRun().view()).text, '$(pulse) agent: calm');
    assert.equal(status(startRun({ enabled: false }).view()).text, 'agent: off');
  });

  it('names the latest file and counts the others', () => {
    const { text, tooltip, isAlarming } = status(runWith({ 'a.ts': 3, 'b.ts': 3, 'src/foo.ts': 3 }).view());
    assert.deepEqual([text, isAlarming], ['$(warning) agent looping: foo.ts +2', false]);
    assert.match(
      tooltip,
      /src\\\/foo\\\.ts[^]*not yet a likely loop[^]*lines 40–41 rewritten twice[^]*\[Only warn on likely loops\]/,
    );
  });

  it('is alarming for a likely loop only', () => assert.equal(status(runWith({ 'a.ts': 5 }).view()).isAlarming, true));

  it('says "many files" for a burst alone', () => {
    const run = startRun();
    run.apply({ kind: 'unread', count: 60 });
    assert.equal(status(run.view()).text, '$(warning) agent looping: many files');
    run.write('a.ts', ...flips(3));
    assert.equal(status(run.view()).text, '$(warning) agent looping: a.ts');
  });
});

describe('a warning', () => {
  const warningOf = (run) => warning(run.wait(SECOND), settingsWith());

  it('below 60 says so, and has a third button', () => {
    assert.deepEqual(warningOf(runWith({ 'src/a.ts': 3 })), {
      message:
        'src/a.ts went back to an earlier version. Productive, confidence 18, not yet a likely loop: lines 40–41 rewritten twice.',
      buttons: ['Show details', 'Mute for this file', 'Only warn on likely loops'],
      file: fileAt('src/a.ts'),
    });
  });

  it('of a likely loop has two', () => {
    const { message, buttons } = warningOf(runWith({ 'a.ts': 6 }, 0));
    assert.match(
      message,
      /and was written 6 times within 5 minutes\. Oscillating, confidence 100, likely loop: the same version came back twice; lines 40–41 rewritten 5 times/,
    );
    assert.deepEqual(buttons, ['Show details', 'Mute for this file']);
  });

  it('that is shared, or a burst’s, has only Show details', () => {
    const shared = warningOf(runWith({ a: 3, b: 3, c: 3, d: 3, e: 5 }, 0));
    assert.match(shared.message, /^An agent may be looping in 5 files\. e went back .* And 2 more\.$/);
    const run = startRun();
    run.apply({ kind: 'unread', count: 60 });
    assert.deepEqual(warningOf(run), {
      message: 'Many files changed at once: 60 writes within a minute.',
      buttons: ['Show details'],
    });
    assert.deepEqual([shared.buttons, shared.file], [['Show details'], undefined]);
  });
});

describe('a row', () => {
  it('counts reverts, churn alerts and bursts, and says how long ago', () => {
    const run = runWith({ 'a.ts': 7 });
    run.apply({ kind: 'unread', count: 60 });
    assert.equal(
      row(run.detector.summary().files[0], run.now + 180 * SECOND).description,
      '5 reverts · 2 churn alerts · 1 burst · 3 minutes ago',
    );
  });
});

describe('the brief', () => {
  it('states what was seen, then asks', () => {
    assert.deepEqual(
      brief([runWith({ 'src/a.ts': 5 }).timeline('src/a.ts')], settingsWith())
        .split('\n')
        .slice(1, 3),
      [
        '- src/a.ts, lines 40–41: 5 attempts over 40 seconds.',
        '  Versions, one letter for each content: A → B → A → B → A. A, B came back.',
      ],
    );
  });

  it('has at most 20 lines and no content', () => {
    const run = runWith(Object.fromEntries(range(9).map((i) => [`a\n${i}`, 50])));
    const text = brief(
      range(9).map((i) => run.timeline(`a\n${i}`)),
      settingsWith(),
    );
    assert.ok(text.split('\n').length <= 20);
    assert.match(
      text,
      /And 5 more files[^]*stop editing[^]*rule out[^]*blocker[^]*observably different[^]*one concrete question/,
    );
    assert.doesNotMatch(text, /x = |compute/);
  });
});

describe('the timeline', () => {
  it('letters versions past Z', () =>
    assert.deepEqual([0, 25, 26, 27, 702].map(letter), ['A', 'Z', 'AA', 'AB', 'AAA']));

  it('draws an arc for each return and a spot for each edit', () => {
    const html = content(fileAt('a'), runWith({ a: 4 }).timeline('a'));
    assert.match(html, /A → B → A → B/);
    assert.deepEqual([html.match(/class="arc"/g).length, html.match(/data-line="40"/g).length], [2, 3]);
  });

  it('draws a single write, and an empty file', () => {
    const run = startRun();
    for (const version of ['', 'a', '']) {
      run.write('a', version);
      assert.doesNotMatch(content(fileAt('a'), run.timeline('a')), /NaN|Infinity|undefined/);
    }
  });

  it('allows nothing but its own script and style', () => {
    assert.match(shell('self', 'assets'), /content="default-src 'none'; style-src self; script-src 'nonce-[\w-]+';/);
  });
});

describe('a file name stays text', () => {
  const NAME = '[x](command:quit) $(bug) <img src=x> www.example.com\n.ts';
  const run = runWith({ [NAME]: 3 });
  const [event] = run.view().looping;

  it('in the status bar, the warning and the QuickPick', () => {
    const texts = [
      status(run.view()).text,
      warning([event], settingsWith()).message,
      row(run.detector.summary().files[0], 0).label,
    ];
    for (const text of texts) {
      assert.doesNotMatch(text, /\]\(|\$\(bug|\n/);
      assert.ok(text.replaceAll('\u200b', '').includes('[x](command:quit) $(bug)'));
    }
  });

  it('in the tooltip', () => assert.ok(status(run.view()).tooltip.includes('\\<img src\\=x\\> www\\.example\\.com')));
  it('in the log', () => assert.doesNotMatch(logLine(event, settingsWith()), /\n/));
  it('in the timeline', () =>
    assert.doesNotMatch(content(event.file, { ...run.timeline(NAME), inStep: [event.file] }), /<img/));
});
