import * as vscode from 'vscode';
import { parseSettings, SECTION, type Settings } from '../settings';

/** Keeps the current settings, and reports each bad value once. */
export class Configuration implements vscode.Disposable {
  settings: Settings;
  private problems: readonly string[] = [];
  private readonly changed = new vscode.EventEmitter<Settings>();
  readonly onDidChange = this.changed.event;
  private readonly listener = vscode.Disposable.from(
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(SECTION) && this.update()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => this.update()),
  );

  constructor(private readonly report: (problem: string) => void) {
    this.settings = this.read();
  }

  dispose(): void {
    this.listener.dispose();
    this.changed.dispose();
  }

  private update(): void {
    this.changed.fire((this.settings = this.read()));
  }

  private read(): Settings {
    const section = vscode.workspace.getConfiguration(SECTION);
    const { settings, problems } = parseSettings((name) => section.get(name));
    const folderExcludes = new Map<string, readonly string[]>();
    for (const folder of vscode.workspace.workspaceFile ? (vscode.workspace.workspaceFolders ?? []) : []) {
      const own = vscode.workspace.getConfiguration(SECTION, folder).inspect('exclude')?.workspaceFolderValue;
      const parsed = parseSettings((name) => (name === 'exclude' ? own : undefined));
      folderExcludes.set(folder.uri.fsPath, parsed.settings.exclude);
      problems.push(...parsed.problems.map((problem) => `In ${folder.name}: ${problem}`));
    }
    for (const problem of problems) if (!this.problems.includes(problem)) this.report(problem);
    this.problems = problems;
    return { ...settings, folderExcludes };
  }
}
