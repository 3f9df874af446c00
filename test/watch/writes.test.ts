import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import { steadyClock } from '../../src/clock';
import { MINUTE } from '../support/core';
import { manyFiles, writeFiles } from '../support/files';
import { need, unix } from '../support/needs';
import { assertTimersEnd, CALM, looping } from '../support/observer';
import { rig } from './rig';

describe('one write counts once', () => {
  it('through a temp file and a rename', async () => {
    for (const content of ['A', 'B', 'A']) {
      await rig.change('a.ts', (path) => {
        fs.writeFileSync(`${path}.tmp.4242.9f3ab1`, content);
        fs.renameSync(`${path}.tmp.4242.9f3ab1`, path);
      });
    }
    assert.equal(rig.inputs.filter(({ kind }) => kind === 'write').length, 3);
    assert.deepEqual(rig.signalsOf('a.ts'), ['oscillation']);
  });

  /** As `command > file` does. The content comes only once the truncation has been heard as an event of its own. */
  const redirect = (content, emptied = '') =>
    rig.change('a.ts', async (path) => {
      fs.writeFileSync(path, emptied);
      await rig.hearAll();
      fs.writeFileSync(path, content);
    });

  it('when it truncates and then writes', async () => {
    await rig.write('a.ts', 'start');
    for (const content of ['one', 'two', 'three']) await redirect(content);
    assert.equal(rig.writesTo('a.ts'), 4);
    await rig.assertCalm();
  });

  it('a command that gives the same output again, however often, is no write', async () => {
    for (let i = 0; i < 7; i++) await redirect('requests==2.32\n');
    assert.equal(rig.writesTo('a.ts'), 1);
    await rig.assertCalm();
  });

  it('nor is it when the output comes 0.6 s later', async () => {
    await rig.write('a.ts', 'same\n');
    for (let i = 0; i < 3; i++) {
      await rig.change('a.ts', async (path) => {
        const output = fs.openSync(path, 'w');
        const script = 'setTimeout(() => console.log("same"), 600)';
        await once(spawn(process.execPath, ['-e', script], { stdio: ['ignore', output, 'ignore'] }), 'exit');
        fs.closeSync(output);
      });
    }
    await rig.assertCalm();
  });

  for (const encoding of ['utf8', 'utf16le']) {
    it(`nor is it when a byte order mark in ${encoding} is all that the emptied file holds`, async () => {
      const [mark, whole] = ['\ufeff', '\ufeffsame\r\n'].map((text) => Buffer.from(text, encoding));
      for (let i = 0; i < 4; i++) await redirect(whole, mark);
      assert.equal(rig.writesTo('a.ts'), 1);
      await rig.assertCalm();
    });
  }

  it('a command whose output flips still trips', async () => {
    for (const content of 'ABA') await redirect(content);
    assert.deepEqual(rig.signalsOf('a.ts'), ['oscillation']);
  });

  it('a chmod of files that were never read is no write', async () => {
    const files = manyFiles(70, (i) => `${i}.sh`, String);
    writeFiles(rig.folder, files);
    for (const file of Object.keys(files)) fs.utimesSync(rig.path(file), 1000, 1000);
    await rig.begin();
    for (const file of Object.keys(files)) fs.chmodSync(rig.path(file), 0o755);
    await rig.assertCalm();
  });

  it('the same content counts again only a second later, and chmod never', async () => {
    const writeAt = (seconds) =>
      rig.change('a.ts', (path) => {
        fs.writeFileSync(`${path}.tmp`, 'A');
        fs.utimesSync(`${path}.tmp`, seconds, seconds);
        fs.renameSync(`${path}.tmp`, path);
      });
    await writeAt(1000);
    await writeAt(1000.5);
    await rig.change('a.ts', (path) => fs.chmodSync(path, 0o755));
    assert.equal(rig.writesTo('a.ts'), 1);
    await writeAt(1001);
    assert.equal(rig.writesTo('a.ts'), 2);
  });

  it('a delete counts for nothing, and the history stays', async () => {
    await rig.write('a.ts', 'A', 'B');
    await rig.change('a.ts', fs.rmSync);
    assert.equal(rig.writesTo('a.ts'), 2);
    await rig.write('a.ts', 'A');
    assert.deepEqual(rig.signalsOf('a.ts'), ['oscillation']);
  });
});

