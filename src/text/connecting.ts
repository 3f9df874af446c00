import { SECTION } from '../settings';
import { oneLine } from './escape';

// What "Connect an Agent…" says.

interface Agent {
  readonly name: string;
  readonly file: string;
  /** Set if the file is all ThrashWatch's. */
  readonly whole?: unknown;
}

export interface Question {
  readonly message: string;
  readonly detail: string;
  readonly button: string;
}

const SETTING = `${SECTION}.tellAgents`;

export const LIST = {
  title: 'ThrashWatch: Connect an Agent',
  placeHolder: 'Pick an agent that is to be told when it loops, or one to disconnect',
};

export function state(isConnected: boolean, isTelling: boolean): string | undefined {
  if (!isConnected) return undefined;
  return isTelling ? 'connected' : `connected, but ${SETTING} is off`;
}

export const toConnect = ({ name, file }: Agent, ownFolder: string): Question => ({
  message: `Connect ${name} to ThrashWatch?`,
  detail: [
    `${name} will be told when it is in a likely loop. Its hook sends paths to this editor, and never content.`,
    '',
    'This will change:',
    `• ${oneLine(file)}, which gets the hook`,
    `• ${oneLine(ownFolder)}, which holds the hook’s own files`,
    `• your user settings, where ${SETTING} is turned on`,
  ].join('\n'),
  button: 'Connect',
});

/** `ownFolder` is given if this is the last agent. */
export const toDisconnect = ({ name, file, whole }: Agent, ownFolder: string | undefined): Question => ({
  message: `Disconnect ${name} from ThrashWatch?`,
  detail: [
    'This will change:',
    `• ${oneLine(file)}, which ${whole ? 'is deleted' : 'loses the hook'}`,
    ...(ownFolder
      ? [`• ${oneLine(ownFolder)}, which is deleted`, `• your user settings, where ${SETTING} is turned off`]
      : []),
  ].join('\n'),
  button: 'Disconnect',
});

export const connected = ({ name }: Agent): string =>
  name === 'Codex CLI'
    ? 'Codex CLI is connected. Restart it, and approve the hook when it says “Hooks need review”. Until then, Codex skips the hook.'
    : `${name} is connected. Restart it, so that it reads the hook.`;

export const disconnected = ({ name }: Agent): string =>
  `${name} is disconnected. If it is running, it may call the hook until you restart it.${name === 'Codex CLI' ? ' Codex may then ask you to approve your other hooks again.' : ''}`;

export const refusal = ({ file }: Agent, cause: string): string => `${file} was left as it is. ${cause}`;
