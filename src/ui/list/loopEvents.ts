import * as vscode from 'vscode';
import { COMMANDS } from '../../commandIds';
import { filesOf, type Alarm } from '../../core/alarms/alarm';
import type { Input } from '../../core/inputs';
import { BURST_ID } from '../../core/signals/burst';
import { hasBrief } from '../../core/surfaces/reports';
import type { Entry } from '../../core/surfaces/views';
import type { Monitor } from '../../monitor';
import { burstRow, inSections, row, type Section } from '../../text/forUser/rows';
import { BUTTONS } from '../../text/forUser/warnings';
import { alwaysIgnore } from '../alwaysIgnore';
import { copyBriefOn, pickBrief } from '../copyBrief';
import { openFile } from '../openFile';
import type { TimelinePanel } from '../timeline/panel';
import { showLiveList, type Button, type Row } from './liveList';

type Actions = (entry: Entry, section: Section) => Pick<Row, 'run' | 'buttons'>;

/** The QuickPick of loops, of other signals and of muted files. */
export function showLoopEvents(monitor: Monitor, timeline: TimelinePanel): void {
  const actions: Actions = ({ file, alarm }, section) => {
    const files = filesOf(alarm ?? { file });
    const loop = alarm && hasBrief(alarm) ? [alarm.id] : [];
    return {
      // The lines may have moved since the row was made.
      run: () => openFile(files, monitor.reports.timeline(alarm ?? { file }, monitor.now)?.lines?.first),
      buttons: [
        button('graph-line', 'Show Loop Timeline', () => timeline.show(alarm ?? { file })),
        ...loop.flatMap((id) => loopButtons(monitor, id, () => copyBriefOn(monitor, loop))),
        // A series is known by its first file, however many copies come.
        section === 'muted'
          ? applying(monitor, 'bell', 'Unmute', { kind: 'unmute', file })
          : applying(monitor, 'bell-slash', 'Mute', { kind: 'mute', file: files[0]! }),
        button('exclude', BUTTONS.ignore, () => alwaysIgnore(file)),
      ],
    };
  };
  // These keep their place at the top, although opening the list marks them as seen.
  const { unseen } = monitor.view;
  const rowsNow = (): Row[] => [...burstRows(monitor), ...rowsOf(monitor, actions, unseen)];
  if (rowsNow().length === 0) return sayNoEvents(monitor);
  // A loop that ends while the list is open may have no one in front of it until the list is closed.
  const markSeen = (): unknown => monitor.apply({ kind: 'seen', ids: monitor.view.unseen.map(({ id }) => id) });
  markSeen();
  showLiveList(monitor, 'ThrashWatch: Loop Events', 'Pick a file to open it', rowsNow, markSeen);
}

/** Opens the one timeline that there is, or asks which. */
export function pickTimeline(monitor: Monitor, timeline: TimelinePanel): void {
  const rowsNow = (): Row[] => rowsOf(monitor, (entry) => ({ run: () => timeline.show(entry.alarm ?? entry) }));
  const [first, second] = rowsNow();
  if (!first) sayNoEvents(monitor);
  else if (!second) first.run();
  else showLiveList(monitor, 'ThrashWatch: Loop Timeline', 'Pick a file', rowsNow);
}

const button = (icon: string, tooltip: string, run: () => unknown): Button => ({
  iconPath: new vscode.ThemeIcon(icon),
  tooltip,
  run,
});

const applying = (monitor: Monitor, icon: string, tooltip: string, input: Input): Button => ({
  ...button(icon, tooltip, () => monitor.apply(input)),
  staysOpen: true,
});

const loopButtons = (monitor: Monitor, id: number, copyBrief: () => unknown): Button[] => [
  button('copy', 'Copy Loop Brief', copyBrief),
  applying(monitor, 'check', BUTTONS.dismiss, { kind: 'dismiss', id }),
];

function rowsOf({ now, view, reports }: Monitor, actions: Actions, unseenBefore: readonly Alarm[] = []): Row[] {
  return inSections(reports.listing(now), [...unseenBefore, ...view.unseen]).map(([section, entry]) => ({
    ...{ id: section === 'muted' ? entry.file.key : String(entry.alarm?.id), section, fileKey: entry.file.key },
    ...row(entry, section, view, now),
    ...actions(entry, section),
  }));
}

function burstRows(monitor: Monitor): Row[] {
  const { now, view, reports } = monitor;
  const { bursts } = reports.listing(now);
  const section = !view.burst ? 'signals' : view.burst.level === 'busy' ? 'busy' : 'looping';
  const buttons = section === 'looping' ? loopButtons(monitor, BURST_ID, () => pickBrief(monitor)) : [];
  const run = (): unknown => vscode.commands.executeCommand(COMMANDS.showLog);
  return bursts ? [{ id: 'bursts', section, ...burstRow(bursts, view, now), run, buttons }] : [];
}

function sayNoEvents({ view }: Monitor): void {
  const off = view.settings.enabled ? '' : ' It is off: run "ThrashWatch: Toggle Enabled" to turn it on.';
  void vscode.window.showInformationMessage(`ThrashWatch has no loop events for any file.${off}`);
}