describe('a reset', () => {
  it('takes an open file for a baseline, even one that was just written', async () => {
    await rig.write('a.ts', 'A');
    rig.reset();
    rig.pipeline.opened(rig.paths.locate(rig.path('a.ts')));
    await rig.settle();
    await rig.write('a.ts', 'B', 'A');
    assert.deepEqual(rig.signalsOf('a.ts'), ['firstRevert']);
  });
});

describe('what is not counted', () => {
  it('says why, and stays calm', async () => {
    rig.set('exclude', ['*.log']);
    rig.set('maxFileSizeKB', 1);
    const cases = {
      'node_modules/a.js': ['', 'ignored by the built-in rule node_modules'],
      '.aider.chat.history.md': ['', 'ignored by the built-in rule .aider*'],
      'debug.log': ['', 'ignored by *.log in thrashWatch.exclude'],
      'big.txt': ['x'.repeat(2000), 'too large (2 KB; see thrashWatch.maxFileSizeKB)'],
      'image.png': ['\0', 'binary'],
    };
    await rig.change('node_modules', fs.mkdirSync);
    for (const [file, [padding, why]] of Object.entries(cases)) {
      await rig.write(file, `A${padding}`, `B${padding}`, `A${padding}`);
      assert.deepEqual(rig.whyNot(file), [why]);
    }
    await rig.assertCalm('CLAUDE.md');
  });

  it('a file that becomes excluded leaves the status bar', async () => {
    await rig.flip('a.ts');
    rig.set('exclude', ['a.ts']);
    assert.equal(rig.status, CALM);
  });

  it('a pipe, a socket, a link cycle and a huge file do not stop the watching', async function () {
    need(this, unix);
    const server = createServer();
    await rig.change('pipe', (path) => execFileSync('mkfifo', [path]));
    await rig.change('socket', (path) => server.listen(path));
    await rig.change('cycle', (path) => fs.symlinkSync('cycle', path));
    await rig.change('huge', (path) => {
      fs.writeFileSync(path, '');
      fs.truncateSync(path, 2 ** 33);
    });
    server.close();
    assert.deepEqual(['pipe', 'socket', 'cycle'].flatMap(rig.whyNot), Array(3).fill('not a regular file'));
    assert.match(rig.whyNot('huge')[0], /^too large/);
    await rig.assertCalm();
  });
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
      await rig.write(file, ...['A', 'B', 'A'].map(encode));
      assert.equal(rig.status, looping(file));
    });
  }
});

describe('time', () => {
  it('no timer is left when all is idle', async () => {
    await assertTimersEnd(/src.watch/, async () => {
      writeFiles(rig.folder, { 'empty.ts': '', ...manyFiles(300, (i) => `new/${i}.ts`, String) });
      await rig.settle();
    });
  });

  it('a clock that is set back an hour makes no burst, and does not hide a loop', async () => {
    let [elapsedMs, setBackMs] = [0, 0];
    const clock = steadyClock(
      () => Date.now() + elapsedMs - setBackMs,
      () => performance.now() + elapsedMs,
    );
    await rig.start({ clock });
    let heard = 0;
    for (const round of [1, 2, 3]) {
      heard += await rig.writeAll(manyFiles(40, (i) => `${round}-${i}.ts`, String));
      elapsedMs += 2 * MINUTE;
      setBackMs = 60 * MINUTE;
    }
    assert.equal(rig.written.length, heard);
    await rig.assertCalm();
    elapsedMs += 5 * MINUTE;
    assert.equal(rig.status, CALM);
  });

  it('an alarm ends while the machine sleeps', async () => {
    let sleptMs = 0;
    await rig.start({ clock: steadyClock(() => Date.now() + sleptMs) });
    await rig.flip('a.ts');
    assert.equal(rig.status, looping('a.ts'));
    sleptMs = 5 * MINUTE;
    assert.equal(rig.status, CALM);
  });
});
