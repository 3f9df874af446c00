import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import * as vscode from 'vscode';
import { createRepository, git, manyFiles, writeFiles } from '../support/files';
import { assertTimersEnd, busy, CALM, looping } from '../support/observer';
import { until } from '../support/until';
import { host } from './host';

describe('signals', () => {
  it('A → B → A is an oscillation', async () => {
    await host.write('a.ts', 'A', 'B');
    assert.equal(host.status, CALM);
    await host.write('a.ts', 'A');
    assert.equal(host.status, looping('a.ts'));
  });

  it('a changed churnThreshold applies with no reload', async () => {
    await host.set('churnThreshold', 3);
    await host.write('a.ts', '1', '1\n2', '1\n2\n3');
    assert.deepEqual(host.signalsOf('a.ts'), ['churn']);
  });

  it('a burst alone is "many files"', async () => {
    writeFiles(
      host.folder,
      manyFiles(90, (i) => `${i}.ts`, String),
    );
    await until(() => host.status === busy('many files'));
    assert.deepEqual(
      host.events.map(({ kind, writes }) => [kind, writes]),
      [['burst', 60]],
    );
  });

  it('the status bar calms down by itself', async () => {
    await host.set('churnWindowMinutes', 0.02);
    await host.flip('a.ts');
    await until(() => host.status === CALM);
    assert.deepEqual([...host.statuses], [CALM, looping('a.ts')]);
  });

  it('turning it off disposes the watching, and turning it on watches again', async () => {
    await host.flip('a.ts');
    await host.set('enabled', false);
    assert.equal(host.status, 'agent: off');
    assert.equal(host.parts.watch.watching, undefined);
    await vscode.commands.executeCommand('thrashWatch.toggleEnabled');
    assert.equal(host.status, CALM);
    await host.flip('b.ts');
    assert.equal(host.status, looping('b.ts'));
  });

  it('leaves no timer when it is idle', async () => {
    await host.write('a.ts', 'A');
    // A write to an open file waits in case a save explains it.
    await host.open('a.ts');
    await assertTimersEnd(/dist.extension\.js/, () => host.write('a.ts', 'B'));
  });

  it('writes nothing into the workspace', async () => {
    await host.flip('a.ts');
    await until(() => host.warnings.length > 0);
    assert.deepEqual(fs.readdirSync(host.folder), ['a.ts']);
    assert.equal(fs.readFileSync(host.path('a.ts'), 'utf8'), 'A\n');
  });
});

// These prove the wiring. test/watch has the many cases of each, without an editor.
describe('the editor’s events', () => {
  it('of a temp file and a rename count once', async () => {
    for (const content of ['A', 'B', 'A']) {
      await host.change('a.ts', (path) => {
        fs.writeFileSync(`${path}.tmp.4242.9f3ab1`, content);
        fs.renameSync(`${path}.tmp.4242.9f3ab1`, path);
      });
    }
    assert.deepEqual([host.written.length, host.signalsOf('a.ts')], [3, ['oscillation']]);
  });

  it('of git are not counted, and a loop around them is', async () => {
    const tree = (version) =>
      manyFiles(
        150,
        (i) => `${i}.ts`,
        (i) => `${version} ${i}`,
      );
    await createRepository(host.folder, tree('main'), tree('other'));
    await host.begin();
    for (const command of ['switch -q other', 'checkout -q main -- .', 'stash -q', 'stash pop -q', 'reset -q --hard']) {
      await git(host.folder, command);
      await host.settle();
    }
    assert.deepEqual(host.written, []);
    await host.write('0.ts', 'fix');
    await host.change('0.ts', () => git(host.folder, 'restore 0.ts'));
    await host.write('0.ts', 'fix');
    assert.deepEqual(host.signalsOf('0.ts'), ['oscillation']);
  });

  it('of an excluded or git-ignored file end its alarm', async () => {
    await host.flip('a.ts');
    await host.set('exclude', ['a.ts']);
    assert.equal(host.status, CALM);
    await host.flip('b.ts');
    assert.equal(host.status, looping('b.ts'));
    await host.write('.gitignore', 'b.ts\n');
    assert.equal(host.status, CALM);
  });

  it('of a flood are one burst', async () => {
    writeFiles(
      host.folder,
      manyFiles(2000, (i) => `${i}.ts`, String),
    );
    await host.settle();
    assert.ok(host.written.includes('unread'));
    assert.deepEqual(
      host.events.map(({ kind }) => kind),
      ['burst'],
    );
  });

  it('are made up for in the folders of a mkdir -p, also after ThrashWatch was off', async () => {
    // On Linux, VS Code loses such a tree most of the time, not always.
    const files = manyFiles(4, (i) => `tree-${i}/a/b/c/loop.ts`, String);
    writeFiles(host.folder, files);
    await host.settle();
    await host.set('enabled', false);
    await host.set('enabled', true);
    await host.settle();
    for (const file of Object.keys(files)) {
      await host.flip(file);
      assert.deepEqual(host.signalsOf(file), ['oscillation']);
    }
  });
});
