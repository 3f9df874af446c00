import * as vscode from 'vscode';
import { COMMANDS } from '../commandIds';
import type { Monitor } from '../monitor';
import { pickBrief } from './copyBrief';
import { pickTimeline, showLoopEvents } from './list/loopEvents';
import type { Log } from './log';
import { saveUserSetting, warnLess } from './saveSetting';
import type { TimelinePanel } from './timeline/panel';

export function registerCommands(
  monitor: Monitor,
  timeline: TimelinePanel,
  log: Log,
  { resetWatching, connectAgent }: { resetWatching: () => void; connectAgent: () => unknown },
): vscode.Disposable {
  const handlers: Record<(typeof COMMANDS)[keyof typeof COMMANDS], (argument: unknown) => unknown> = {
    [COMMANDS.showLoopEvents]: () => showLoopEvents(monitor, timeline),
    [COMMANDS.showLoopTimeline]: () => pickTimeline(monitor, timeline),
    [COMMANDS.copyLoopBrief]: () => pickBrief(monitor),
    [COMMANDS.connectAgent]: connectAgent,
    [COMMANDS.showLog]: () => log.show(),
    [COMMANDS.reset]: () => {
      monitor.apply({ kind: 'reset' });
      resetWatching();
      vscode.window.setStatusBarMessage('ThrashWatch forgot its history and mutes.', 4000);
    },
    [COMMANDS.toggleEnabled]: () => saveUserSetting('enabled', !monitor.view.settings.enabled),
    [COMMANDS.notALoop]: (id) => monitor.apply({ kind: 'dismiss', id: Number(id) }),
    [COMMANDS.warnOnLikelyLoops]: warnLess,
  };
  const register = (id: string, handler: (argument: unknown) => unknown): vscode.Disposable =>
    vscode.commands.registerCommand(id, async (argument: unknown) => {
      try {
        return await handler(argument);
      } catch (error) {
        log.bug(`the command ${id}`, error);
        // The editor tells the user that their command has failed.
        throw error;
      }
    });
  return vscode.Disposable.from(...Object.entries(handlers).map(([id, handler]) => register(id, handler)));
}
