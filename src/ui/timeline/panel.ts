import * as vscode from 'vscode';
import type { FileRef, Timeline } from '../../core/types';
import type { Monitor } from '../../monitor';
import { copyBrief } from '../copyBrief';
import { openFile } from '../openFile';
import { inert } from '../text/escape';
import { fileName } from '../text/words';
import type { Request } from './messages';
import { content, shell } from './page';

/** The one timeline webview. While it is closed it listens to nothing. */
export class TimelinePanel implements vscode.Disposable {
  private open?: { panel: vscode.WebviewPanel; file: FileRef; shown?: string };

  constructor(
    private readonly monitor: Monitor,
    private readonly extensionUri: vscode.Uri,
  ) {}

  show(file: FileRef): void {
    const panel = this.open?.panel ?? this.createPanel();
    this.open = { panel, file };
    panel.title = inert(`Loop: ${fileName(file)}`);
    panel.reveal();
    this.render();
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
      case 'ready':
        this.open.shown = undefined;
        return this.render();
      case 'open': {
        // In the next column, so that the timeline stays in view.
        const column =
          this.open.panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Beside : vscode.ViewColumn.One;
        return void openFile(this.open.file, request.line, column);
      }
      case 'switchTo': {
        const other = this.timelineOf(request.key);
        return other && this.show(other.file);
      }
      case 'copyBrief':
        return void copyBrief(this.monitor, this.loopShown(this.open.file));
    }
  }

  /** The file and those in step with it. A likely loop still counts after the status bar has calmed down. */
  private loopShown({ key }: FileRef): Timeline[] {
    const timeline = this.timelineOf(key);
    const isLoop = timeline?.assessment.likelyLoop || this.monitor.view.looping.some(({ file }) => file.key === key);
    return timeline && isLoop
      ? [timeline, ...timeline.inStep.flatMap((other) => this.timelineOf(other.key) ?? [])]
      : [];
  }

  private render(): void {
    if (!this.open?.panel.visible) return;
    const html = content(this.open.file, this.timelineOf(this.open.file.key));
    if (html !== this.open.shown) void this.open.panel.webview.postMessage((this.open.shown = html));
  }

  private timelineOf(key: string): Timeline | undefined {
    return this.monitor.detector.timeline(key, Date.now());
  }
}
