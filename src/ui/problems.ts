import * as vscode from 'vscode';
import type { View } from '../core/views';
import type { Monitor } from '../monitor';
import { problem } from '../text/brief';

/** Past the end of any line; the editor stops the squiggle where the text does. */
const END_OF_LINE = 10_000;

/** Mirrors the view's likely loops in the Problems panel. Being derived whole each time, none can go stale. */
export class Problems implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('ThrashWatch');
  private readonly listener: vscode.Disposable;
  private shown = '[]';

  constructor(monitor: Monitor) {
    this.listener = monitor.onDidApply(({ view }) => this.render(view));
  }

  dispose(): void {
    this.listener.dispose();
    this.collection.dispose();
  }

  private render({ settings, alerts }: View): void {
    const problems = alerts
      .flatMap(({ loop }) => (settings.reportToProblems && loop?.isOnDisk ? loop : []))
      .map((loop) => ({ path: loop.file.path, lines: loop.lines ?? { first: 1, last: 1 }, message: problem(loop) }));
    const json = JSON.stringify(problems);
    if (json === this.shown) return;
    this.shown = json;
    this.collection.clear();
    for (const { path, lines, message } of problems) {
      const range = new vscode.Range(lines.first - 1, 0, lines.last - 1, END_OF_LINE);
      const diagnostic = new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Warning);
      diagnostic.source = 'ThrashWatch';
      this.collection.set(vscode.Uri.file(path), [diagnostic]);
    }
  }
}
