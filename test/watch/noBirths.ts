import { execFile, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { scratchFolder } from '../editor/cleanUp';
import { runScript } from '../editor/tools';
import { runMocha, skipAll } from '../support/mocha';
import { mochaHooks } from './rig';

const CASES = join(__dirname, 'git.test.ts');

const NO_RAMFS = 'This needs to mount a ramfs. Run it on Linux, as root or with user namespaces allowed.';

/** Runs the git cases on a ramfs, which keeps no birth times. It is mounted where only that run can see it. */
export async function runWithNoBirths(grep = '') {
  const [disk, resultFile] = [scratchFolder(), join(scratchFolder(), 'result.json')];
  const mount = 'mount -t ramfs none "$0" && TMPDIR="$0" THRASHWATCH_NO_BIRTHS=1 exec "$@"';
  const onDisk = (...command) => [process.getuid?.() ? '-rm' : '-m', 'sh', '-c', mount, disk, ...command];
  const { passed, failures, skips } =
    spawnSync('unshare', onDisk('true')).status === 0 ? await runOnDisk() : skipAll([CASES], NO_RAMFS, grep);
  const named = (titles) => titles.map((title) => `with no birth times, ${title}`);
  return { passed, failures: named(failures), skips: named(skips) };

  async function runOnDisk() {
    const command = onDisk(process.execPath, '--import', 'tsx', __filename, resultFile, grep);
    console.log(`On a disk with no birth times:\n${(await promisify(execFile)('unshare', command)).stdout}`);
    return JSON.parse(readFileSync(resultFile, 'utf8'));
  }
}

if (require.main === module) {
  const [resultFile, grep] = process.argv.slice(2);
  const options = { rootHooks: mochaHooks };
  runScript(async () => writeFileSync(resultFile, JSON.stringify(await runMocha([CASES], grep, options))));
}
