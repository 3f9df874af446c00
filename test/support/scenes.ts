import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fileAt, flips, guesses, play, range, SECOND, source, startRun } from './core';
import { warningsOf } from './surfaces';

// Small steps and checks that the tests of several folders share.

export const NAMES = 'cart order stock price tax ship mail login search export import report scan sync bill'.split(' ');

/** Versions of one file as the writes that `play` takes. */
export const paced = (versions, name = 'src/a.js', gapMs = 20 * SECOND) => versions.map((text) => [gapMs, name, text]);

export function assertQuiet(writes) {
  const run = play(writes, {});
  assert.deepEqual([run.messages, run.loops(), run.looping()], [[], [], []]);
}

export const assertLoops = (writes, name = 'src/a.js') => assert.deepEqual(play(writes).looping(), [name]);

/** Lets time pass, and returns the warnings that have come due. */
export const messages = (run, ms) => warningsOf(run, ms).map(({ message }) => message);

export const remove = (run, name) => run.apply({ kind: 'delete', file: fileAt(name) });

export const dismiss = (run, loop = run.loops()[0]) => run.apply({ kind: 'dismiss', id: loop.id });

export const writeMany = (run, count) => range(count).forEach((i) => run.write(`f${i}`, 'x'));

export const writeCopies = (run, count, from = 1) =>
  range(count).forEach((i) => run.write(`parser_v${from + i}.py`, source({ 5: `attempt(${from + i})` })));

/** A run with these files written. Each has a list of versions, or the number of writes that go back and forth. */
export function runWith(files, paceMs, settings) {
  const run = startRun(settings, paceMs);
  const all = Object.entries(files).map(([name, given]) => [name, Array.isArray(given) ? given : flips(given)]);
  // The first two writes of a file are new edits, which would end the single revert of a file before it.
  const early = all.every(([, versions]) => versions.length === 3) ? 2 : 0;
  for (const [name, versions] of all) run.write(name, ...versions.slice(0, early));
  for (const [name, versions] of all) run.write(name, ...versions.slice(early));
  return run;
}

/** Plays `[ms since the last write, content]` in a file that was open. */
export function played(writes, settings, opened = source()) {
  const run = startRun(settings, 0);
  run.baseline('a', opened);
  for (const [gapMs, text] of writes) {
    run.now += gapMs;
    run.write('a', text);
  }
  return run;
}

/** Eight guesses at line 40 of `a`. */
export function looping(settings, name = 'a') {
  const run = startRun(settings);
  run.write(name, ...guesses(8));
  return run;
}

/** Versions of a file that grows by a line with each. */
export const growing = (count) => range(count).map((i) => source({}, i + 1));

/** Picks one of the names, each as often as its weight says. */
export const often = (weights) =>
  fc.constantFrom(...Object.entries(weights).flatMap(([name, n]) => Array(n).fill(name)));
