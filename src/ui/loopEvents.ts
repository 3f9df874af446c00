import * as vscode from 'vscode';
import { COMMANDS } from '../commandIds';
import type { FileRef } from '../core/files/fileRef';
import type { Entry, Subject } from '../core/views';
import type { Monitor } from '../monitor';
import { burstRow, row, SECTIONS, type Section } from '../text/rows';
import { alwaysIgnore } from './alwaysIgnore';
import { copyBriefOn } from './copyBrief';
import { openFile } from './openFile';
import type { TimelinePanel } from './timeline/panel';

type Row = vscode.QuickPickItem & { run?(): unknown };
type Button = vscode.QuickInputButton & { run(): unknown };

/** The QuickPick of loops, of other signals and of muted files. */
export function showLoopEvents(monitor: Monitor, timeline: TimelinePanel): void {
  const picker = vscode.window.createQuickPick<Row>();
  const closeAnd = (run: () => unknown) => (): void => {
    picker.hide();
    run();
  };
  // The rows change for the user's own click alone: a list that moved with the agent could not be aimed at.
  const setMuted = (kind: 'mute' | 'unmute', file: FileRef) => (): void => {
    monitor.apply({ kind, file });
    fill();
    if (picker.items.length === 0) picker.hide();
  };
  const actions = (entry: Entry, section: Section): Partial<Row> => {
    const { file, episode } = entry;
    const subject = subjectOf(entry);
    const button = (icon: string, tooltip: string, run: () => unknown): Button => ({
      iconPath: new vscode.ThemeIcon(icon),
      tooltip,
      run,
    });
    const [showTimeline, copy, ignore] = [
      closeAnd(() => timeline.show(subject)),
      closeAnd(() => copyBriefOn(monitor, subject)),
      closeAnd(() => alwaysIgnore(file)),
    ];
    return {
      // The lines may have moved while the list was open.
      run: () => openFile(file, (monitor.reports.timeline(subject, monitor.now) ?? entry).lines?.first),
      buttons: [
        button('graph-line', 'Show Loop Timeline', showTimeline),
        ...(episode ? [button('copy', 'Copy Loop Brief', copy)] : []),
        section === 'muted'
          ? button('bell', 'Unmute', setMuted('unmute', file))
          : button('bell-slash', 'Mute', setMuted('mute', file)),
        button('exclude', 'Always ignore…', ignore),
      ],
    };
  };
  const fill = (): void => {
    const { bursts } = monitor.reports.listing(monitor.now);
    const showLog = (): unknown => vscode.commands.executeCommand(COMMANDS.showLog);
    picker.items = rowsOf(monitor, actions, bursts ? [{ ...burstRow(bursts, monitor.now), run: showLog }] : []);
    monitor.apply({ kind: 'seen', loopIds: monitor.view.unseen.map(({ id }) => id) });
  };

  fill();
  if (picker.items.length === 0) {
    picker.dispose();
    return sayNoEvents(monitor);
  }
  picker.title = 'ThrashWatch: Loop Events';
  picker.placeholder = 'Pick a file to open it';
  picker.matchOnDescription = true;
  picker.keepScrollPosition = true;
  picker.onDidAccept(closeAnd(() => picker.selectedItems[0]?.run?.()));
  picker.onDidTriggerItemButton((event) => (event.button as Button).run());
  picker.onDidHide(() => picker.dispose());
  picker.show();
}

/** Opens the one timeline that there is, or asks which. */
export async function pickTimeline(monitor: Monitor, timeline: TimelinePanel): Promise<void> {
  const rows = rowsOf(monitor, (entry) => ({ run: () => timeline.show(subjectOf(entry)) }), []);
  const choices = rows.filter(({ kind }) => kind !== vscode.QuickPickItemKind.Separator);
  if (choices.length === 0) return sayNoEvents(monitor);
  const options = { title: 'ThrashWatch: Loop Timeline', placeHolder: 'Pick a file', matchOnDescription: true };
  const picked = choices.length === 1 ? choices[0] : await vscode.window.showQuickPick(rows, options);
  picked?.run?.();
}

const subjectOf = ({ file, loop }: Entry): Subject => ({ file, loopId: loop?.id });

/** Each section that has rows, under its heading. */
function rowsOf(monitor: Monitor, actions: (entry: Entry, section: Section) => Partial<Row>, bursts: Row[]): Row[] {
  const { now, view } = monitor;
  const listing = monitor.reports.listing(now);
  return (Object.keys(SECTIONS) as Section[]).flatMap((section) => {
    const rows = [
      ...listing[section].map((entry) => ({ ...row(entry, section, view, now), ...actions(entry, section) })),
      ...(section === 'signals' ? bursts : []),
    ];
    return rows.length > 0 ? [{ label: SECTIONS[section], kind: vscode.QuickPickItemKind.Separator }, ...rows] : [];
  });
}

function sayNoEvents({ view }: Monitor): void {
  const off = view.settings.enabled ? '' : ' It is off: run "ThrashWatch: Toggle Enabled" to turn it on.';
  void vscode.window.showInformationMessage(`ThrashWatch has no loop events for any file.${off}`);
}
