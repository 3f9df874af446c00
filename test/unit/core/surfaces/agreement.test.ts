import assert from 'node:assert/strict';
import fc from 'fast-check';
import { SECTIONS } from '../../../../src/text/forUser/rows';
import { status } from '../../../../src/text/forUser/status';
import { warning } from '../../../../src/text/forUser/warnings';
import { fileAt, MINUTE, range, SECOND, source, startRun } from '../../../support/core';
import { briefOf, burstRowOf, pageOf, problemsOf, rowsOf, statusOf, tooltipOf } from '../../../support/surfaces';
import { User } from '../../../support/user';

const NAMES = ['one:a.ts', 'one:b.ts', 'two:a.ts'];

const name = fc.constantFrom(...NAMES);

const times = fc.integer({ min: 1, max: 8 });

const record = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });

const setting = fc.constantFrom(
  ...[true, true, true, false].map((enabled) => ({ enabled })),
  ...['anySignal', 'suspectedLoop', 'likelyLoop'].map((warnOn) => ({ warnOn })),
  ...[0.5, 5, 30].map((churnWindowMinutes) => ({ churnWindowMinutes })),
  ...[0, 10, 60].map((burstThreshold) => ({ burstThreshold })),
);

const edit = record('edit', {
  names: fc.uniqueArray(name, { minLength: 1, maxLength: 2 }),
  how: fc.constantFrom('flip', 'guess', 'work', 'work', 'idle'),
  line: fc.constantFrom(10, 50),
  times,
  paceMs: fc.constantFrom(200, 3000, 20_000),
});

const step = fc.oneof(
  { arbitrary: edit, weight: 8 },
  record('copies', { times }),
  record('flood'),
  record('file', { name, input: fc.constantFrom('delete', 'mute', 'unmute', 'unmute', 'forget', 'unwatch') }),
  record('save', { name, author: fc.constantFrom('user', 'git') }),
  record('open', { name }),
  // All lines move down, a little or past where the file used to end.
  record('grow', { name, lineCount: fc.constantFrom(3, 81, 121) }),
  record('cut', { name, text: fc.constantFrom('', 'rest();\n'), isSaved: fc.boolean() }),
  { arbitrary: record('press', { button: fc.nat(), row: fc.nat() }), weight: 4 },
  { arbitrary: record('click', { row: fc.nat(), input: fc.constantFrom('dismiss', 'seen', 'told') }), weight: 2 },
  record('set', { setting }),
  { arbitrary: record('wait', { ms: fc.constantFrom(SECOND, MINUTE, 6 * MINUTE) }), weight: 2 },
);

/** Plays the steps, and yields after every input: `true` after a write that may have brought a loop back. */
function* play(run, user, steps) {
  const files = {};
  let serial = 0;
  function* pass(ms) {
    const end = run.now + ms;
    // As `Monitor` does, it ticks whenever the view says so.
    while (run.view().changesAt <= end) yield { warnings: run.wait(run.view().changesAt - run.now) };
    run.now = end;
  }
  function* write(name, text, paceMs) {
    yield* pass(paceMs);
    if (run.view().settings.enabled) yield { signals: run.write(name, text)[0], wrote: name };
  }
  for (const { kind, ...given } of steps) {
    const loop = run.alarms()[given.row % run.alarms().length];
    if (kind === 'edit') {
      for (const name of range(given.times).flatMap(() => given.names)) {
        const lines = (files[name] ??= {});
        if (given.how === 'flip') lines[given.line] = lines[given.line] === 'on();' ? 'off();' : 'on();';
        if (given.how === 'guess') lines[given.line] = `guess(${++serial});`;
        if (given.how === 'work') lines[60 + ((7 * ++serial) % 60)] = `work(${serial});`;
        yield* write(name, source(lines), given.paceMs);
      }
    }
    if (kind === 'copies')
      for (let i = 0; i < given.times; i++)
        yield* write(`one:try_v${++serial}.py`, source({ 5: `${serial}` }, 9), 5000);
    if (kind === 'wait') yield* pass(given.ms);
    if (kind === 'flood' && run.view().settings.enabled) yield { wrote: run.apply({ kind: 'unread', count: 70 }) };
    if (kind === 'file') run.apply({ kind: given.input, file: fileAt(given.name) });
    if (kind === 'save') run.baseline(given.name, source((files[given.name] = {})), given.author);
    if (kind === 'open' && !run.detector.hasHistory(given.name)) {
      // The files are all alike, so one that turned up just as another went would be that one, renamed.
      yield* pass(2 * SECOND);
      run.baseline(given.name, source(files[given.name]));
      yield* pass(2 * SECOND);
    }
    if (kind === 'cut' && given.isSaved) run.baseline(given.name, given.text, 'user');
    else if (kind === 'cut') yield* write(given.name, given.text, 3000);
    if (kind === 'grow') {
      const above = range(given.lineCount).map((i) => `above(${i});\n`);
      yield* write(given.name, above.join('') + source(files[given.name]), 3000);
    }
    if (kind === 'press') yield user.press(given.button, given.row);
    if (kind === 'set') yield user.set(given.setting);
    if (kind === 'click' && loop && (given.input !== 'told' || (!loop.ending && loop.level === 'likely'))) {
      const telling = { agent: 'Codex CLI', rung: 'stopped', timeOfDay: run.now };
      const outcome = run.apply({ kind: given.input, id: loop.id, ids: [loop.id], telling });
      yield { ...outcome, dismissed: given.input === 'dismiss' && loop.ending !== 'dismissed' && loop };
    }
    yield {};
  }
}

