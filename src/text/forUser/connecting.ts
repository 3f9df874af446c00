import { SECTION } from '../../settings';
import { oneLine } from '../escape';
import { ago } from '../words';

// What "Connect an Agent…" says.

interface Agent {
  readonly name: string;
  readonly file: string;
  readonly serves?: readonly string[];
  readonly toRestart?: string;
  readonly canBeStopped?: boolean;
}

export interface Question {
  readonly message: string;
  readonly detail: string;
  readonly buttons: readonly string[];
}

const [TELL, STOP] = [`${SECTION}.tellAgents`, `${SECTION}.stopAgents`];

export const CONNECT_AND_STOP = 'Connect and allow stopping';

/** Why a window cannot tell any agent. */
export const OBSTACLES = {
  off: 'ThrashWatch is off',
  notTelling: `${TELL} is off`,
  noFolder: 'this window has no folder open',
};

export const cannotListen = (cause: string): string => `this window cannot listen for its hook (${cause})`;

/** Why an agent does not run the hook. */
export const HOOKS_OFF = {
  inFile: (file: string): string => `${file} turns off all hooks with disableAllHooks`,
  restricted: 'VS Code runs no hook in Restricted Mode',
  useHooks: 'VS Code runs no hook while chat.useHooks is off',
  location: (folder: string): string => `chat.hookFilesLocations keeps VS Code from reading ${folder}`,
  moved: 'VS Code ignores COPILOT_HOME, where the hook is',
};

const connectedBut = (obstacles: readonly string[]): string =>
  obstacles.length > 0 ? `connected, but ${obstacles.join(', and ')}` : 'connected';

const settings = (isRemote: boolean): string => (isRemote ? 'your Remote settings' : 'your user settings');

export const LIST = {
  title: 'ThrashWatch: Connect an Agent',
  placeHolder: 'Pick an agent that is to be told when it loops, or one to disconnect',
};

export function state(obstacles: readonly string[], heardAt: number | undefined, now: number): string {
  if (obstacles.length > 0) return connectedBut(obstacles);
  return heardAt === undefined ? 'connected, not heard from yet' : `connected, last heard ${ago(heardAt, now)}`;
}

export function toConnect(agent: Agent, ownFolder: string, isRemote: boolean, isStopOn: boolean): Question {
  const { name, file, canBeStopped } = agent;
  const stopping = isStopOn
    ? `As ${STOP} is on already, ${name} will also be stopped if it loops on after two notes.`
    : `If you allow stopping, ${STOP} is turned on too. An agent that loops on after two notes is then stopped.`;
  return {
    message: `Connect ${name} to ThrashWatch?`,
    detail: [
      `${name} will be told of a likely loop. The hook sends paths to this editor, and never content.`,
      '',
      'This will change:',
      `• ${oneLine(file)}, which gets the hook`,
      `• ${oneLine(ownFolder)}, which holds the hook’s own files`,
      `• ${settings(isRemote)}, where ${TELL} is turned on`,
      '',
      canBeStopped ? stopping : `${is(agent)} never stopped, even if ${STOP} is on.`,
    ].join('\n'),
    buttons: ['Connect', ...(canBeStopped && !isStopOn ? [CONNECT_AND_STOP] : [])],
  };
}

/** `ownFolder` is given if this is the last agent. */
export const toDisconnect = ({ name, file }: Agent, ownFolder: string | undefined, isRemote: boolean): Question => ({
  message: `Disconnect ${name} from ThrashWatch?`,
  detail: [
    'This will change:',
    `• ${oneLine(file)}, which loses the hook`,
    ...(ownFolder
      ? [
          `• ${oneLine(ownFolder)}, which loses the hook’s own files`,
          `• ${settings(isRemote)}, where ${TELL} and ${STOP} are turned off`,
        ]
      : []),
  ].join('\n'),
  buttons: ['Disconnect'],
});

const is = ({ name, serves }: Agent): string => `${name} ${serves ? 'are' : 'is'}`;

export const connected = (agent: Agent, obstacles: readonly string[]): string =>
  `${is(agent)} ${connectedBut(obstacles)}.${leftToDo(agent)}`;

function leftToDo({ name, toRestart }: Agent): string {
  if (name === 'Codex CLI')
    return ' Restart Codex, and approve the hook when it says “Hooks need review”. Until then, it skips the hook.';
  return toRestart ? ` Restart ${toRestart}, so that it reads the hook.` : '';
}

export function disconnected(agent: Agent, left: 'nothing' | 'theirs' | 'hook'): string {
  const { name, file } = agent;
  if (left === 'hook')
    return `${is(agent)} still connected: you have changed the hook in ${file}, so that was left for you to remove.`;
  const theirs = left === 'theirs' ? ` What you added to ${file} was left there.` : '';
  const codex = name === 'Codex CLI' ? ' Codex may then ask you to approve your other hooks again.' : '';
  return `${is(agent)} disconnected.${theirs} An agent that is running may call the hook until it ends.${codex}`;
}

export const refusal = ({ file }: Agent, cause: string): string => `${file} was left as it is. ${cause}`;
