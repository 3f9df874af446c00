import { dirname, join } from 'node:path';
import { HOOKS_OFF } from '../../text/forUser/connecting';
import { targetOf } from '../hook/paths';
import type { Agent } from './agents';
import { readText } from './files';
import { treeOf, valueOf } from './jsonText';

/** What decides in a window whether a hook runs. */
export interface Editor {
  /** Its first folder. */
  readonly folder?: string;
  readonly isTrusted: boolean;
  /** The value of `chat.useHooks`. An editor without Copilot has none. */
  readonly useHooks?: unknown;
  /** The value of `chat.hookFilesLocations`. */
  readonly hookLocations?: Readonly<Record<string, unknown>>;
}

const COPILOTS_HOOKS = '~/.copilot/hooks';

/** What keeps a connected agent from running the hook, in words for the user. */
export function obstaclesFor(agent: Agent, home: string, editor: Editor): string[] {
  if (agent.name === 'Claude Code') return claudesObstacles(agent.file, editor.folder);
  return agent.serves?.includes('Copilot in VS Code') ? copilotsObstacles(agent.file, home, editor) : [];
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

function copilotsObstacles(file: string, home: string, editor: Editor): string[] {
  const holdsFile = (location: string): boolean =>
    [file, dirname(file)].map(targetOf).includes(targetOf(join(home, location.slice('~'.length))));
  const isRead = Object.entries({ [COPILOTS_HOOKS]: true, ...editor.hookLocations }).some(
    ([location, isOn]) => isOn && location.startsWith('~/') && holdsFile(location),
  );
  return [
    ...(editor.isTrusted ? [] : [HOOKS_OFF.restricted]),
    ...(editor.useHooks === false ? [HOOKS_OFF.useHooks] : []),
    ...(isRead ? [] : [holdsFile(COPILOTS_HOOKS) ? HOOKS_OFF.location(COPILOTS_HOOKS) : HOOKS_OFF.moved]),
  ];
}
