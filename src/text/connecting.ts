import { SECTION } from '../settings';
import { oneLine } from './escape';
import { ago } from './words';

// What "Connect an Agent…" says.

interface Agent {
  readonly name: string;
  readonly file: string;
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

const settings = (isRemote: boolean): string => (isRemote ? 'your Remote settings' : 'your user settings');

export const LIST = {
  title: 'ThrashWatch: Connect an Agent',
  placeHolder: 'Pick an agent that is to be told when it loops, or one to disconnect',
};

export function state(obstacle: string | undefined, heardAt: number | undefined, now: number): string {
  if (obstacle) return `connected, but ${obstacle}`;
  return heardAt === undefined ? 'connected, not heard from yet' : `connected, last heard ${ago(heardAt, now)}`;
}

export const toConnect = ({ name, file, canBeStopped }: Agent, ownFolder: string, isRemote: boolean): Question => ({
  message: `Connect ${name} to ThrashWatch?`,
  detail: [
    `${name} will be told when it is in a likely loop. Its hook sends paths to this editor, and never content.`,
    '',
    'This will change:',
    `• ${oneLine(file)}, which gets the hook`,
    `• ${oneLine(ownFolder)}, which holds the hook’s own files`,
    `• ${settings(isRemote)}, where ${TELL} is turned on`,
    ...(canBeStopped
      ? ['', `If you allow stopping, ${STOP} is turned on too. An agent that loops on after two notes is then stopped.`]
      : []),
  ].join('\n'),
  buttons: ['Connect', ...(canBeStopped ? [CONNECT_AND_STOP] : [])],
});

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

export const connected = ({ name }: Agent): string =>
  name === 'Codex CLI'
    ? 'Codex CLI is connected. Restart it, and approve the hook when it says “Hooks need review”. Until then, Codex skips the hook.'
    : `${name} is connected. Restart it, so that it reads the hook.`;

export function disconnected({ name, file }: Agent, left: 'nothing' | 'theirs' | 'hook'): string {
  if (left === 'hook')
    return `${name} is still connected: you have changed the hook in ${file}, so that was left for you to remove.`;
  const theirs = left === 'theirs' ? ` What you added to ${file} was left there.` : '';
  const codex = name === 'Codex CLI' ? ' Codex may then ask you to approve your other hooks again.' : '';
  return `${name} is disconnected.${theirs} If it is running, it may call the hook until you restart it.${codex}`;
}

export const refusal = ({ file }: Agent, cause: string): string => `${file} was left as it is. ${cause}`;
