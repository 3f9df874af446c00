import * as vscode from 'vscode';
import * as text from '../text/forUser/connecting';
import { inert } from '../text/escape';
import { saveUserSetting } from '../ui/saveSetting';
import type { Agent } from './connect/agents';
import type { Connections } from './connect/connections';

/** "Connect an Agent…": the list, the question, and what is left to do. `changed` is called when files have changed. */
export async function connectAnAgent(
  connections: Connections,
  stateOf: (agent: Agent) => string,
  changed: () => void,
  isStopOn: boolean,
): Promise<void> {
  const { agents, connected } = connections;
  const rows = agents.map((agent) => ({
    label: agent.name,
    description: connected.includes(agent) ? inert(stateOf(agent)) : undefined,
    agent,
  }));
  const agent = (await vscode.window.showQuickPick(rows, text.LIST))?.agent;
  if (!agent) return;
  try {
    const isConnected = connections.connected.includes(agent);
    const message = await (isConnected ? disconnect(connections, agent) : connect(connections, agent, isStopOn));
    changed();
    if (message) void vscode.window.showInformationMessage(inert(message));
  } catch (error) {
    void vscode.window.showErrorMessage(inert(text.refusal(agent, (error as Error).message)));
  }
}

async function connect(connections: Connections, agent: Agent, isStopOn: boolean): Promise<string | undefined> {
  connections.check(agent);
  const answer = await ask(text.toConnect(agent, connections.ownFolder.path, isRemote(), isStopOn));
  if (!answer) return undefined;
  connections.connect(agent);
  if (answer === text.CONNECT_AND_STOP) await saveUserSetting('stopAgents', true);
  return (await saveUserSetting('tellAgents', true)) ? text.connected(agent) : undefined;
}

async function disconnect(connections: Connections, agent: Agent): Promise<string | undefined> {
  const isLast = connections.filesInUse.length === 1;
  if (!(await ask(text.toDisconnect(agent, isLast ? connections.ownFolder.path : undefined, isRemote()))))
    return undefined;
  const left = connections.disconnect(agent);
  if (connections.filesInUse.length === 0)
    for (const name of ['stopAgents', 'tellAgents'] as const) await saveUserSetting(name, false);
  return text.disconnected(agent, left);
}

/** The two settings belong to the machine that the agents run on. */
const isRemote = (): boolean => vscode.env.remoteName !== undefined;

const ask = ({ message, detail, buttons }: text.Question): Thenable<string | undefined> =>
  vscode.window.showInformationMessage(message, { modal: true, detail }, ...buttons);
