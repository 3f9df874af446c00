import * as vscode from 'vscode';
import { COMMANDS } from '../commandIds';
import type { View } from '../core/views';
import type { Monitor } from '../monitor';
import { status, type Status } from '../text/status';

export class StatusBar implements vscode.Disposable {
  readonly item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left);
  private readonly listener: vscode.Disposable;
  private shown?: Status;

  constructor(monitor: Monitor) {
    this.item.name = 'ThrashWatch';
    this.item.command = COMMANDS.showLoopEvents;
    this.render(monitor.view);
    this.item.show();
    this.listener = monitor.onDidApply(({ view }) => this.render(view));
  }

  dispose(): void {
    this.listener.dispose();
    this.item.dispose();
  }

  private render(view: View): void {
    const next = status(view);
    // Every assignment is a message to the window, and closes a tooltip that someone is reading.
    if (
      next.text === this.shown?.text &&
      next.tooltip === this.shown.tooltip &&
      next.isAlarming === this.shown.isAlarming
    )
      return;
    this.shown = next;
    const tooltip = new vscode.MarkdownString(next.tooltip);
    tooltip.isTrusted = { enabledCommands: [COMMANDS.warnOnLikelyLoops] };
    this.item.text = next.text;
    this.item.tooltip = tooltip;
    this.item.backgroundColor = next.isAlarming ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
  }
}
