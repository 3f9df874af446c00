import { range } from '../support/core';

// Edits to a file that holds `source()`.

const lineOf = (n) => `const value${n} = compute(${n});`;

const through = (file, lines) => lines.slice(1).map((to, i) => ({ file, from: lines[i], to }));

export const flips = (count) => (file) =>
  through(
    file,
    range(count + 1).map((i) => (i % 2 ? 'const value3 = 0;' : lineOf(3))),
  );

export const guesses = (count) => (file) =>
  through(file, [lineOf(3), ...range(count).map((i) => `const value3 = ${i + 1}00;`)]);

export const honestEdit = (file, i) => ({ file, from: lineOf(10 + 6 * i), to: `work(${i});` });
