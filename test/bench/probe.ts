// The extension that the benchmark loads. It is ThrashWatch with a stopwatch around `activate`,
// or the floor: a watcher that hears the same events and does nothing with them.
import { createRequire } from 'node:module';
import * as vscode from 'vscode';

export function activate(context) {
  const { subject, main } = JSON.parse(process.env.THRASHWATCH_RUN);
  // This watcher is made first, so it hears each event just before the subject does.
  const heard = { count: 0, lastAt: 0 };
  const watcher = vscode.workspace.createFileSystemWatcher('**/*');
  const listen = () => {
    heard.count++;
    heard.lastAt = performance.now();
  };
  context.subscriptions.push(
    watcher,
    watcher.onDidCreate(listen),
    watcher.onDidChange(listen),
    watcher.onDidDelete(listen),
  );
  if (subject === 'floor') return { heard };

  const loadingAt = performance.now();
  const extension = createRequire(__filename)(main);
  const activatingAt = performance.now();
  const parts = extension.activate(context);
  return { heard, parts, loadMs: activatingAt - loadingAt, activateMs: performance.now() - activatingAt };
}
