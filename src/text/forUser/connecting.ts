import { SECTION } from '../../settings';
import { oneLine } from '../escape';
import { ago, capitalised } from '../words';

// What "Connect an Agent…" says.

interface AgentFacts {
  readonly name: string;
  readonly file: string;
  readonly serves?: readonly string[];
  readonly toRestart?: string;
  readonly canBeStopped?: boolean;
}

/** A connected agent, and when its hook last called this window. Only such a call shows that the hook runs. */
export interface Connected {
  readonly name: string;
  readonly heardAt?: number;
}

export interface Question {
  readonly message: string;
  readonly detail: string;
  readonly buttons: readonly string[];
}

const [TELL, STOP] = [`${SECTION}.tellAgents`, `${SECTION}.stopAgents`];

export const OK = 'OK';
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
  inFile: (file: string): string => `all hooks are turned off by disableAllHooks in ${file}`,
  restricted: 'VS Code runs no hook in Restricted Mode',
  useHooks: 'VS Code runs no hook while chat.useHooks is off',
};

const causes = (obstacles: readonly string[]): string[] =>
  // A setting's name keeps its case.
  obstacles.map((obstacle) => `${obstacle.startsWith(SECTION) ? obstacle : capitalised(obstacle)}.`);

const settings = (isRemote: boolean): string => (isRemote ? 'your Remote settings' : 'your user settings');

export const LIST = {
  title: 'ThrashWatch: Connect an Agent',
  placeHolder: 'Pick an agent to connect, so that it is told when it loops. Pick it again to disconnect it.',
};

/** The line under a connected agent in the list. What is in the way comes first, as a long line is cut off. */
export function state(obstacles: readonly string[], agents: readonly Connected[], now: number): string {
  const heard = ({ name, heardAt }: Connected): string =>
    heardAt === undefined ? `${name} has not been heard from yet.` : `${name} was last heard ${ago(heardAt, now)}.`;
  return [...causes(obstacles), ...agents.map(heard)].join(' ');
}

/** A line of the status bar's tooltip. */
export const inTooltip = ({ name, heardAt }: Connected): string =>
  `${name} is connected${heardAt === undefined ? ', but has not been heard from yet' : ''}.`;

export function toConnect(agent: AgentFacts, ownFolder: string, isRemote: boolean, isStopOn: boolean): Question {
  const { name, file, canBeStopped } = agent;
  const stopping = isStopOn
    ? `${STOP} is on already, so ${name} will also be stopped if it keeps looping after two messages.`
    : `If you allow stopping, ${STOP} is turned on too. An agent that keeps looping after two messages is then stopped.`;
  return {
    message: `Connect ${name} to ThrashWatch?`,
    detail: [
      `ThrashWatch will add a hook, which is a small program that runs after each edit or command. It tells the agent when it is in a likely loop. The hook sends this editor the paths of edited files, and never their content.`,
      '',
      'This will change:',
      `• ${oneLine(file)}, where the hook is added`,
      `• ${oneLine(ownFolder)}, where the hook’s program is put`,
      `• ${settings(isRemote)}, where ${TELL} is turned on`,
      '',
      canBeStopped ? stopping : `${is(agent)} never stopped, even if ${STOP} is on.`,
    ].join('\n'),
    buttons: ['Connect', ...(canBeStopped && !isStopOn ? [CONNECT_AND_STOP] : [])],
  };
}

/** `ownFolder` is given if this is the last agent. */
export const toDisconnect = (
  { name, file }: AgentFacts,
  ownFolder: string | undefined,
  isRemote: boolean,
): Question => ({
  message: `Disconnect ${name} from ThrashWatch?`,
  detail: [
    'This will change:',
    `• ${oneLine(file)}, from which the hook is removed`,
    ...(ownFolder
      ? [
          `• ${oneLine(ownFolder)}, from which the hook’s program is removed`,
          `• ${settings(isRemote)}, where ${TELL} and ${STOP} are turned off`,
        ]
      : []),
  ].join('\n'),
  buttons: ['Disconnect'],
});

const is = ({ name, serves }: AgentFacts): string => `${name} ${serves ? 'are' : 'is'}`;

export function connected(agent: AgentFacts, obstacles: readonly string[]): string {
  const unheard = `${is(agent)} connected, but ${agent.serves ? 'have' : 'has'} not been heard from yet.`;
  return [...causes(obstacles), unheard].join(' ') + leftToDo(agent);
}

function leftToDo({ name, toRestart }: AgentFacts): string {
  if (name === 'Codex CLI')
    return ' Restart Codex, and approve the hook when it says “Hooks need review”. Until then, it skips the hook.';
  return toRestart ? ` Restart ${toRestart}, so that it reads the hook.` : '';
}

export function disconnected(agent: AgentFacts, left: 'nothing' | 'theirs' | 'hook'): string {
  const { name, file } = agent;
  if (left === 'hook')
    return `${is(agent)} still connected. You have changed the hook in ${file}, so please remove it there yourself.`;
  const theirs = left === 'theirs' ? ` What you added to ${file} was left there.` : '';
  const codex = name === 'Codex CLI' ? ' Codex may ask you to approve your other hooks again.' : '';
  return `${is(agent)} disconnected.${theirs} An agent that is already running may keep calling the hook until you restart it.${codex}`;
}

export const refusal = ({ file }: AgentFacts, cause: string): string => `${file} was not changed. ${cause}`;
