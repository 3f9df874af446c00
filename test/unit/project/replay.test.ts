import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { scratchFolder } from '../../editor/cleanUp';
import { ROOT } from '../../editor/tools';
import { writeFiles } from '../../support/files';

const trace = (id, versions, labels) =>
  JSON.stringify({
    id,
    writes: [...versions].map((content, i) => ({ t: i * 5000, path: 'a.ts', content })),
    ...labels,
  });

/** Runs the replay on a folder of these files, as npm does from that folder. */
function replay(files, ...args) {
  const folder = scratchFolder();
  writeFiles(folder, files);
  const options = { cwd: ROOT, encoding: 'utf8', env: { ...process.env, INIT_CWD: folder } };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [...process.execArgv, require.resolve('../../replay/main'), ...args, '.'],
    options,
  );
  return { status, lines: stdout.split('\n').filter(Boolean), errors: stderr.replaceAll(join(folder, '/'), '').trim() };
}

describe('the replay', () => {
  it('prints a line of JSON a trace, from any encoding', () => {
    const files = {
      'a.json': `\ufeff${trace('a', 'ABA')}`,
      'b.json.br': brotliCompressSync(trace('b', 'AB')),
      'c/c.json': Buffer.from(`\ufeff${trace('c', 'A')}`, 'utf16le'),
    };
    assert.deepEqual(replay(files, '--json').lines, [
      '{"id":"a","alerts":[{"write":2,"path":"a.ts"}]}',
      '{"id":"b","alerts":[]}',
      '{"id":"c","alerts":[]}',
    ]);
  });

  it('scores labelled traces under the settings given', () => {
    const loop = { label: 'loop', loopFiles: ['a.ts'], onset: 1 };
    const files = {
      '1.json': trace('caught', 'ABABA', loop),
      '2.json': trace('short', 'ABA', loop),
      '3.json': trace('noisy', 'AAAA', { label: 'productive' }),
      '4.json': trace('fine', 'ABA', { label: 'productive' }),
    };
    assert.deepEqual(replay(files, '--set', 'warnOn=likelyLoop').lines, [
      'loops caught: 1/2 (50.0%)',
      'false alarms: 1/2 (50.0%)',
      'median delay: 3 writes',
      'unclear runs that alert: 0/0',
      'missed: short',
      'false alarm: noisy at write 3',
    ]);
  });

  it('gives rates for traces that say how long they were active', () => {
    const activeMs = 30 * 60_000;
    const files = {
      '1.json': trace('unread', 'ABABABA', { activeMs }),
      '2.json': trace('loop', 'ABA', { activeMs, label: 'loop', loopFiles: ['a.ts'], onset: 0 }),
    };
    assert.deepEqual(replay(files).lines.slice(-2), [
      'warnings per active hour: 2.00 (2 in 1.0 hours)',
      'false warnings per 100 hours: 100.0 (1 in all)',
    ]);
  });

  it('names the file and the field of a bad trace, and goes on', () => {
    const files = { 'bad.json': '{"id":"x","writes":[{"t":0,"path":"a"}]}', 'good.json': trace('good', 'A') };
    assert.deepEqual(replay(files), {
      status: 1,
      lines: ['good: no alerts'],
      errors: 'bad.json: writes[0].content must be a string, or null for a delete',
    });
  });

  it('refuses an unknown setting', () =>
    assert.match(replay({}, '--set', 'warnon=x').errors, /^--set warnon=x: .* warnOn/));
});
