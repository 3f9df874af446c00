import * as vscode from 'vscode';
import { COMMANDS } from '../../commandIds';
import type { Subject, Timeline } from '../../core/views';
import type { Monitor } from '../../monitor';
import { inert } from '../../text/escape';
import { nameOf, treeSuffix } from '../../text/names';
import { content, shell } from '../../text/timeline/page';
import { copyBriefOn } from '../copyBrief';
import { openFile } from '../openFile';
import type { Request } from './messages';

/** The one timeline webview. While it is closed it listens to nothing. */
export class TimelinePanel implements vscode.Disposable {
  private open?: { panel: vscode.WebviewPanel; subject: Subject; width?: number; shown?: string };

  constructor(
    private readonly monitor: Monitor,
    private readonly extensionUri: vscode.Uri,
  ) {}

  show(subject: Subject): void {
    const panel = this.open?.panel ?? this.createPanel();
    this.open = { panel, subject, width: this.open?.width };
    panel.reveal();
    this.render();
    this.markSeen();
  }

  dispose(): void {
    this.open?.panel.dispose();
  }

  private createPanel(): vscode.WebviewPanel {
    const assets = vscode.Uri.joinPath(this.extensionUri, 'dist', 'timeline');
    const options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
    const panel = vscode.window.createWebviewPanel('thrashWatch.timeline', 'Loop', vscode.ViewColumn.Active, options);
    const { webview } = panel;
    webview.html = shell(webview.cspSource, webview.asWebviewUri(assets).toString());
    const listeners = vscode.Disposable.from(
      this.monitor.onDidApply(() => this.render()),
      webview.onDidReceiveMessage((request: Request) => this.handle(request)),
      panel.onDidChangeViewState(() => panel.active && this.markSeen()),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      this.open = undefined;
    });
    return panel;
  }

  private handle(request: Request): void {
    if (!this.open) return;
    switch (request.action) {
      // A hidden page is torn down, and asks again when it comes back.
      case 'draw':
        this.open = { ...this.open, width: request.width, shown: undefined };
        return this.render();
      case 'open': {
        // In the next column, so that the timeline stays in view.
        const column =
          this.open.panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Beside : vscode.ViewColumn.One;
        return void openFile(this.open.subject.file, request.line, column);
      }
      case 'switchTo': {
        const other = this.timeline?.inStep.find(({ file }) => file.key === request.key);
        return other && this.show({ file: other.file, loopId: 'id' in other ? other.id : undefined });
      }
      case 'copyBrief':
        return void copyBriefOn(this.monitor, this.open.subject);
      case 'dismiss': {
        const { loopId } = this.open.subject;
        return void (loopId !== undefined && this.monitor.apply({ kind: 'dismiss', loopId }));
      }
      case 'connectAgent':
        return void vscode.commands.executeCommand(COMMANDS.connectAgent);
    }
  }

  private render(): void {
    const { open, timeline } = this;
    if (!open) return;
    // Once the file loops, the page stays with that loop, whatever the file does later.
    if (timeline?.loop) open.subject = { file: timeline.file, loopId: timeline.loop.id };
    const named = timeline?.loop ?? open.subject;
    open.panel.title = inert(`Loop: ${nameOf(named)}${treeSuffix(named.file, this.monitor.view)}`);
    if (!open.panel.visible || open.width === undefined) return;
    const html = content(open.subject.file, timeline, this.monitor.view, {
      width: open.width,
      timeOfDayOffsetMs: this.monitor.timeOfDayOffsetMs,
    });
    if (html !== open.shown) void open.panel.webview.postMessage((open.shown = html));
  }

  /** Only the user's own act counts. A page that was left open may have no one in front of it. */
  private markSeen(): void {
    const loop = this.timeline?.loop;
    if (loop) this.monitor.apply({ kind: 'seen', loopIds: [loop.id] });
  }

  private get timeline(): Timeline | undefined {
    return this.open && this.monitor.reports.timeline(this.open.subject, this.monitor.now);
  }
}
