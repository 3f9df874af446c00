import assert from 'node:assert/strict';
import { logLine } from '../../../src/text/forUser/log';
import { status } from '../../../src/text/forUser/status';
import { flips, startRun } from '../../support/core';
import { runWith } from '../../support/scenes';
import { pageOfFile, rowsOf, warningsOf } from '../../support/surfaces';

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
    assert.match(pageOfFile(run, PATH), /Other files that the agent kept changing/);
    assert.doesNotMatch(pageOfFile(run, PATH), /<img/);
  });
});
