import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { until } from '../support/until';
import { host } from './host';

describe('a bug in the intake', () => {
  it('is logged, and the next event is handled', async () => {
    const { intake } = host.pipeline;
    intake.admit = () => {
      delete intake.admit;
      throw new RangeError('planted');
    };
    writeFileSync(host.path('first.ts'), 'A');
    await until(() => host.bugs.length > 0);
    assert.match(host.bugs.splice(0).join(), /^watching for changes: RangeError: planted/);
    await host.flip('a.ts');
    assert.deepEqual(host.signalsOf('a.ts'), ['oscillation']);
  });
});

describe('a bug in one surface', () => {
  it('is logged once, and leaves the others working', async () => {
    const { log, statusBar } = host.parts;
    const [{ channel }, lines] = [log, []];
    log.channel = { info() {}, error: (line) => lines.push(line) };
    let serial = 0;
    statusBar.render = () => {
      throw new RangeError(`planted ${++serial}`);
    };
    try {
      await host.set('reportToProblems', true);
      await host.write('a.ts', ...'ABABA');
      await until(() => vscode.languages.getDiagnostics(host.uri('a.ts')).length === 1);
    } finally {
      delete statusBar.render;
    }
    await until(() => host.bugs.length === serial);
    log.channel = channel;
    assert.ok(host.bugs.splice(0).every((bug) => bug.startsWith('the status bar: RangeError: planted')));
    assert.equal(lines.length, 1);
    assert.match(lines[0], /^A bug in ThrashWatch, with the status bar: RangeError: planted 1 at .+$/);
  });
});
