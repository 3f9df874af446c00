import assert from 'node:assert/strict';
import fc from 'fast-check';
import { warning } from '../../src/text/warnings';
import { fileAt, MINUTE, range, SECOND, source, startRun } from '../support/core';
import { briefOf, burstRowOf, pageOf, problemsOf, rowsOf, statusOf, tooltipOf } from '../support/surfaces';

const name = fc.constantFrom('one:a.ts', 'one:b.ts', 'two:a.ts');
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
  how: fc.constantFrom('flip', 'guess', 'work', 'idle'),
  line: fc.constantFrom(10, 50),
  times,
  paceMs: fc.constantFrom(200, 3000, 20_000),
});
const step = fc.oneof(
  { arbitrary: edit, weight: 8 },
  record('copies', { times }),
  record('flood'),
  record('file', { name, input: fc.constantFrom('delete', 'mute', 'unmute', 'unmute', 'forget') }),
  record('save', { name, author: fc.constantFrom('user', 'git') }),
  { arbitrary: record('click', { row: fc.nat(), input: fc.constantFrom('dismiss', 'seen', 'told') }), weight: 2 },
  record('set', { setting }),
  { arbitrary: record('wait', { ms: fc.constantFrom(SECOND, MINUTE, 6 * MINUTE) }), weight: 2 },
);

/** Plays the steps, and yields after every input: `true` after a write that may have brought a loop back. */
function* play(run, steps) {
  const [files, settings] = [{}, {}];
  let serial = 0;
  function* pass(ms) {
    const end = run.now + ms;
    // As `Monitor` does, it ticks whenever the view says so.
    while (run.view().changesAt <= end) yield { warnings: run.wait(run.view().changesAt - run.now) };
    run.now = end;
  }
  function* write(name, text, paceMs) {
    yield* pass(paceMs);
    if (run.view().settings.enabled) yield { wrote: (run.write(name, text), name) };
  }
  for (const { kind, ...given } of steps) {
    const loop = run.loops()[given.row % run.loops().length];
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
    if (kind === 'set') run.set(Object.assign(settings, given.setting));
    if (kind === 'click' && loop && (given.input !== 'told' || loop.state === 'looping')) {
      const telling = { agent: 'Codex CLI', rung: 'stopped', timeOfDay: run.now, likelyWrites: loop.likelyWrites };
      yield run.apply({ kind: given.input, loopId: loop.id, loopIds: [loop.id], telling });
    }
    yield {};
  }
}

/** How the timeline and the brief tell each state that a row can name. */
const STATES = {
  'looping now': [/probably still looping/, /stop editing/],
  'agent stopped': [/stopped the agent/, /stopped you/],
  'moved on': [/moved on/, /moved on/],
  'went quiet': [/writes stopped/, /writes stopped/],
  deleted: [/was deleted/, /was deleted/],
  'no longer watched': [/turned off/, /turned off/],
  'not a loop': [/not a loop/],
};

/** Each loop as its row tells it. All other surfaces are held against these. */
const listed = (run) =>
  ['looping', 'earlier'].flatMap((section) =>
    rowsOf(run, section).map(({ label, description, detail }, i) => {
      const [news, ...facts] = detail.split(' · ');
      const [tree, state] = /^(?:(\(\w+\)) · )?(.*?) · /.exec(description).slice(1);
      const name = [label.replace(/^\S+ /, ''), tree].filter(Boolean).join(' ');
      const attempts = facts.find((fact) => /^\d+ attempts?$/.test(fact));
      return { ...run.listing()[section][i].loop, name, state, attempts, news: news[0].toLowerCase() + news.slice(1) };
    }),
  );

const numbersIn = (text) => text.match(/\d+/g)?.join();

function checkLoops(run, rows) {
  for (const row of rows) {
    const [inTimeline, inBrief] = STATES[row.state];
    const page = pageOf(run, row);
    const lead = /id="lead".*?>(.*)</.exec(page)[1];
    assert.match(lead, inTimeline);
    assert.ok(page.includes(`>${row.name}<`), row.name);
    if (row.undone) assert.ok(page.toLowerCase().includes(row.news));
    else assert.equal(numbersIn(lead), numbersIn(row.news));
    assert.equal(page.includes('Not a loop'), inBrief !== undefined);
    if (!inBrief) continue;
    const text = briefOf(run, [run.loops().find(({ id }) => id === row.id)]);
    assert.match(text, inBrief);
    assert.equal(/stop editing/.test(text), row.state === 'looping now');
    assert.ok(text.includes(row.copies ? `${row.copies.count} near-identical files` : `: ${row.attempts} over`), text);
    assert.ok(text.includes(lead.split(', and ')[0]), text);
  }
  assert.deepEqual(
    problemsOf(run).map(({ path, message }) => [path, message.split('. ')[0]]),
    rows
      .filter(({ state, isOnDisk }) => state === 'looping now' && isOnDisk)
      .map(({ file, news }) => [file.path, `Likely loop: ${news}`]),
  );
}

