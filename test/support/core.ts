import { Detector } from '../../src/core/detector';
import { toVersion } from '../../src/core/version';
import { parseSettings } from '../../src/settings';

export const settingsWith = (given = {}) => parseSettings((name) => given[name]).settings;

export const fileAt = (relative) => ({ key: relative, path: `/work/${relative}`, relative, label: relative });

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;

/** A detector on a clock of its own, which each write moves on by `paceMs`. */
export function startRun(given = {}, paceMs = 10 * SECOND) {
  const detector = new Detector(settingsWith(given));
  const snapshot = (name, content) => ({
    file: fileAt(name),
    version: toVersion(Buffer.from(content), 42),
    mtimeMs: run.now,
    at: run.now,
  });
  const run = {
    detector,
    now: 0,
    apply: (input) => detector.apply(input, run.now),
    view: () => detector.view(run.now),
    set: (more) => run.apply({ kind: 'settings', settings: settingsWith({ ...given, ...more }) }),
    /** The signals of each write, joined by `+`. */
    write: (name, ...contents) =>
      contents.map((content) => {
        run.now += paceMs;
        const { events } = run.apply({ kind: 'write', ...snapshot(name, content) });
        return events.flatMap((event) => event.signals ?? 'burst').join('+');
      }),
    baseline: (name, content, author = 'open') => run.apply({ kind: 'baseline', author, ...snapshot(name, content) }),
    /** Lets time pass, and returns the warning that is due by then. */
    wait(ms) {
      run.now += ms;
      return run.apply({ kind: 'tick' }).warning;
    },
    timeline: (name) => detector.timeline(name, run.now),
    looping: () => run.view().looping.map(({ file }) => file.label),
  };
  return run;
}

export const range = (count) => Array.from({ length: count }, (_, i) => i);

/** A file of distinct lines. `changes` maps a line's number to its new text, or to the lines that replace it. */
export function source(changes = {}, lineCount = 120) {
  return `${range(lineCount)
    .flatMap((i) => changes[i + 1] ?? `const value${i + 1} = compute(${i + 1});`)
    .join('\n')}\n`;
}
