import Mocha from 'mocha';

/** Runs test files and counts the results. The timeout only ends a hang: no test is about speed. */
export function runMocha(files, grep, options = {}) {
  const mocha = new Mocha({
    timeout: 240_000,
    slow: 240_000,
    color: false,
    fgrep: grep,
    ...options,
  });
  for (const file of files) mocha.addFile(file);
  return new Promise((resolve) => {
    const runner = mocha.run((failed) => resolve({ passed: runner.stats.passes, failed }));
  });
}
