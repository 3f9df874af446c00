import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Connections } from '../../src/agents/connect/connections';
import { scratchFolder } from '../editor/cleanUp';
import { ROOT } from '../editor/tools';

/** Windows allows no quotes in a name. */
const AWKWARD_NAME = process.platform === 'win32' ? "it's my $home" : `it's "my" $home`;

/** A scratch home with an awkward name, and the means to connect agents in it. */
export function createMachine({ name = AWKWARD_NAME, env = {}, platform = process.platform } = {}) {
  const home = join(scratchFolder(), name);
  mkdirSync(home);
  const inEditor = (runtime, itsEnv = env) =>
    new Connections({ home, env: itsEnv, platform }, { runtime, bundles: join(ROOT, 'dist', 'agents') });
  const connections = inEditor(process.execPath);
  const agent = (wanted) => connections.agents.find((each) => each.name === wanted);
  return { home, connections, agent, inEditor, ownFolder: connections.ownFolder.path };
}
