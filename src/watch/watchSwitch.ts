import { randomInt } from 'node:crypto';
import type { Input } from '../core/types';
import type { Settings } from '../settings';
import type { Sink } from './sink';
import { Watching } from './watching';

/** Keeps a `Watching` alive while ThrashWatch is enabled, and none of it while it is not. */
export class WatchSwitch {
  watching?: Watching;
  /** One per editor window, so that a line's hash means nothing anywhere else. */
  private readonly salt = randomInt(2 ** 31);
  /** Folders that VS Code's watcher has lost stay lost while ThrashWatch is off. */
  private lostFolders: readonly string[] = [];

  constructor(
    settings: Settings,
    private readonly sink: Sink,
  ) {
    this.configure(settings);
  }

  /** Follows what the core was told. */
  follow(input: Input): void {
    if (input.kind === 'settings') this.configure(input.settings);
    if (input.kind === 'reset') this.watching?.reset();
  }

  dispose(): void {
    this.lostFolders = this.watching?.pipeline.newFolders?.covered ?? this.lostFolders;
    this.watching?.dispose();
    this.watching = undefined;
  }

  private configure(settings: Settings): void {
    if (!settings.enabled) return this.dispose();
    if (this.watching) return this.watching.configure(settings);
    this.watching = new Watching(settings, this.salt, this.sink);
    for (const folder of this.lostFolders) void this.watching.pipeline.newFolders?.cover(folder, false);
  }
}