/** How the timeline and the brief tell each state that a row can name. */
const STATES = {
  'looping now': [/probably still looping/, /stop editing/],
  'may be a loop': [/^(?!.*Then)/, /what may be a loop[^]*stop editing/],
  'agent stopped': [/stopped the agent/, /stopped you/],
  'agent moved on': [/moved on/, /moved on/],
  'writes stopped': [/writes stopped/, /writes stopped/],
  deleted: [/was deleted/, /was deleted/],
  'no longer watched': [/stopped watching/, /stopped watching/],
  'not a loop': [/not a loop/],
};

const FRESH_STARTS = ['not a loop', 'agent stopped'];

const DENIALS = /productive|ordinary|no sign of a loop|no loop|too early|nothing .* points to/i;

/** Each loop as its row tells it. All other surfaces are held against these. */
const listed = (run) =>
  ['looping', 'earlier'].flatMap((section) =>
    rowsOf(run, section).map(({ label, description, detail }, i) => {
      const facts = detail.split(' · ');
      const [tree, said = SECTIONS[section].label] = /^(?:(\(\w+\)) · )?(?:(.*?) · )?/.exec(description).slice(1);
      const name = [label.replace(/^\S+ /, ''), tree].filter(Boolean).join(' ');
      const { alarm } = run.listing()[section][i];
      const news = alarm.level === 'likely' ? detail[0].toLowerCase() + facts[0].slice(1) : undefined;
      return { ...alarm, name, said, news, isGoing: section === 'looping' && said !== 'agent stopped' };
    }),
  );

const numbersIn = (text) => text.match(/\d+/g)?.join();

function checkLoops(run, rows) {
  for (const row of rows) {
    const [inTimeline, inBrief] = STATES[row.said];
    const page = pageOf(run, row);
    const lead = /id="lead".*?>(.*)</.exec(page)[1];
    assert.match(lead, inTimeline);
    assert.ok(page.includes(`>${row.name}<`), row.name);
    if (row.news && row.undone) assert.ok(page.toLowerCase().includes(row.news));
    else if (row.news) assert.equal(numbersIn(lead), numbersIn(row.news), `${lead} | ${row.news}`);
    assert.equal(page.includes('Not a loop'), inBrief !== undefined);
    if (!inBrief) continue;
    assert.doesNotMatch(page, DENIALS);
    const text = briefOf(run, [run.alarms().find(({ id }) => id === row.id)]);
    assert.match(text, inBrief);
    assert.equal(/stop editing/.test(text), row.isGoing);
    assert.doesNotMatch(text, /\b0 |undefined|NaN/);
    if (!row.news) continue;
    if (row.copies) assert.ok(text.includes(`${row.copies.count} near-identical files`), text);
    assert.ok(text.includes(lead.split(', and ')[0]), text);
  }
  assert.deepEqual(
    problemsOf(run).map(({ path, message }) => [path, message.split('. ')[0]]),
    rows
      .filter(({ said, isOnDisk }) => said === 'looping now' && isOnDisk)
      .map(({ file, news }) => [file.path, `Likely loop: ${news}`]),
  );
}

