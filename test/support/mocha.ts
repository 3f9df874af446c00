import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import Mocha from 'mocha';

/** The test files at any depth in a folder. */
export const testsIn = (folder, extension = 'ts') =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(`.test.${extension}`))
    .sort()
    .map((name) => join(folder, name));

/** Runs test files, counts those that pass, and describes those that fail or are skipped. The timeout only ends a hang. */
export function runMocha(files, grep, options = {}) {
  const mocha = new Mocha({ timeout: 240_000, slow: 240_000, color: false, fgrep: grep, ...options });
  for (const file of files) mocha.addFile(file);
  return new Promise((resolve) => {
    const [failures, skips] = [[], []];
    const runner = mocha.run(() => resolve({ passed: runner.stats.passes, failures, skips }));
    runner.on('fail', (test, error) => failures.push(`${test.fullTitle()}\n${error.stack}`));
    runner.on('pending', (test) => skips.push(test.fullTitle()));
  });
}

/** The result of test files that cannot be run at all on this machine. They are only loaded, for their titles. */
export function skipAll(files, reason, grep = '') {
  const mocha = new Mocha();
  for (const file of files) mocha.addFile(file);
  mocha.loadFiles();
  const titles = [];
  mocha.suite.eachTest((test) => titles.push(test.fullTitle()));
  const skips = titles.filter((title) => title.includes(grep)).map((title) => `${title}\n  ${reason}`);
  return { passed: 0, failures: [], skips };
}

export const sum = (results) => ({
  passed: results.reduce((total, { passed }) => total + passed, 0),
  failures: results.flatMap(({ failures }) => failures),
  skips: results.flatMap(({ skips }) => skips),
});

/** Prints a result at the end, as a long log may be cut to that. Says whether the run is a success. */
export function report({ passed, failures, skips }) {
  const byReason = new Map();
  for (const [title, reason = 'No reason was given.'] of skips.map((skip) => skip.split('\n  ')))
    byReason.set(reason, [...(byReason.get(reason) ?? []), title]);
  for (const [reason, titles] of byReason) console.log(`SKIPPED: ${[reason, ...titles].join('\n  - ')}\n`);
  for (const failure of failures) console.log(`FAILED: ${failure}\n`);
  console.log(`${passed} passed, ${failures.length} failed, ${skips.length} skipped`);
  return failures.length === 0;
}
