import * as vscode from 'vscode';
import { COMMANDS } from '../commandIds';
import type { Warning } from '../core/surfaces/views';
import type { Monitor } from '../monitor';
import { BUTTONS, warning } from '../text/forUser/warnings';
import { alwaysIgnore } from './alwaysIgnore';
import { copyBriefOn } from './copyBrief';
import { warnLess } from './saveSetting';
import type { TimelinePanel } from './timeline/panel';

/** Shows what the core says is due. Nothing waits for an answer, which may never come. */
export class Notifications implements vscode.Disposable {
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly monitor: Monitor,
    private readonly timeline: TimelinePanel,
  ) {
    const warn = monitor.guarded('a warning', (news: Warning) => this.warn(news));
    this.listener = monitor.onDidApply('a warning', ({ outcome }) => outcome.warnings?.forEach((news) => warn(news)));
  }

  dispose(): void {
    this.listener.dispose();
  }

  private async warn(news: Warning): Promise<void> {
    const { monitor } = this;
    const { message, buttons, noisy } = warning(news, monitor.view);
    const only = news.alarms.length === 1 && !news.burst ? news.alarms[0] : undefined;
    switch (await vscode.window.showWarningMessage(message, ...buttons)) {
      case BUTTONS.details:
        return only ? this.timeline.show(only, only.activeAt) : vscode.commands.executeCommand(COMMANDS.showLoopEvents);
      case BUTTONS.mute:
        return void (only && monitor.apply({ kind: 'mute', file: only.file }));
      case BUTTONS.brief:
        return copyBriefOn(
          monitor,
          news.alarms.map(({ id }) => id),
        );
      case BUTTONS.ignore:
        return noisy && alwaysIgnore(noisy);
      case BUTTONS.warnLess:
        return warnLess();
    }
  }
}
