import * as vscode from 'vscode';
import { COMMANDS } from '../../commandIds';
import type { FileRef } from '../../core/basics/fileRef';
import type { Subject, Timeline } from '../../core/surfaces/views';
import type { Monitor } from '../../monitor';
import { inert } from '../../text/escape';
import { nameOf, treeSuffix } from '../../text/names';
import { content, shell } from '../../text/timeline/page';
import { copyBriefOn } from '../copyBrief';
import { openFile } from '../openFile';
import { lastCommitOf, showChanges } from './changes';
import type { Request } from './messages';

const SURFACE = 'the timeline';

/** A commit in a worktree that the editor has not opened gives no event, so a file with none is looked at again. */
const COMMIT_POLL_MS = 3000;

/** The one timeline webview. While it is closed it listens to nothing. */
export class TimelinePanel implements vscode.Disposable {
  private open?: { panel: vscode.WebviewPanel; subject: Subject; width?: number; shown?: string };
  /** Whether the file has a commit. It is looked for again whenever the page turns to another file, or to an ending. */
  private commit?: { lookedFor: string; isFound?: boolean };

  constructor(
    private readonly monitor: Monitor,
    private readonly extensionUri: vscode.Uri,
  ) {}

  /** From `pickedAt` on, the page follows the file's new loops. */
  show({ file, id }: Subject, pickedAt = this.monitor.now): void {
    const panel = this.open?.panel ?? this.createPanel();
    this.open = { panel, subject: { file, id, pickedAt }, width: this.open?.width };
    this.commit = undefined;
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
    const { monitor } = this;
    const listeners = vscode.Disposable.from(
      monitor.onDidApply(SURFACE, () => this.render()),
      webview.onDidReceiveMessage(monitor.guarded(SURFACE, (request: Request) => this.handle(request))),
      panel.onDidChangeViewState(monitor.guarded(SURFACE, () => panel.active && this.markSeen())),
    );
    const timer = setInterval(
      monitor.guarded(SURFACE, () => this.lookAgain()),
      COMMIT_POLL_MS,
    );
    panel.onDidDispose(() => {
      clearInterval(timer);
      listeners.dispose();
      this.open = undefined;
    });
    return panel;
  }

  private handle(request: Request): unknown {
    const { open, timeline, monitor } = this;
    if (!open) return;
    const [file, id] = [open.subject.file, timeline?.alarm?.id];
    // In the next column, so that the timeline stays in view.
    const column = open.panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Beside : vscode.ViewColumn.One;
    switch (request.action) {
      // A hidden page is torn down, and asks again when it comes back.
      case 'draw':
        this.open = { ...open, width: request.width, shown: undefined };
        return this.render();
      case 'open':
        return openFile([file], request.line, column);
      case 'showChanges':
        return showChanges(file, timeline?.lines?.first, column);
      case 'switchTo': {
        const other = timeline?.inStep.find(({ file }) => file.key === request.key);
        return other && this.show(other);
      }
      case 'copyBrief':
        return copyBriefOn(monitor, id === undefined ? [] : [id]);
      case 'dismiss':
        return id !== undefined && monitor.apply({ kind: 'dismiss', id });
      case 'connectAgent':
        return vscode.commands.executeCommand(COMMANDS.connectAgent);
    }
  }

  private render(): void {
    const { open, timeline } = this;
    if (!open) return;
    if (timeline?.alarm) open.subject = { ...open.subject, file: timeline.file, id: timeline.alarm.id };
    const named = timeline?.alarm ?? open.subject;
    open.panel.title = inert(`Loop: ${nameOf(named)}${treeSuffix(named.file, this.monitor.view)}`);
    if (!open.panel.visible || open.width === undefined) return;
    this.monitor.guarded(SURFACE, () =>
      this.lookForCommit(named.file, `${named.file.key} ${timeline?.alarm?.ending}`),
    )();
    const canvas = { width: open.width, timeOfDayOffsetMs: this.monitor.timeOfDayOffsetMs };
    const html = content(named.file, timeline, this.monitor.view, canvas, this.commit?.isFound);
    if (html !== open.shown) void open.panel.webview.postMessage((open.shown = html));
  }

  private async lookForCommit(file: FileRef, lookedFor: string): Promise<void> {
    if (this.commit?.lookedFor === lookedFor) return;
    Object.assign((this.commit = { lookedFor }), { isFound: (await lastCommitOf(file)) !== undefined });
    this.render();
  }

  /** Each look has the editor run git, so there is none while no one is there to see the button. */
  private lookAgain(): void {
    if (this.commit?.isFound !== false || !vscode.window.state.focused) return;
    this.commit = undefined;
    this.render();
  }

  /** Only the user's own act counts. A page that was left open may have no one in front of it. */
  private markSeen(): void {
    const loop = this.timeline?.alarm;
    if (loop) this.monitor.apply({ kind: 'seen', ids: [loop.id] });
  }

  private get timeline(): Timeline | undefined {
    return this.open && this.monitor.reports.timeline(this.open.subject, this.monitor.now);
  }
}
