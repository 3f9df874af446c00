import * as vscode from 'vscode';
import type { Assessment, FileRef } from '../core/types';
import type { Monitor } from '../monitor';
import { brief } from './text/brief';

/** Copies a brief on these files. If some are likely loops, those that only look busy are left out. */
export async function copyBrief(
  monitor: Monitor,
  files: readonly { file: FileRef; assessment: Assessment }[],
): Promise<void> {
  const hasLikelyLoop = files.some(({ assessment }) => assessment.likelyLoop);
  const timelines = files
    .filter(({ assessment }) => !hasLikelyLoop || assessment.verdict !== 'productive')
    .sort((a, b) => b.assessment.confidence - a.assessment.confidence)
    .flatMap(({ file }) => monitor.detector.timeline(file.key, Date.now()) ?? []);
  if (timelines.length === 0)
    return void vscode.window.showInformationMessage('ThrashWatch sees no loop, so there is no brief to copy.');
  await vscode.env.clipboard.writeText(brief(timelines, monitor.view.settings));
  void vscode.window.showInformationMessage("Loop brief copied. Paste it into your agent's chat.");
}
