import { join } from 'node:path';
import { HOOKS_OFF } from '../../text/forUser/connecting';
import type { Agent } from './agents';
import { readText } from './files';
import { treeOf, valueOf } from './jsonText';

/** What decides in a window whether a hook runs. */
export interface HookSwitches {
  /** Its first folder. */
  readonly folder?: string;
  readonly isTrusted: boolean;
  /** The value of `chat.useHooks`. An editor without Copilot has none. */
  readonly useHooks?: unknown;
}

/**
 * What keeps a connected agent from running the hook, in words for the user. There are many more such switches, and
 * they change from release to release, so the user is also told whether the agent has been heard from.
 */
export function obstaclesFor(agent: Agent, { folder, isTrusted, useHooks }: HookSwitches): string[] {
  if (agent.name === 'Claude Code') return claudesObstacles(agent.file, folder);
  if (!agent.serves?.includes('Copilot in VS Code')) return [];
  return [...(isTrusted ? [] : [HOOKS_OFF.restricted]), ...(useHooks === false ? [HOOKS_OFF.useHooks] : [])];
}

/** A folder's own settings overrule the user's. */
function claudesObstacles(userFile: string, folder: string | undefined): string[] {
  const own = folder ? ['settings.local.json', 'settings.json'].map((name) => join(folder, '.claude', name)) : [];
  const ruling = [...own, userFile].find((file) => disableAllHooksIn(file) !== undefined);
  return ruling && disableAllHooksIn(ruling) === true ? [HOOKS_OFF.inFile(ruling)] : [];
}

function disableAllHooksIn(file: string): unknown {
  try {
    return valueOf(treeOf(readText(file).text), 'disableAllHooks')?.value;
  } catch {
    return undefined;
  }
}
