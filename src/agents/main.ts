// The entry of the bundle that is loaded only once the user asks for it. It alone may write a file or open a socket.
import { homedir } from 'node:os';
import * as vscode from 'vscode';
import type { Monitor } from '../monitor';
import * as text from '../text/forUser/connecting';
import type { OnDemand } from '../watch/events/onDemand';
import type { Agent } from './connect/agents';
import { Connections } from './connect/connections';
import { obstaclesFor, type HookSwitches } from './connect/obstacles';
import { connectAnAgent } from './connectCommand';
import { Desk } from './window/desk';
import { Listener } from './window/listener';

/**
 * Listens for hooks while an agent is connected. It listens even while ThrashWatch is off in this window, because the
 * window that the user touched last decides whether an agent is told, and that may be this one.
 */
export class Agents implements vscode.Disposable {
  private readonly connections = new Connections(
    { home: homedir(), env: process.env, platform: process.platform },
    { runtime: process.execPath, bundles: __dirname },
  );
  private readonly desk: Desk;
  private readonly onDismiss: vscode.Disposable;
  /** When each agent's hook last called this window. */
  private readonly heardAt = new Map<string, number>();
  private connected: readonly Agent[] = [];
  private listener?: Listener;
  private failure?: string;
  private touchedAt = Date.now();
  /** Another editor may have connected an agent meanwhile, or have been updated away from under the hook. */
  private readonly onTouch = vscode.window.onDidChangeWindowState(
    ({ focused, active }) => focused && active && this.refresh(),
  );

  constructor(
    private readonly monitor: Monitor,
    reader: () => OnDemand | undefined,
    private readonly warn: (problem: string) => void,
    private readonly showConnected: (agents: readonly text.Connected[]) => void,
  ) {
    this.desk = new Desk(
      monitor,
      () => ({ folders: folders(), touchedAt: this.touchedAt, reader: reader() }),
      (name) => this.hear(name),
    );
    this.onDismiss = monitor.onDidApply('the other windows', ({ input }) => {
      const dismissal = this.desk.dismissalIn(input);
      if (dismissal && this.listener?.canBeFound) this.listener.tellOtherWindows(dismissal);
    });
    this.connections.migrate((agent, { message }) => warn(text.refusal(agent, message)));
  }

  showList(): Promise<void> {
    return connectAnAgent(this.connections, {
      isStopOn: this.monitor.view.settings.stopAgents,
      now: this.monitor.now,
      obstacles: (agent) => [...this.ownObstacles, ...obstaclesFor(agent, hookSwitches())],
      heardFrom: (agent) => this.heardFrom(agent),
      refresh: () => this.refresh(),
    });
  }

  /** It is called when the user has touched the window or changed a setting. */
  refresh(): void {
    this.touchedAt = Date.now();
    const { connections, desk, warn } = this;
    const { ownFolder } = connections;
    try {
      this.connected = connections.connected;
      this.showWhoIsConnected();
      const isWanted = ownFolder.isInstalled || (this.monitor.view.settings.tellAgents && this.connected.length > 0);
      if (!isWanted || !this.listener?.canBeFound) this.stopListening();
      if (!isWanted) return;
      ownFolder.install();
      this.failure = undefined;
      this.listener ??= new Listener(
        ownFolder.path,
        desk,
        warn,
        (error) => this.fail(error),
        (error) => this.monitor.onBug('a call from a hook', error),
      );
    } catch (error) {
      this.fail(error as Error);
    }
  }

  dispose(): void {
    this.onTouch.dispose();
    this.onDismiss.dispose();
    this.stopListening();
  }

  /** Why this window can tell no agent. */
  private get ownObstacles(): string[] {
    const { enabled, tellAgents } = this.monitor.view.settings;
    return [
      ...(enabled ? [] : [text.OBSTACLES.off]),
      ...(tellAgents ? [] : [text.OBSTACLES.notTelling]),
      ...(folders().length > 0 ? [] : [text.OBSTACLES.noFolder]),
      ...(this.failure ? [text.cannotListen(this.failure)] : []),
    ];
  }

  private hear(name: string): void {
    this.heardAt.set(name, this.monitor.now);
    this.showWhoIsConnected();
  }

  private showWhoIsConnected(): void {
    this.showConnected(this.connected.flatMap((agent) => this.heardFrom(agent)));
  }

  private heardFrom({ name, serves }: Agent): text.Connected[] {
    return (serves ?? [name]).map((name) => ({ name, heardAt: this.heardAt.get(name) }));
  }

  private fail({ message }: Error): void {
    this.failure = message;
    this.warn(`Agents cannot be told of loops from this window. ${message}`);
  }

  private stopListening(): void {
    this.listener?.dispose();
    this.listener = undefined;
  }
}

const folders = (): string[] => (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);

const hookSwitches = (): HookSwitches => ({
  folder: folders()[0],
  isTrusted: vscode.workspace.isTrusted,
  useHooks: vscode.workspace.getConfiguration('chat').get('useHooks'),
});
