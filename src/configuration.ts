import * as vscode from 'vscode';
import { parseSettings, SECTION, type Settings } from './settings';

/** Keeps the current settings, and reports each bad value once. */
export class Configuration implements vscode.Disposable {
  settings: Settings;
  private problems: readonly string[] = [];
  private readonly changed = new vscode.EventEmitter<Settings>();
  readonly onDidChange = this.changed.event;
  private readonly listener = vscode.workspace.onDidChangeConfiguration((event) => {
    if (event.affectsConfiguration(SECTION)) this.changed.fire((this.settings = this.read()));
  });

  constructor(private readonly report: (problem: string) => void) {
    this.settings = this.read();
  }

  dispose(): void {
    this.listener.dispose();
    this.changed.dispose();
  }

  private read(): Settings {
    const section = vscode.workspace.getConfiguration(SECTION);
    const { settings, problems } = parseSettings((name) => section.get(name));
    for (const problem of problems) if (!this.problems.includes(problem)) this.report(problem);
    this.problems = problems;
    return settings;
  }
}
