import * as vscode from 'vscode';
import type { FileRef } from '../core/types';
import type { Monitor } from '../monitor';
import { COMMANDS } from './commandIds';
import { saveUserSetting } from './saveSetting';
import { BUTTONS, editorAgentOffer, warning, type Warning } from './text/events';
import type { TimelinePanel } from './timeline/panel';

/** Shows what the core says is due. Nothing waits for an answer, which may never come. */
export class Notifications implements vscode.Disposable {
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly monitor: Monitor,
    private readonly timeline: TimelinePanel,
  ) {
    this.listener = monitor.onDidApply(({ outcome, view }) => {
      if (outcome.warning) void this.warn(warning(outcome.warning, view.settings));
      if (outcome.editorAgentIn) void this.offerEditorSaves(outcome.editorAgentIn);
    });
  }

  dispose(): void {
    this.listener.dispose();
  }

  private async warn({ message, buttons, file }: Warning): Promise<void> {
    switch (await vscode.window.showWarningMessage(message, ...buttons)) {
      case BUTTONS.details:
        return file ? this.timeline.show(file) : vscode.commands.executeCommand(COMMANDS.showLoopEvents);
      case BUTTONS.mute:
        return void (file && this.monitor.apply({ kind: 'mute', file }));
      case BUTTONS.likelyOnly:
        return saveUserSetting('warnOn', 'likelyLoop');
    }
  }

  private async offerEditorSaves(file: FileRef): Promise<void> {
    if (await vscode.window.showInformationMessage(editorAgentOffer(file), BUTTONS.editorAgents))
      await saveUserSetting('includeEditorSaves', true);
  }
}
