import * as vscode from 'vscode';
import type { View } from '../core/surfaces/views';
import type { Monitor } from '../monitor';
import { problems, type Problem } from '../text/forUser/problems';

/** Past the end of any line; the editor stops the squiggle where the text does. */
const END_OF_LINE = 10_000;

/** Mirrors the view's likely loops in the Problems panel. Being derived whole each time, none can go stale. */
export class Problems implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('ThrashWatch');
  private readonly listener: vscode.Disposable;
  private shown = '[]';

  constructor(monitor: Monitor) {
    this.listener = monitor.onDidApply('the Problems panel', ({ view }) => this.render(view));
  }

  dispose(): void {
    this.listener.dispose();
    this.collection.dispose();
  }

  private render(view: View): void {
    const all = problems(view);
    const json = JSON.stringify(all);
    if (json === this.shown) return;
    this.shown = json;
    this.collection.clear();
    // Entries for one file are merged.
    this.collection.set(all.map((problem) => [vscode.Uri.file(problem.path), [diagnosticOf(problem)]] as const));
  }
}

function diagnosticOf({ lines, message }: Problem): vscode.Diagnostic {
  const range = new vscode.Range(lines.first - 1, 0, lines.last - 1, END_OF_LINE);
  const diagnostic = new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Warning);
  return Object.assign(diagnostic, { source: 'ThrashWatch' });
}
