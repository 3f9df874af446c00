// The extension that the benchmark loads. It is ThrashWatch with a stopwatch around `activate`,
// and a switch that makes it the floor: a watcher that hears the same events and does nothing with them.
import { createRequire } from 'node:module';

const load = createRequire(__filename);
const { workspace } = load('vscode');

const EVENTS = ['onDidCreate', 'onDidChange', 'onDidDelete'];

export function activate(context) {
  const { subject, main } = JSON.parse(process.env.THRASHWATCH_RUN);
  const heard = { count: 0, lastAt: 0, isPassedOn: true };
  // A watcher or a listener of the benchmark's own would add to the editor's work, so it listens in on the subject's.
  const createWatcher = workspace.createFileSystemWatcher;
  workspace.createFileSystemWatcher = (...args) => {
    const watcher = createWatcher(...args);
    const tapped = (event) => (listener) =>
      watcher[event]((uri) => {
        heard.count++;
        heard.lastAt = performance.now();
        if (heard.isPassedOn) listener(uri);
      });
    return { dispose: () => watcher.dispose(), ...Object.fromEntries(EVENTS.map((event) => [event, tapped(event)])) };
  };
  if (subject === 'writes') {
    const watcher = workspace.createFileSystemWatcher('**/*');
    context.subscriptions.push(watcher, ...EVENTS.map((event) => watcher[event](() => {})));
    return { heard };
  }

  const loadingAt = performance.now();
  const extension = load(main);
  const activatingAt = performance.now();
  const parts = extension.activate(context);
  return { heard, parts, loadMs: activatingAt - loadingAt, activateMs: performance.now() - activatingAt };
}
