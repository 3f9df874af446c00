import assert from 'node:assert/strict';
import { logLine } from '../../../src/text/forUser/log';
import { status } from '../../../src/text/forUser/status';
import { fileAt, flips, startRun } from '../../support/core';
import { pageOf as pageOn, rowsOf, warningsOf } from '../../support/surfaces';

function runWith(files, paceMs, settings) {
  const run = startRun(settings, paceMs);
  const all = Object.entries(files).map(([name, given]) => [name, Array.isArray(given) ? given : flips(given)]);
  // The first two writes of a file are new edits, which would end the single revert of a file before it.
  const early = all.every(([, versions]) => versions.length === 3) ? 2 : 0;
  for (const [name, versions] of all) run.write(name, ...versions.slice(0, early));
  for (const [name, versions] of all) run.write(name, ...versions.slice(early));
  return run;
}

const pageOf = (run, name, width) => pageOn(run, { file: fileAt(name) }, width);

describe('a file name stays text', () => {
  const NAME = '[x](command:quit) $(bug) <img src=x> www.example.com\n.ts';
  const PATH = `${NAME}/${NAME}`;
  const run = startRun();
  for (const version of flips(5)) for (const name of [`${PATH}2`, PATH]) run.write(name, version);

  it('in the status bar, the warning and the QuickPick', () => {
    const [{ label, description }] = rowsOf(run, 'looping');
    for (const text of [status(run.view()).text, warningsOf(runWith({ [NAME]: 3 }))[0].message, label, description]) {
      assert.doesNotMatch(text, /\]\(|\$\(bug|\n/);
      assert.ok(text.replaceAll('\u200b', '').includes('[x](command:quit) $(bug)'));
    }
  });

  it('in the tooltip', () => assert.ok(status(run.view()).tooltip.includes('\\<img src\\=x\\> www\\.example\\.com')));
  it('in the log', () => assert.doesNotMatch(logLine(runWith({ [NAME]: 3 }).view().alarms[0].event), /\n/));
  it('in the timeline', () => {
    assert.match(pageOf(run, PATH), /Other files that the agent kept changing/);
    assert.doesNotMatch(pageOf(run, PATH), /<img/);
  });
});
