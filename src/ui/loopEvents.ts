import * as vscode from 'vscode';
import { COMMANDS } from '../commandIds';
import type { Input } from '../core/inputs';
import type { Entry, Subject } from '../core/views';
import type { Monitor } from '../monitor';
import { burstRow, row, SECTIONS, type Section } from '../text/rows';
import { BUTTONS } from '../text/warnings';
import { alwaysIgnore } from './alwaysIgnore';
import { copyBriefOn } from './copyBrief';
import { showLiveList, type Button, type Row } from './liveList';
import { openFile } from './openFile';
import type { TimelinePanel } from './timeline/panel';

type Actions = (entry: Entry, section: Section) => Pick<Row, 'run' | 'buttons'>;

/** The QuickPick of loops, of other signals and of muted files. */
export function showLoopEvents(monitor: Monitor, timeline: TimelinePanel): void {
  const applying = (icon: string, tooltip: string, input: Input): Button => ({
    ...button(icon, tooltip, () => monitor.apply(input)),
    staysOpen: true,
  });
  const actions: Actions = (entry, section) => {
    const { file, episode, loop } = entry;
    const subject = subjectOf(entry);
    return {
      // The lines may have moved since the row was made.
      run: () => openFile(file, (monitor.reports.timeline(subject, monitor.now) ?? entry).lines?.first),
      buttons: [
        button('graph-line', 'Show Loop Timeline', () => timeline.show(subject)),
        ...(episode ? [button('copy', 'Copy Loop Brief', () => copyBriefOn(monitor, subject))] : []),
        ...(episode && loop ? [applying('check', BUTTONS.dismiss, { kind: 'dismiss', loopId: loop.id })] : []),
        section === 'muted'
          ? applying('bell', 'Unmute', { kind: 'unmute', file })
          : applying('bell-slash', 'Mute', { kind: 'mute', file }),
        button('exclude', BUTTONS.ignore, () => alwaysIgnore(file)),
      ],
    };
  };
  const rowsNow = (): Row[] => [...rowsOf(monitor, actions), ...burstRows(monitor)];
  if (rowsNow().length === 0) return sayNoEvents(monitor);
  // A loop that ends while the list is open may have no one in front of it until the list is closed.
  const markSeen = (): unknown => monitor.apply({ kind: 'seen', loopIds: monitor.view.unseen.map(({ id }) => id) });
  markSeen();
  void showLiveList(monitor, 'ThrashWatch: Loop Events', 'Pick a file to open it', rowsNow).then(markSeen);
}

/** Opens the one timeline that there is, or asks which. */
export function pickTimeline(monitor: Monitor, timeline: TimelinePanel): void {
  const rowsNow = (): Row[] => rowsOf(monitor, (entry) => ({ run: () => timeline.show(subjectOf(entry)) }));
  const [first, second] = rowsNow();
  if (!first) sayNoEvents(monitor);
  else if (!second) first.run();
  else void showLiveList(monitor, 'ThrashWatch: Loop Timeline', 'Pick a file', rowsNow);
}

const button = (icon: string, tooltip: string, run: () => unknown): Button => ({
  iconPath: new vscode.ThemeIcon(icon),
  tooltip,
  run,
});

const subjectOf = ({ file, loop }: Entry): Subject => ({ file, loopId: loop?.id });

function rowsOf({ now, view, reports }: Monitor, actions: Actions): Row[] {
  const listing = reports.listing(now);
  return (Object.keys(SECTIONS) as Section[]).flatMap((section) =>
    listing[section].map((entry) => ({
      ...{ id: entry.loop ? `loop ${entry.loop.id}` : `file ${entry.file.key}`, section, fileKey: entry.file.key },
      ...row(entry, section, view, now),
      ...actions(entry, section),
    })),
  );
}

function burstRows({ now, view, reports }: Monitor): Row[] {
  const { bursts } = reports.listing(now);
  const run = (): unknown => vscode.commands.executeCommand(COMMANDS.showLog);
  return bursts ? [{ id: 'bursts', section: 'signals', ...burstRow(bursts, view, now), run }] : [];
}

function sayNoEvents({ view }: Monitor): void {
  const off = view.settings.enabled ? '' : ' It is off: run "ThrashWatch: Toggle Enabled" to turn it on.';
  void vscode.window.showInformationMessage(`ThrashWatch has no loop events for any file.${off}`);
}
