import { randomInt } from 'node:crypto';
import type { Clock } from '../clock';
import { platformOf } from '../platform';
import type { Settings } from '../settings';
import { timeFor } from '../watch/time';
import type { Context, Core, WatchLog } from '../watch/types';
import { Watching } from './watching';

/** How long VS Code takes to report a write. */
const EVENT_DELAY_MS = 100;

/** Keeps a `Watching` alive while ThrashWatch is enabled, and none of it while it is not. */
export class WatchSwitch {
  watching?: Watching;
  private readonly context: Omit<Context, 'editor'>;
  /** Folders that VS Code's watcher has lost stay lost while ThrashWatch is off. */
  private lostFolders: readonly string[] = [];

  constructor(settings: Settings, core: Core, log: WatchLog, clock: Clock) {
    this.context = {
      core,
      log,
      time: timeFor(clock, EVENT_DELAY_MS, (error) => log.bug('watching for changes', error)),
      env: process.env,
      platform: platformOf(process.platform),
      salt: randomInt(2 ** 31),
    };
    this.configure(settings);
  }

  configure(settings: Settings): void {
    if (!settings.enabled) return this.dispose();
    if (this.watching) return this.watching.configure(settings);
    this.watching = new Watching(settings, this.context);
    for (const folder of this.lostFolders) this.watching.pipeline.newFolders.cover(folder);
  }

  dispose(): void {
    if (this.watching) this.lostFolders = this.watching.pipeline.newFolders.covered;
    this.watching?.dispose();
    this.watching = undefined;
  }
}
