import { Detector } from '../../src/core/detector';
import { parseSettings } from '../../src/settings';
import { warning } from '../../src/text/forUser/warnings';
import { toVersion } from '../../src/watch/hash/version';

export const settingsWith = (given = {}) => parseSettings((name) => given[name]).settings;

/** A file by its path. `fix-dates:src/a.ts` lies in the working tree `fix-dates`. */
export function fileAt(name) {
  const [, treeName = 'work', relative] = /^(?:([\w-]{2,}):)?([^]*)$/.exec(name);
  const tree = { key: treeName, name: treeName, root: `/${treeName}`, isOneOfSeveral: false };
  return { key: name, path: `${tree.root}/${relative}`, relative, label: name, tree, inTree: relative };
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;

/** A detector on a clock of its own, which each write moves on by `paceMs`. */
export function startRun(given = {}, paceMs = 10 * SECOND) {
  const detector = new Detector(settingsWith(given));
  const snapshot = (name, content) => ({
    file: typeof name === 'string' ? fileAt(name) : name,
    version: toVersion(Buffer.from(content), 42),
    mtimeMs: run.now,
    at: run.now,
  });
  const write = (name, content, isWeighedOnly) => {
    run.now += paceMs;
    const { events } = run.apply({ kind: 'write', isWeighedOnly, ...snapshot(name, content) });
    return events.flatMap((event) => event.signals ?? 'burst').join('+');
  };
  const run = {
    detector,
    now: 0,
    apply: (input) => detector.apply(input, run.now),
    view: () => detector.view(run.now),
    set: (more) => run.apply({ kind: 'settings', settings: settingsWith({ ...given, ...more }) }),
    /** The signals of each write, joined by `+`. */
    write: (name, ...contents) => contents.map((content) => write(name, content, false)),
    /** The same for an agent's saves in the editor. */
    weigh: (name, ...contents) => contents.map((content) => write(name, content, true)),
    /** Writes A and then B to each file, ready to go back. Writing them later would be new edits, which end a revert. */
    prepare: (...names) => names.forEach((name) => run.write(name, 'A', 'B')),
    baseline: (name, content, author = 'open') => run.apply({ kind: 'baseline', author, ...snapshot(name, content) }),
    /** Lets time pass, and returns the warnings that are due by then. */
    wait(ms) {
      run.now += ms;
      return run.apply({ kind: 'tick' }).warnings;
    },
    timeline: (name) => detector.reports.timeline({ file: fileAt(name) }, run.now),
    listing: () => detector.reports.listing(run.now),
    /** All loops, suspected or likely, with those that are looping first. */
    alarms: () => [...run.listing().looping, ...run.listing().earlier].map(({ alarm }) => alarm),
    loops: () => run.alarms().filter(({ level }) => level === 'likely'),
    /** The file's assessment as of now. A loop's timeline has the worst instead. */
    assessment: (name) => detector.memory.files.get(name).weighing.assessment,
    looping: () =>
      run.view().alarms.flatMap(({ file, level, ending }) => (level === 'busy' || ending ? [] : file.label)),
  };
  return run;
}

/** Plays `[ms since the last write, file, content]`, and returns the run with all its warnings. */
export function play(writes, settings = { warnOn: 'likelyLoop' }) {
  const run = startRun(settings, 0);
  const warnings = [];
  for (const [gapMs, name, text] of writes) {
    warnings.push(...run.wait(gapMs));
    run.write(name, text);
  }
  warnings.push(...run.wait(3 * SECOND));
  const shown = warnings.map((news) => warning(news, run.view()));
  return Object.assign(run, { warnings: shown, messages: shown.map(({ message }) => message) });
}

/** How each likely loop has ended, or `going`. */
export const states = (run) => run.loops().map(({ ending = 'going' }) => ending);

/** The count that people read of a loop. */
export const countOf = ({ copies, changes, writes }) => (copies ?? changes ?? writes).count;

export const range = (count) => Array.from({ length: count }, (_, i) => i);

/** A file of distinct lines. `changes` maps a line's number to its new text, or to the lines that replace it. */
export function source(changes = {}, lineCount = 120) {
  return `${range(lineCount)
    .flatMap((i) => changes[i + 1] ?? `const value${i + 1} = compute(${i + 1});`)
    .join('\n')}\n`;
}

/** Versions in which lines 40 and 41 go back and forth. */
export const flips = (count) => range(count).map((i) => source({ 40: [`x = ${i % 2};`, `y = ${i % 2};`] }));

/** Versions in which line 40 is new each time. */
export const guesses = (count) => range(count).map((i) => source({ 40: `guess(${i});` }));

/** Versions that each add an edit on new ground to the changes that are `kept`. */
export const newEdits = (count, kept) =>
  range(count).map((i) =>
    source({ ...kept, ...Object.fromEntries(range(i + 1).map((n) => [60 + 10 * n, `work(${n});`])) }),
  );
