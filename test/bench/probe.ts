// The extension that the benchmark loads. It is ThrashWatch with a stopwatch around `activate`,
// or the floor: a watcher that hears the same events and does nothing with them.
import { createRequire } from 'node:module';

const load = createRequire(__filename);
const { workspace } = load('vscode');

export function activate(context) {
  const { subject, main } = JSON.parse(process.env.THRASHWATCH_RUN);
  const heard = { count: 0, lastAt: 0 };
  const listen = () => {
    heard.count++;
    heard.lastAt = performance.now();
  };
  // A watcher of the benchmark's own would double the editor's work per event, so it listens in on the subject's.
  const createWatcher = workspace.createFileSystemWatcher;
  workspace.createFileSystemWatcher = (...args) => {
    const watcher = createWatcher(...args);
    context.subscriptions.push(watcher.onDidCreate(listen), watcher.onDidChange(listen), watcher.onDidDelete(listen));
    return watcher;
  };
  if (subject !== 'thrashwatch') {
    context.subscriptions.push(workspace.createFileSystemWatcher('**/*'));
    return { heard };
  }

  const loadingAt = performance.now();
  const extension = load(main);
  const activatingAt = performance.now();
  const parts = extension.activate(context);
  return { heard, parts, loadMs: activatingAt - loadingAt, activateMs: performance.now() - activatingAt };
}
