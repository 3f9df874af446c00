import * as vscode from 'vscode';
import type { FileRef } from '../core/types';
import type { Monitor } from '../monitor';
import { COMMANDS } from './commandIds';
import { openFile } from './openFile';
import { addWorkspaceExclude } from './saveSetting';
import { inert } from './text/escape';
import { ago, row } from './text/events';
import { ignoreChoices } from './text/ignoreChoices';
import { burst, count } from './text/words';
import type { TimelinePanel } from './timeline/panel';

interface Action {
  run(): unknown;
}

type Row = vscode.QuickPickItem & Action;

/** The QuickPick of files with recent events, and of muted files. */
export function showLoopEvents(monitor: Monitor, timeline: TimelinePanel): void {
  const picker = vscode.window.createQuickPick<Row>();
  const button = (icon: string, tooltip: string, run: () => unknown): vscode.QuickInputButton & Action => ({
    iconPath: new vscode.ThemeIcon(icon),
    tooltip,
    run,
  });
  const closeAnd = (run: () => unknown) => (): void => {
    picker.hide();
    run();
  };
  // The rows change for the user's own click alone: a list that moved with the agent could not be aimed at.
  const setMuted = (kind: 'mute' | 'unmute', file: FileRef) => (): void => {
    monitor.apply({ kind, file });
    picker.items = rows();
    if (picker.items.length === 0) picker.hide();
  };
  const rows = (): Row[] => [
    ...monitor.detector.summary().files.map(({ file, ...summary }) => ({
      ...row({ file, ...summary }, Date.now()),
      run: () => openFile(file, summary.assessment?.lines?.first),
      buttons: [
        button(
          'graph-line',
          'Show Loop Timeline',
          closeAnd(() => timeline.show(file)),
        ),
        summary.muted
          ? button('bell', 'Unmute', setMuted('unmute', file))
          : button('bell-slash', 'Mute', setMuted('mute', file)),
        button(
          'exclude',
          'Always ignore…',
          closeAnd(() => alwaysIgnore(file)),
        ),
      ],
    })),
    ...burstRows(monitor),
  ];

  picker.items = rows();
  if (picker.items.length === 0) {
    picker.dispose();
    return sayNoEvents(monitor);
  }
  picker.title = 'ThrashWatch: Loop Events';
  picker.placeholder = 'Pick a file to open it';
  picker.keepScrollPosition = true;
  picker.onDidAccept(closeAnd(() => picker.selectedItems[0]?.run()));
  picker.onDidTriggerItemButton((event) => (event.button as vscode.QuickInputButton & Action).run());
  picker.onDidHide(() => picker.dispose());
  picker.show();
}

/** Opens the timeline of the one file with events, or asks which. */
export async function pickTimeline(monitor: Monitor, timeline: TimelinePanel): Promise<void> {
  const files = monitor.detector.summary().files.filter(({ lastAt }) => lastAt !== undefined);
  if (files.length === 0) return sayNoEvents(monitor);
  const rows = files.map((summary) => ({ ...row(summary, Date.now()), file: summary.file }));
  const picked =
    rows.length === 1
      ? rows[0]
      : await vscode.window.showQuickPick(rows, { title: 'ThrashWatch: Loop Timeline', placeHolder: 'Pick a file' });
  if (picked) timeline.show(picked.file);
}

function burstRows(monitor: Monitor): Row[] {
  const { bursts } = monitor.detector.summary();
  const latest = bursts.at(-1);
  if (!latest) return [];
  const description = `${count(bursts.length, 'burst')} · ${ago(latest.at, Date.now())}`;
  return [
    {
      label: '$(files) many files',
      description,
      detail: burst(latest),
      run: () => vscode.commands.executeCommand(COMMANDS.showLog),
    },
  ];
}

async function alwaysIgnore(file: FileRef): Promise<void> {
  const options = {
    title: inert(`Always ignore ${file.label}`),
    placeHolder: "Adds a glob to this workspace's thrashWatch.exclude",
  };
  const choice = await vscode.window.showQuickPick(ignoreChoices(file), options);
  if (choice) await addWorkspaceExclude(choice.glob);
}

function sayNoEvents({ view }: Monitor): void {
  const off = view.settings.enabled ? '' : ' It is off: run "ThrashWatch: Toggle Enabled" to turn it on.';
  void vscode.window.showInformationMessage(`ThrashWatch has no loop events for any file.${off}`);
}
