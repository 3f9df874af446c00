import * as vscode from 'vscode';
import { COMMANDS } from '../commandIds';
import type { Monitor } from '../monitor';
import type { Connected } from '../text/forUser/connecting';
import { status, type Status } from '../text/forUser/status';

export class StatusBar implements vscode.Disposable {
  readonly item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left);
  private readonly listener: vscode.Disposable;
  private connectedAgents: readonly Connected[] = [];
  private shown?: Status;

  constructor(private readonly monitor: Monitor) {
    this.item.name = 'ThrashWatch';
    this.item.command = COMMANDS.showLoopEvents;
    this.render();
    this.item.show();
    this.listener = monitor.onDidApply('the status bar', () => this.render());
  }

  showConnected(agents: readonly Connected[]): void {
    this.connectedAgents = agents;
    this.render();
  }

  dispose(): void {
    this.listener.dispose();
    this.item.dispose();
  }

  /** Every assignment is a message to the window, and closes a tooltip that someone is reading. */
  private render(): void {
    const { item, shown, monitor, connectedAgents } = this;
    const next = status(monitor.view, { timeOfDayOffsetMs: monitor.timeOfDayOffsetMs, connectedAgents });
    this.shown = next;
    if (next.text !== shown?.text) item.text = next.text;
    if (next.isAlarming !== shown?.isAlarming)
      item.backgroundColor = next.isAlarming ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
    if (next.tooltip === shown?.tooltip) return;
    const tooltip = new vscode.MarkdownString(next.tooltip);
    tooltip.isTrusted = { enabledCommands: [COMMANDS.notALoop, COMMANDS.warnOnLikelyLoops] };
    item.tooltip = tooltip;
  }
}
