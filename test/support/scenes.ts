import assert from 'node:assert/strict';
import { fileAt, play, range, SECOND, source } from './core';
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
