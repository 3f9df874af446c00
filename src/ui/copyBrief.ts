import * as vscode from 'vscode';
import type { Episode } from '../core/loops/episode';
import type { Subject } from '../core/views';
import type { Monitor } from '../monitor';
import { brief } from '../text/brief';
import { inert } from '../text/escape';
import { nameOf, treeName } from '../text/names';

/** Copies the brief on one loop and on those in step with it. */
export function copyBriefOn(monitor: Monitor, subject: Subject): Promise<void> {
  const timeline = monitor.reports.timeline(subject, monitor.now);
  return copyBrief(monitor, timeline?.episode ? [timeline.episode, ...timeline.inStep] : []);
}

/** Copies the brief for one working tree, and asks which if several have loops. */
export async function pickBrief(monitor: Monitor): Promise<void> {
  const rows = monitor.reports.briefs(monitor.now).map((episodes) => ({
    label: inert(treeName(episodes[0]!.file.tree, monitor.view)),
    description: inert(episodes.map((episode) => nameOf(episode)).join(', ')),
    detail: inert(episodes[0]!.file.tree.root),
    episodes,
  }));
  if (rows.length < 2) return copyBrief(monitor, rows[0]?.episodes ?? []);
  const options = { title: 'ThrashWatch: Copy Loop Brief', placeHolder: 'Pick the working tree of the agent to brief' };
  const picked = await vscode.window.showQuickPick(rows, options);
  if (picked) await copyBrief(monitor, picked.episodes);
}

export async function copyBrief(monitor: Monitor, episodes: readonly Episode[]): Promise<void> {
  if (episodes.length === 0)
    return void vscode.window.showInformationMessage('ThrashWatch has seen no loop, so there is no brief to copy.');
  await vscode.env.clipboard.writeText(brief(episodes, monitor.now));
  void vscode.window.showInformationMessage("Loop brief copied. Paste it into your agent's chat.");
}
