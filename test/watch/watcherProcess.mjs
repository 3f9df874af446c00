// Watches a folder as VS Code does: in a process of its own, which gathers events for a while and then sends the last
// one for each path. In a process that also runs git, the signal of git's exit can end the watcher's thread.
import { setTimeout } from 'node:timers';
import { subscribe } from '@parcel/watcher';

const [folder, gatherMs] = process.argv.slice(2);
const gathered = new Map();

function passOn() {
  process.send([...gathered]);
  gathered.clear();
}

process.on('disconnect', () => process.exit());
await subscribe(folder, (error, events) => {
  if (error) throw error;
  if (gathered.size === 0) setTimeout(passOn, Number(gatherMs));
  for (const { path, type } of events) gathered.set(path, type === 'update' ? (gathered.get(path) ?? type) : type);
});
// The first message says that the watching has begun.
passOn();
