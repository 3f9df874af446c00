import * as vscode from 'vscode';
import * as text from '../text/forUser/connecting';
import { inert } from '../text/escape';
import { saveUserSetting } from '../ui/saveSetting';
import type { Agent } from './connect/agents';
import type { Connections } from './connect/connections';

/** What the command needs of the window that it runs in. */
interface ConnectingWindow {
  readonly isStopOn: boolean;
  readonly now: number;
  /** What keeps the agent from being told, though it is connected. */
  obstacles(agent: Agent): string[];
  heardFrom(agent: Agent): text.Connected[];
  /** It is called when files have changed. */
  refresh(): void;
}

/** "Connect an Agent…": the list, the question, and what is left to do. */
export async function connectAnAgent(connections: Connections, window: ConnectingWindow): Promise<void> {
  const { agents, connected } = connections;
  const rows = agents.map((agent) => {
    if (!connected.includes(agent)) return { label: agent.name, agent };
    const detail = inert(text.state(window.obstacles(agent), window.heardFrom(agent), window.now));
    return { label: agent.name, description: 'connected', detail, agent };
  });
  const agent = (await vscode.window.showQuickPick(rows, text.LIST))?.agent;
  if (!agent) return;
  try {
    const isConnected = connections.connected.includes(agent);
    const message = await (isConnected ? disconnect : connect)(connections, agent, window);
    // The editor cuts a message off after one line, unless it has a button.
    if (message) void vscode.window.showInformationMessage(inert(message), text.OK);
  } catch (error) {
    void vscode.window.showErrorMessage(inert(text.refusal(agent, (error as Error).message)), text.OK);
  }
}

async function connect(connections: Connections, agent: Agent, window: ConnectingWindow): Promise<string | undefined> {
  connections.check(agent);
  const answer = await ask(text.toConnect(agent, connections.ownFolder.path, isRemote(), window.isStopOn));
  if (!answer) return undefined;
  connections.connect(agent);
  if (answer === text.CONNECT_AND_STOP) await saveUserSetting('stopAgents', true);
  await saveUserSetting('tellAgents', true);
  window.refresh();
  // A socket that cannot listen says so a moment later.
  await new Promise(setImmediate);
  return text.connected(agent, window.obstacles(agent));
}

async function disconnect(
  connections: Connections,
  agent: Agent,
  window: ConnectingWindow,
): Promise<string | undefined> {
  const isLast = connections.filesInUse.length === 1;
  if (!(await ask(text.toDisconnect(agent, isLast ? connections.ownFolder.path : undefined, isRemote()))))
    return undefined;
  const left = connections.disconnect(agent);
  if (connections.filesInUse.length === 0)
    for (const name of ['stopAgents', 'tellAgents'] as const) await saveUserSetting(name, false);
  window.refresh();
  return text.disconnected(agent, left);
}

/** The two settings belong to the machine that the agents run on. */
const isRemote = (): boolean => vscode.env.remoteName !== undefined;

const ask = ({ message, detail, buttons }: text.Question): Thenable<string | undefined> =>
  vscode.window.showInformationMessage(message, { modal: true, detail }, ...buttons);