function checkStatus(run, rows) {
  const [text, tooltip, { settings, burst }] = [statusOf(run), tooltipOf(run), run.view()];
  const shown = rows.slice(0, run.listing().looping.length);
  const past = rows.filter(({ news, isGoing, state }) => news && !isGoing && state !== 'seen').length;
  if (!settings.enabled) return assert.deepEqual([text, rows.filter(({ isGoing }) => isGoing)], ['agent: off', []]);
  const links = status(run.view()).tooltip.match(/(?<=notALoop\?%5B)\d+/g) ?? [];
  assert.deepEqual(links.map(Number), burst?.level === 'suspected' ? [0] : shown.slice(0, 5).map(({ id }) => id));
  for (const { name, news } of shown.slice(0, 5))
    assert.ok(tooltip.includes(news ? ` in ${name}: ${news}.` : `${name} w`), tooltip);
  if (shown.length > 0) {
    const [{ isGoing, name, id }] = shown;
    const others = new Set(shown.filter((row) => row.isGoing === isGoing).map(({ file }) => file.key)).size - 1;
    assert.equal(text.includes(' · looping: '), !isGoing && shown.some((row) => row.isGoing));
    assert.equal(
      text.split(' · ')[0],
      `agent ${isGoing ? 'looping' : 'stopped'}: ${name}${others > 0 ? ` +${others}` : ''}`,
    );
    assert.doesNotMatch(tooltip.split('\n')[0], DENIALS);
    return assert.equal(run.detector.reports.briefs(run.now)[0][0].id, id);
  }
  if (!text.startsWith('agent looping')) assert.equal(Number(/(\d+) past/.exec(text)?.[1] ?? 0), past);
  if (burst) assert.ok(tooltip.startsWith(burstRowOf(run).detail), tooltip);
  else if (text.startsWith('agent busy'))
    assert.equal(rowsOf(run, 'busy')[0].label.split(' ')[1], /: (\S+)/.exec(text)[1]);
  else if (past > 0) assert.ok(rows[0].news && rows[0].state !== 'seen');
}

function checkWarning(run, rows, news) {
  const { message } = warning(news, run.view());
  assert.doesNotMatch(message, DENIALS);
  for (const { id } of news.alarms) {
    const row = rows.find((each) => each.id === id);
    assert.equal(row?.said, { stop: 'agent stopped', likely: 'looping now', weak: 'may be a loop' }[news.kind]);
    if (news.alarms.length === 1 && row.news) assert.ok(message.includes(row.news), message);
  }
  if (news.burst) assert.equal(/\d+ writes/.exec(message)[0], /\d+ writes/.exec(burstRowOf(run).detail)[0]);
}

/** A file warns once in a churn window for each kind, and at once if it has not, or has started afresh since. */
class Throttle {
  warnedAt = new Map();
  named = new Map();
  owed = new Map();

