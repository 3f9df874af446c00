import * as vscode from 'vscode';
import { AgentSwitch } from './agentSwitch';
import { steadyClock } from './clock';
import { Configuration } from './editor/configuration';
import { WatchSwitch } from './editor/watchSwitch';
import { Monitor } from './monitor';
import { registerCommands } from './ui/commands';
import { Log } from './ui/log';
import { Notifications } from './ui/notifications';
import { Problems } from './ui/problems';
import { StatusBar } from './ui/statusBar';
import { TimelinePanel } from './ui/timeline/panel';

/** There is no public API: the tests alone are handed the parts. */
export function activate(context: vscode.ExtensionContext): object | undefined {
  const clock = steadyClock();
  const log = new Log(clock);
  const configuration = new Configuration((problem) => log.warn(problem));
  const monitor = new Monitor(configuration.settings, clock, (where, error) => log.bug(where, error));
  const statusBar = new StatusBar(monitor);
  const timeline = new TimelinePanel(monitor, context.extensionUri);
  const watch = new WatchSwitch(configuration.settings, monitor, log, clock);
  const agents = new AgentSwitch(configuration.settings, [
    monitor,
    () => watch.watching?.pipeline.onDemand,
    (problem) => log.warn(problem),
    (connected) => statusBar.showConnected(connected),
  ]);
  context.subscriptions.push(
    agents,
    watch,
    log,
    configuration,
    monitor,
    statusBar,
    timeline,
    new Notifications(monitor, timeline),
    new Problems(monitor),
    configuration.onDidChange(
      monitor.guarded('new settings', (settings) => monitor.apply({ kind: 'settings', settings })),
    ),
    configuration.onDidChange(monitor.guarded('new settings', (settings) => watch.configure(settings))),
    configuration.onDidChange(monitor.guarded('new settings', (settings) => agents.configure(settings))),
    monitor.onDidApply('the log', ({ input, outcome }) => log.applied(input, outcome)),
    registerCommands(monitor, timeline, log, {
      resetWatching: () => watch.watching?.reset(),
      connectAgent: () => agents.showList(),
    }),
  );
  return context.extensionMode === vscode.ExtensionMode.Test ? { monitor, statusBar, watch, log } : undefined;
}
