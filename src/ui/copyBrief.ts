import * as vscode from 'vscode';
import { hasBrief } from '../core/surfaces/reports';
import type { Monitor } from '../monitor';
import { inert } from '../text/escape';
import { brief, briefOnBurst, noBrief } from '../text/forAgent/brief';
import { nameOf, treeName } from '../text/names';

/** Copies the brief on these alarms as they stand now, which may be hours after they were shown. */
export function copyBriefOn({ reports, now }: Monitor, ids: readonly number[]): Promise<void> {
  const known = ids.flatMap((id) => reports.alarm(id, now) ?? []);
  const alarms = known.filter(hasBrief);
  if (alarms.length === 0) return say(noBrief(known[0]));
  return copy(brief(alarms.length > 1 ? alarms : [...alarms, ...reports.inStepWith(alarms[0]!, now)], now));
}

/** Copies the brief on what the status bar names, and asks for which working tree if several have loops. */
export async function pickBrief(monitor: Monitor): Promise<void> {
  const { view, reports, now } = monitor;
  if (view.burst?.level === 'suspected') return copy(briefOnBurst(view.burst.event));
  const rows = reports.briefs(now).map((alarms) => ({
    label: inert(treeName(alarms[0]!.file.tree, view)),
    description: inert(alarms.map((alarm) => nameOf(alarm)).join(', ')),
    detail: inert(alarms[0]!.file.tree.root),
    ids: alarms.map(({ id }) => id),
  }));
  if (rows.length === 0) return say('ThrashWatch has seen no loop, so there is no brief to copy.');
  const options = {
    title: 'ThrashWatch: Copy Loop Brief',
    placeHolder: 'Pick the folder or worktree that the agent works in',
  };
  const picked = rows.length > 1 ? await vscode.window.showQuickPick(rows, options) : rows[0];
  if (picked) await copyBriefOn(monitor, picked.ids);
}

async function copy(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  await say("Loop brief copied. Paste it into your agent's chat.");
}

const say = (message: string): Promise<void> => Promise.resolve(void vscode.window.showInformationMessage(message));
