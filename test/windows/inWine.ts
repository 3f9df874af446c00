// Runs on Node for Windows: node inWine.js RESULT_FILE GREP TEST_FILE…
import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import Mocha from 'mocha';
import { mochaHooks } from '../watch/rig';
import { SKIPS } from './skips';

// Wine's server crashes if a pipe is closed while it is being flushed. One whose other end has gone needs no flush.
const flush = Socket.prototype._final;
Socket.prototype._final = function (done) {
  return this.readableEnded ? done() : flush.call(this, done);
};

const [resultFile, grep, ...files] = process.argv.slice(2);
const rootHooks = /test[/\\]watch[/\\]/.test(files[0]) ? mochaHooks : {};
const mocha = new Mocha({ timeout: 240_000, slow: 240_000, color: false, fgrep: grep, rootHooks });
for (const file of files) mocha.addFile(file);
mocha.loadFiles();

const result = { passed: 0, failures: [], skips: [] };
const reasonFor = (each) => Object.keys(SKIPS).find((reason) => SKIPS[reason].test(`${each.fullTitle()} `));
mocha.suite.eachTest((test) => {
  test.pending = reasonFor(test) !== undefined;
  // A suite's hooks may need what its tests need.
  test.parent.pending ||= reasonFor(test.parent) !== undefined;
});
mocha.files = [];
mocha
  .run(() => (writeFileSync(resultFile, JSON.stringify(result)), process.exit()))
  .on('pass', () => result.passed++)
  .on('pending', (test) => result.skips.push([test.fullTitle(), reasonFor(test) ?? []].flat().join('\n  ')))
  .on('fail', (test, error) => result.failures.push(`${test.fullTitle()}\n${error.stack}`));
