import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fetched, fromCondaForge, MissingTool, onPath } from './tools';

/** Today's VS Code, which comes with Copilot. */
export const LATEST_CODE_SERVER = '4.139.1';

/** Each release of code-server is made for one major version of Node. */
const RELEASES = [
  { node: 24, version: LATEST_CODE_SERVER },
  { node: 22, version: '4.114.0' },
  { node: 20, version: '4.99.4' },
];

const FOR_THIS_NODE = RELEASES.find(({ node }) => node <= parseInt(process.versions.node));

export const CODE_SERVER_VERSION = process.env.CODE_SERVER_VERSION || FOR_THIS_NODE.version;

/** Before 1.18, this package downloaded its program from GitHub. Now the program comes from npm. */
const RIPGREP = `@vscode/ripgrep-${process.platform}-${process.arch}@1.18.0`;

/** The command that starts code-server, and the folder of the Node that it runs on. It is fetched on first use. */
export function codeServer(version = CODE_SERVER_VERSION) {
  if (process.platform === 'win32')
    throw new MissingTool('This needs code-server, which has no Windows build. Run it in WSL: `wsl --install`.');
  const release = releaseLike(version);
  // Only a version that is asked for by name can need another Node than the running one.
  const isForThisNode = release === FOR_THIS_NODE;
  const node = isForThisNode
    ? process.execPath
    : join(fromCondaForge('nodejs', release.node, `Node ${release.node} to run it`), 'bin', 'node');
  const name = `code-server-${version}-node-${isForThisNode ? parseInt(process.versions.node) : release.node}`;
  const folder = fetched(name, 'npm', (into) => install(version, node, into), requireCompiler);
  return { bin: dirname(node), command: [node, join(folder, 'package/out/node/entry.js')] };
}

function releaseLike(version) {
  const minor = Number(version.split('.')[1]);
  return RELEASES[minor > 117 ? 0 : minor > 100 ? 1 : 2];
}

function requireCompiler() {
  if ([['c++', 'g++', 'clang++'], ['make'], ['python3']].every((names) => onPath(...names))) return;
  const command = process.platform === 'darwin' ? 'xcode-select --install' : 'sudo apt-get install g++ make python3';
  throw new MissingTool(`Installing code-server needs a C++ compiler, make and Python 3: \`${command}\`.`);
}

/** Its own install script downloads from several places, so this takes the steps that are needed with npm alone. */
function install(version, node, folder) {
  const nodeFolder = dirname(dirname(node));
  const env = {
    ...process.env,
    PATH: dirname(node) + delimiter + process.env.PATH,
    // Without Node's headers at hand, the build downloads them.
    ...(existsSync(join(nodeFolder, 'include/node/node.h')) && { npm_config_nodedir: nodeFolder }),
  };
  const run = (cwd, command) => {
    const [program, ...args] = command.split(' ');
    return execFileSync(program, args, { cwd: join(folder, cwd), env, stdio: 'pipe', encoding: 'utf8' }).trim();
  };
  const unpack = (cwd, spec) => {
    mkdirSync(join(folder, cwd), { recursive: true });
    run(cwd, `tar -xzf ${run(cwd, `npm pack --silent ${spec}`)}`);
  };
  unpack('', `code-server@${version}`);
  for (const cwd of ['package', 'package/lib/vscode', 'package/lib/vscode/extensions'])
    run(cwd, 'npm install --omit=dev --ignore-scripts');
  run('package/lib/vscode', 'npm rebuild @vscode/spdlog');
  try {
    run('package/lib/vscode', 'npm rebuild native-watchdog @vscode/native-watchdog');
  } catch {
    // Some builds of Node lack a header that this needs. The editor then logs an error at its start, and works.
  }
  if (!existsSync(join(folder, 'package/node_modules/argon2/prebuilds')))
    run('package', 'env npm_config_build_from_source=true npm rebuild argon2');

  const ripgrep = join(folder, 'package/lib/vscode/node_modules/@vscode/ripgrep');
  if (existsSync(join(ripgrep, 'lib/postinstall.js'))) {
    unpack('ripgrep', RIPGREP);
    cpSync(join(folder, 'ripgrep/package/bin'), join(ripgrep, 'bin'), { recursive: true });
  }
}
