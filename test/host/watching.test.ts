import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { MAX_HANDLES } from '../../src/watch/newFolders';
import { manyFiles, writeFiles } from '../support/files';
import { until } from '../support/until';
import { CALM, host, looping } from './host';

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
      manyFiles(60, (i) => `${i}.ts`, String),
    );
    await until(() => host.status === looping('many files'));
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
    await host.write('a.ts', 'A', 'B');
    const timers = [
      host.parts.monitor.timer,
      host.pipeline.gate.timer,
      host.pipeline.flood.flood?.timer,
      host.pipeline.newFolders?.timer,
    ];
    assert.deepEqual(
      timers.filter((timer) => timer && !timer._destroyed),
      [],
    );
  });

  it('writes nothing into the workspace', async () => {
    await host.flip('a.ts');
    await until(() => host.warnings.length > 0);
    assert.deepEqual(fs.readdirSync(host.folder), ['a.ts']);
    assert.equal(fs.readFileSync(host.path('a.ts'), 'utf8'), 'A\n');
  });
});

describe('one write counts once', () => {
  it('through a temp file and a rename', async () => {
    for (const content of ['A', 'B', 'A']) {
      await host.change('a.ts', (path) => {
        fs.writeFileSync(`${path}.tmp.4242.9f3ab1`, content);
        fs.renameSync(`${path}.tmp.4242.9f3ab1`, path);
      });
    }
    assert.equal(host.inputs.filter(({ kind }) => kind === 'write').length, 3);
    assert.deepEqual(host.signalsOf('a.ts'), ['oscillation']);
  });

  it('when it truncates and then writes', async () => {
    for (const content of ['one', 'two', 'three']) {
      await host.change('a.ts', async (path) => {
        fs.writeFileSync(path, '');
        // Write only once the truncation has been heard as an event of its own.
        await until(() => host.pipeline.looks.jobs.some(host.isAbout('a.ts')));
        fs.writeFileSync(path, content);
      });
    }
    assert.equal(host.writesTo('a.ts'), 3);
    await host.assertCalm();
  });

  it('when its content comes long after the truncation, as from `command > file`', async () => {
    await host.write('a.ts', 'start');
    for (const content of ['one', 'two', 'three']) {
      await host.change('a.ts', async (path) => {
        fs.writeFileSync(path, '');
        await until(() => host.pipeline.gate.files.length > 0);
        fs.writeFileSync(path, content);
      });
    }
    assert.equal(host.writesTo('a.ts'), 4);
    await host.assertCalm();
  });

  it('a chmod of files that were never read is no write', async () => {
    const files = manyFiles(70, (i) => `${i}.sh`, String);
    writeFiles(host.folder, files);
    for (const file of Object.keys(files)) fs.utimesSync(host.path(file), 1000, 1000);
    await host.begin();
    for (const file of Object.keys(files)) fs.chmodSync(host.path(file), 0o755);
    await host.assertCalm();
  });

  it('the same content counts again only a second later, and chmod never', async () => {
    const writeAt = (seconds) =>
      host.change('a.ts', (path) => {
        fs.writeFileSync(`${path}.tmp`, 'A');
        fs.utimesSync(`${path}.tmp`, seconds, seconds);
        fs.renameSync(`${path}.tmp`, path);
      });
    await writeAt(1000);
    await writeAt(1000.5);
    await host.change('a.ts', (path) => fs.chmodSync(path, 0o755));
    assert.equal(host.writesTo('a.ts'), 1);
    await writeAt(1001);
    assert.equal(host.writesTo('a.ts'), 2);
  });

  it('a delete counts for nothing, and the history stays', async () => {
    await host.write('a.ts', 'A', 'B');
    await host.change('a.ts', fs.rmSync);
    assert.equal(host.writesTo('a.ts'), 2);
    await host.write('a.ts', 'A');
    assert.deepEqual(host.signalsOf('a.ts'), ['oscillation']);
  });
});

