import * as vscode from 'vscode';
import { COMMANDS } from '../commandIds';
import type { Warning } from '../core/events';
import type { Monitor } from '../monitor';
import { BUTTONS, warning } from '../text/warnings';
import { alwaysIgnore } from './alwaysIgnore';
import { copyBrief, copyBriefOn } from './copyBrief';
import { warnLess } from './saveSetting';
import type { TimelinePanel } from './timeline/panel';

/** Shows what the core says is due. Nothing waits for an answer, which may never come. */
export class Notifications implements vscode.Disposable {
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly monitor: Monitor,
    private readonly timeline: TimelinePanel,
  ) {
    this.listener = monitor.onDidApply(({ outcome }) => {
      for (const news of outcome.warnings ?? []) void this.warn(news);
    });
  }

  dispose(): void {
    this.listener.dispose();
  }

  private async warn(news: Warning): Promise<void> {
    const { monitor } = this;
    const { message, buttons, file, noisy } = warning(news, monitor.view);
    const loops = news.kind === 'loops' ? news.loops : news.kind === 'stop' ? [news.loop] : [];
    const subject = file && { file, loopId: loops[0]?.id };
    switch (await vscode.window.showWarningMessage(message, ...buttons)) {
      case BUTTONS.details:
        return subject ? this.timeline.show(subject) : vscode.commands.executeCommand(COMMANDS.showLoopEvents);
      case BUTTONS.mute:
        return void (file && monitor.apply({ kind: 'mute', file }));
      case BUTTONS.brief: {
        if (subject) return copyBriefOn(monitor, subject);
        // The click may come hours later, so each loop is told as it stands by then.
        const asItStands = loops.map(
          ({ file, id }) => monitor.reports.timeline({ file, loopId: id }, monitor.now)?.episode,
        );
        return copyBrief(
          monitor,
          asItStands.filter((loop) => loop !== undefined),
        );
      }
      case BUTTONS.ignore:
        return noisy && alwaysIgnore(noisy);
      case BUTTONS.warnLess:
        return warnLess();
    }
  }
}
