import Mocha from 'mocha';

/** Runs test files, counts those that pass and describes those that fail. The timeout only ends a hang. */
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
    const failures = [];
    const runner = mocha.run(() => resolve({ passed: runner.stats.passes, failures }));
    runner.on('fail', (test, error) => failures.push(`${test.fullTitle()}\n${error.stack}`));
  });
}
