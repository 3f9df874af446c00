import { execFile, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { scratchFolder } from '../editor/cleanUp';
import { runScript } from '../editor/tools';
import { runMocha } from '../support/mocha';
import { mochaHooks } from './rig';

/** Runs the git cases on a ramfs, which keeps no birth times. It is mounted where only that run can see it. */
export async function runWithNoBirths(grep = '') {
  const [disk, resultFile] = [scratchFolder(), join(scratchFolder(), 'result.json')];
  const mount = 'mount -t ramfs none "$0" && TMPDIR="$0" THRASHWATCH_NO_BIRTHS=1 exec "$@"';
  const onDisk = (...command) => [process.getuid?.() ? '-rm' : '-m', 'sh', '-c', mount, disk, ...command];
  if (spawnSync('unshare', onDisk('true')).status !== 0) {
    console.log('Skipped: the git cases on a disk with no birth times, as no ramfs can be mounted here.');
    return { passed: 0, failures: [] };
  }
  const command = onDisk(process.execPath, '--import', 'tsx', __filename, resultFile, grep);
  console.log(`On a disk with no birth times:\n${(await promisify(execFile)('unshare', command)).stdout}`);
  const { passed, failures } = JSON.parse(readFileSync(resultFile, 'utf8'));
  return { passed, failures: failures.map((failure) => `with no birth times, ${failure}`) };
}

if (require.main === module) {
  const [resultFile, grep] = process.argv.slice(2);
  const options = { rootHooks: mochaHooks };
  runScript(async () =>
    writeFileSync(resultFile, JSON.stringify(await runMocha([join(__dirname, 'git.test.ts')], grep, options))),
  );
}
