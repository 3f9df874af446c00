import * as vscode from 'vscode';
import { Configuration } from './configuration';
import { Monitor } from './monitor';
import { registerCommands } from './ui/commands';
import { Log } from './ui/log';
import { Notifications } from './ui/notifications';
import { Problems } from './ui/problems';
import { StatusBar } from './ui/statusBar';
import { TimelinePanel } from './ui/timeline/panel';
import { WatchSwitch } from './watch/watchSwitch';

/** There is no public API: the tests alone are handed the parts. */
export function activate(context: vscode.ExtensionContext): object | undefined {
  const log = new Log();
  const configuration = new Configuration((problem) => log.warn(problem));
  const monitor = new Monitor(configuration.settings);
  const statusBar = new StatusBar(monitor);
  const timeline = new TimelinePanel(monitor, context.extensionUri);
  const watch = new WatchSwitch(configuration.settings, { core: monitor, log });
  context.subscriptions.push(
    ...[
      watch,
      log,
      configuration,
      monitor,
      statusBar,
      timeline,
      new Notifications(monitor, timeline),
      new Problems(monitor),
    ],
    configuration.onDidChange((settings) => monitor.apply({ kind: 'settings', settings })),
    monitor.onDidApply(({ outcome }) => log.events(outcome.events)),
    monitor.onDidApply(({ input }) => watch.follow(input)),
    registerCommands(monitor, timeline, log),
  );
  return context.extensionMode === vscode.ExtensionMode.Test ? { monitor, statusBar, watch, log } : undefined;
}