function checkStatus(run, rows) {
  const [text, tooltip, { settings }] = [statusOf(run), tooltipOf(run), run.view()];
  const looping = rows.filter(({ state }) => state === 'looping now');
  const stopped = rows.filter(({ isHalted, isSeen }) => isHalted && !isSeen);
  const past = rows.filter(({ state, isSeen }) => state !== 'looping now' && !isSeen).length;
  if (!settings.enabled) return assert.deepEqual([text, looping], ['agent: off', []]);
  assert.equal(text.startsWith('agent stopped'), stopped.length > 0);
  for (const { name, news } of [...stopped.slice(0, 5), ...looping.slice(0, 5)])
    assert.ok(tooltip.includes(` in ${name}: ${news}.`), tooltip);
  assert.equal(tooltip.split('Likely loop in').length - 1, Math.min(5, looping.length));
  assert.equal(tooltip.split('ThrashWatch stopped').length - 1, Math.min(5, stopped.length));
  if (stopped.length > 0) return assert.ok(text.startsWith(`agent stopped: ${stopped[0].name}`), text);
  if (looping.length > 0) return assert.ok(text.startsWith(`agent looping: ${looping[0].name}`), text);
  if (text.startsWith('agent: calm')) return assert.equal(Number(/\d+/.exec(text) ?? 0), past);
  if (run.view().burst) return assert.ok(tooltip.startsWith(burstRowOf(run).detail), tooltip);
  const signalled = rowsOf(run, 'signals').map(({ label }) => label.split(' ')[1]);
  assert.ok(signalled.includes(/: (\S+)/.exec(text)[1]), text);
}

function checkWarning(run, rows, news) {
  const { message } = warning(news, run.view());
  const loops = news.loops ?? (news.loop ? [news.loop] : []);
  for (const { id } of loops) {
    const row = rows.find((each) => each.id === id);
    assert.equal(row?.state, news.loop ? 'agent stopped' : 'looping now');
    if (loops.length === 1) assert.ok(message.includes(row.news), message);
  }
  for (const { kind, file } of news.events ?? []) {
    if (kind === 'burst') assert.equal(/\d+ writes/.exec(message)[0], /\d+ writes/.exec(burstRowOf(run).detail)[0]);
    else assert.ok(run.listing().signals.some((entry) => entry.file.key === file.key));
  }
}

describe('after any writes, clicks, settings and waits', () => {
  it('all surfaces agree on the loops, their states and their counts, and what has ended stays ended', () => {
    const seen = new Set();
    const holds = (steps) => {
      const run = startRun({ reportToProblems: true }, 0);
      const ended = new Map();
      let hadBurst = false;
      for (const { warnings = [], wrote } of play(run, steps)) {
        const rows = listed(run);
        checkLoops(run, rows);
        checkStatus(run, rows);
        for (const news of warnings) checkWarning(run, rows, news);

        for (const { id, state, copies } of rows) {
          const mayRelapse = wrote && ended.get(id) !== 'not a loop';
          if (state === 'looping now') assert.ok(!ended.has(id) || (mayRelapse && ended.delete(id)));
          else ended.set(id, state);
          seen.add(state).add(copies && 'series');
        }
        assert.ok(!run.view().burst || hadBurst || wrote, 'A burst came back with no write.');
        hadBurst = run.view().burst !== undefined;
        const going = rows.filter(({ state }) => state === 'looping now').map(({ file }) => file.key);
        if (new Set(going).size < going.length) seen.add('two in a file');
      }
    };
    const steps = fc.array(step, { maxLength: 25, size: 'max' });
    fc.assert(fc.property(steps, holds), { seed: 20261229, numRuns: 200 });
    assert.deepEqual(
      [...Object.keys(STATES), 'series', 'two in a file'].filter((kind) => !seen.has(kind)),
      [],
    );
  });
});