  check(run, rows, { warnings = [], wrote, signals, isNewSetting }) {
    const windowMs = run.view().settings.churnWindowMinutes * MINUTE;
    const keyOf = ({ level, file, copies }) => `${level} ${(copies?.files[0] ?? file).key}`;
    if (isNewSetting) for (const map of [this.warnedAt, this.owed]) map.clear();
    // After a setting has changed, what the core still holds back is not known here.
    if (isNewSetting) this.unsureUntil = run.now + 30 * MINUTE;
    const afresh = rows.filter(({ said, endedAt }) => FRESH_STARTS.includes(said) && endedAt === run.now);
    for (const row of afresh)
      for (const level of ['likely', 'suspected']) this.warnedAt.delete(keyOf({ ...row, level }));

    for (const { kind, alarms, inTurnWith = [] } of warnings.filter(({ kind }) => kind !== 'stop')) {
      for (const alarm of alarms) {
        // A warning waits up to three seconds for others to join it.
        assert.ok(
          run.now - (this.warnedAt.get(keyOf(alarm)) ?? -Infinity) >= windowMs - 3 * SECOND,
          `${kind} came twice.`,
        );
        this.warnedAt.set(keyOf(alarm), run.now);
        this.owed.delete(alarm.id);
      }
      for (const file of inTurnWith) this.named.set(keyOf({ level: 'likely', file }), run.now);
    }
    for (const [id, { at, level }] of this.owed) {
      if (!rows.some((row) => row.id === id && row.isGoing && row.level === level)) this.owed.delete(id);
      else assert.ok(run.now - at <= 3 * SECOND, 'A warning is late.');
    }
    for (const row of rows.filter(
      ({ isGoing, activeAt, file }) => isGoing && activeAt === run.now && file.key === wrote,
    )) {
      const lastAt = Math.max(...[this.warnedAt, this.named].map((map) => map.get(keyOf(row)) ?? -Infinity));
      const trips = row.level === 'likely' ? /likelyLoop/ : /oscillation|churn/;
      if (
        trips.test(signals) &&
        run.now - lastAt >= windowMs &&
        !(run.now < this.unsureUntil) &&
        !this.owed.has(row.id)
      )
        this.owed.set(row.id, { at: run.now, level: row.level });
    }
  }
}

describe('after any writes, clicks, settings and waits', () => {
  it('the surfaces’ texts agree and offer only what the core can answer, what has ended stays ended, and warnings come when due', () => {
    const seen = new Set();
    const holds = (openBefore, width, steps) => {
      const [run, settings] = [startRun({ reportToProblems: true }, 0), {}];
      const user = new User(run, (more) => ({ ...run.set(Object.assign(settings, more)), isNewSetting: true }), width);
      for (const name of openBefore) run.baseline(name, source());
      const [ended, throttle] = [new Map(), new Throttle()];
      let hadBurst = false;
      for (const outcome of play(run, user, steps)) {
        const { warnings = [], wrote, dismissed } = outcome;
        user.notify(warnings);
        user.lookAround();
        const rows = listed(run);
        checkLoops(run, rows);
        checkStatus(run, rows);
        for (const news of warnings) checkWarning(run, rows, news);
        throttle.check(run, rows, outcome);
        if (dismissed) assert.ok(!run.view().alarms.some(({ id }) => id === dismissed.id));

        for (const { id, said, level, isGoing, copies } of rows) {
          const mayRelapse = wrote && ended.get(id) !== 'not a loop';
          if (isGoing) assert.ok(!ended.has(id) || (mayRelapse && ended.delete(id)));
          else ended.set(id, said);
          seen
            .add(said)
            .add(`${level}, ${said}`)
            .add(copies && 'series');
        }
        assert.ok(!run.view().burst || hadBurst || wrote, 'A burst came back with no write.');
        hadBurst = run.view().burst !== undefined;
        const going = rows.filter(({ isGoing }) => isGoing).map(({ file }) => file.key);
        if (new Set(going).size < going.length) seen.add('two in a file');
      }
      for (const each of user.done) seen.add(each);
    };
    const steps = fc.array(step, { maxLength: 25, size: 'max' });
    const [openBefore, width] = [fc.subarray(NAMES), fc.constantFrom(300, 800)];
    fc.assert(fc.property(openBefore, width, steps, holds), { seed: 20261229, numRuns: 200 });
    const kinds = [
      ...Object.keys(STATES),
      'series',
      'two in a file',
      'suspected, agent moved on',
      'suspected, not a loop',
    ];
    const clicks = [
      ...[
        'row: timeline',
        'warning: timeline',
        'page: in step',
        'left open',
        'row: brief',
        'warning: brief',
        'page: brief',
      ],
      ...['tooltip: notALoop', 'tooltip: warnOnLikelyLoops', 'warning: Mute', 'warning: Warn less', 'page: Not a loop'],
      ...['row: Not a loop', 'row: Mute', 'row: Unmute', 'row: Always ignore'],
    ];
    assert.deepEqual(
      [...kinds, ...clicks].filter((kind) => !seen.has(kind)),
      [],
    );
  });
});