describe('what is not counted', () => {
  it('says why, and stays calm', async () => {
    await host.set('exclude', ['*.log']);
    await host.set('maxFileSizeKB', 1);
    const cases = {
      'node_modules/a.js': ['', 'ignored by the built-in rule node_modules'],
      '.aider.chat.history.md': ['', 'ignored by the built-in rule .aider*'],
      'debug.log': ['', 'ignored by *.log in thrashWatch.exclude'],
      'big.txt': ['x'.repeat(2000), 'too large (2 KB; see thrashWatch.maxFileSizeKB)'],
      'image.png': ['\0', 'binary'],
    };
    await host.change('node_modules', fs.mkdirSync);
    for (const [file, [padding, why]] of Object.entries(cases)) {
      await host.write(file, `A${padding}`, `B${padding}`, `A${padding}`);
      assert.deepEqual(host.whyNot(file), [why]);
    }
    await host.assertCalm('CLAUDE.md');
  });

  it('a file that becomes excluded leaves the status bar', async () => {
    await host.flip('a.ts');
    await host.set('exclude', ['a.ts']);
    assert.equal(host.status, CALM);
  });

  if (process.platform !== 'win32') {
    it('a pipe, a socket, a link cycle and a huge file do not stop the watching', async () => {
      const server = createServer();
      await host.change('pipe', (path) => execFileSync('mkfifo', [path]));
      await host.change('socket', (path) => server.listen(path));
      await host.change('cycle', (path) => fs.symlinkSync('cycle', path));
      await host.change('huge', (path) => {
        fs.writeFileSync(path, '');
        fs.truncateSync(path, 2 ** 33);
      });
      server.close();
      assert.deepEqual(['pipe', 'socket', 'cycle'].flatMap(host.whyNot), Array(3).fill('not a regular file'));
      assert.match(host.whyNot('huge')[0], /^too large/);
      await host.assertCalm();
    });
  }
});

describe('text as people save it', () => {
  const encodings = {
    'utf-16le.txt': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'utf-16be.txt': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    'utf-8 with bom.txt': (text) => `\ufeff${text}`,
    'latin-1 café.txt': (text) => Buffer.from(`é${text}`, 'latin1'),
    '改行 crlf.txt': (text) => `${text}\r\n`,
    'empty.txt': (text) => (text === 'B' ? '' : text),
  };
  for (const [file, encode] of Object.entries(encodings)) {
    it(`${file} trips`, async () => {
      await host.write(file, ...['A', 'B', 'A'].map(encode));
      assert.equal(host.status, looping(file));
    });
  }
});

if (process.platform === 'linux') {
  describe('folders made by mkdir -p', () => {
    it('are watched, with the file that is written at once', async () => {
      // VS Code loses such a tree most of the time, not always.
      for (let i = 0; i < 8; i++) {
        const file = `tree-${i}/a/b/c/loop.ts`;
        await host.change(file, () => writeFiles(host.folder, { [file]: 'A' }));
        await host.write(file, 'B', 'A');
        assert.deepEqual([host.writesTo(file), host.signalsOf(file)], [3, ['oscillation']]);
      }
    });

    it('are watched when they go and come back', async () => {
      for (let i = 0; i < 4; i++) {
        fs.rmSync(host.path('a/b'), { recursive: true, force: true });
        await host.change(`a/b/c/d/${i}.ts`, () => writeFiles(host.folder, { [`a/b/c/d/${i}.ts`]: 'A' }));
        await host.write(`a/b/c/d/${i}.ts`, 'B', 'A');
        assert.deepEqual(host.signalsOf(`a/b/c/d/${i}.ts`), ['oscillation']);
      }
    });

    it('stay watched through a git-ignored build, and through turning ThrashWatch off and on', async () => {
      const files = manyFiles(4, (i) => `tree-${i}/a/b/c/loop.ts`, String);
      writeFiles(host.folder, { '.gitignore': 'target/', ...files });
      await host.settle();
      for (let i = 0; i < 2 * MAX_HANDLES; i++) fs.mkdirSync(host.path(`target/${i}`), { recursive: true });
      await host.settle();
      await host.set('enabled', false);
      await host.set('enabled', true);
      await host.settle();
      for (const file of Object.keys(files)) {
        await host.flip(file);
        assert.deepEqual(host.signalsOf(file), ['oscillation']);
      }
    });

    it('take a bounded number of handles, which close when the folders go', async () => {
      const covered = () => host.pipeline.newFolders.covered.filter((path) => path.startsWith(host.path('many')));
      for (let i = 0; i < 2 * MAX_HANDLES; i++) fs.mkdirSync(host.path(`many/${i % 8}/${i}/deep`), { recursive: true });
      await host.settle();
      assert.ok(covered().length > 0);
      assert.ok(covered().length <= MAX_HANDLES);
      fs.rmSync(host.path('many'), { recursive: true });
      await until(covered, (paths) => paths.length === 0);
    });

    it('do not count the old files of a folder that is moved', async () => {
      writeFiles(
        host.folder,
        manyFiles(70, (i) => `old/${i}.ts`, String),
      );
      await sleep(5100); // A file's age cannot be set, and it is what tells a move.
      await host.begin();
      fs.renameSync(host.path('old'), host.path('new'));
      await host.assertCalm('new/canary.txt');
    });
  });
}
