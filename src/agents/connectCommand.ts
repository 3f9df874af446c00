import * as vscode from 'vscode';
import * as text from '../text/connecting';
import { inert } from '../text/escape';
import { saveUserSetting } from '../ui/saveSetting';
import type { Agent } from './connect/agents';
import type { Connections } from './connect/connections';

/** "Connect an Agent…": the list, the question, and what is left to do. `changed` is called when files have changed. */
export async function connectAnAgent(connections: Connections, isTelling: boolean, changed: () => void): Promise<void> {
  const { agents, connected } = connections;
  const rows = agents.map((agent) => ({
    label: agent.name,
    description: text.state(connected.includes(agent), isTelling),
    agent,
  }));
  const agent = (await vscode.window.showQuickPick(rows, text.LIST))?.agent;
  if (!agent) return;
  try {
    const isConnected = connections.connected.includes(agent);
    const message = await (isConnected ? disconnect : connect)(connections, agent);
    changed();
    if (message) void vscode.window.showInformationMessage(message);
  } catch (error) {
    void vscode.window.showErrorMessage(inert(text.refusal(agent, (error as Error).message)));
  }
}

async function connect(connections: Connections, agent: Agent): Promise<string | undefined> {
  connections.check(agent);
  if (!(await confirm(text.toConnect(agent, connections.ownFolder.path)))) return undefined;
  connections.connect(agent);
  return (await saveUserSetting('tellAgents', true)) ? text.connected(agent) : undefined;
}

async function disconnect(connections: Connections, agent: Agent): Promise<string | undefined> {
  const isLast = connections.filesInUse.length === 1;
  if (!(await confirm(text.toDisconnect(agent, isLast ? connections.ownFolder.path : undefined)))) return undefined;
  connections.disconnect(agent);
  if (connections.filesInUse.length === 0) await saveUserSetting('tellAgents', false);
  return text.disconnected(agent);
}

async function confirm({ message, detail, button }: text.Question): Promise<boolean> {
  return (await vscode.window.showInformationMessage(message, { modal: true, detail }, button)) === button;
}
