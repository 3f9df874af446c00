// The entry of the bundle that is loaded only once the user asks for it. It alone may write a file or open a socket.
import { homedir } from 'node:os';
import * as vscode from 'vscode';
import type { Monitor } from '../monitor';
import type { OnDemand } from '../watch/onDemand';
import { Connections } from './connect/connections';
import { connectAnAgent } from './connectCommand';
import { Desk } from './window/desk';
import { Listener } from './window/listener';

/** Listens for hooks while ThrashWatch is on, `tellAgents` is on and an agent is connected. */
export class Agents implements vscode.Disposable {
  private readonly connections = new Connections(
    { home: homedir(), env: process.env, platform: process.platform },
    { runtime: process.execPath, bundles: __dirname },
  );
  private readonly desk: Desk;
  private listener?: Listener;
  /** Another editor may have connected an agent meanwhile, or have been updated away from under the hook. */
  private readonly onFocus = vscode.window.onDidChangeWindowState(({ focused }) => focused && this.refresh());

  constructor(
    private readonly monitor: Monitor,
    reader: () => OnDemand | undefined,
    private readonly warn: (problem: string) => void,
  ) {
    this.desk = new Desk(monitor, reader);
  }

  showList(): Promise<void> {
    return connectAnAgent(this.connections, this.monitor.view.settings.tellAgents, () => this.refresh());
  }

  refresh(): void {
    const { enabled, tellAgents } = this.monitor.view.settings;
    const { ownFolder } = this.connections;
    try {
      const isWanted = enabled && tellAgents && (ownFolder.isInstalled || this.connections.connected.length > 0);
      if (!isWanted || !this.listener?.canBeFound) this.stopListening();
      if (!isWanted) return;
      ownFolder.install();
      this.listener ??= new Listener(ownFolder.path, (call) => this.desk.answer(call), this.warn);
    } catch (error) {
      this.warn(`Agents cannot be told of loops from this window. ${(error as Error).message}`);
    }
  }

  dispose(): void {
    this.onFocus.dispose();
    this.stopListening();
  }

  private stopListening(): void {
    this.listener?.dispose();
    this.listener = undefined;
  }
}
