import { LRUCache } from 'lru-cache';
import type { Time } from '../time';
import type { Editor, Reading } from '../types';

const MAX_SAVES = 2000;

export type Saver = 'user' | 'editorAgent';

/** A change near a save in the editor belongs to whoever made that save. */
export class Saves {
  private readonly latest = new LRUCache<string, { by: Saver; at: number; timeOfDay: number }>({ max: MAX_SAVES });

  constructor(
    private readonly graceMs: () => number,
    private readonly editor: Editor,
    private readonly time: Time,
  ) {}

  /** Returns whose save it counts as. */
  add(key: string, by: Saver): Saver {
    const [before, at] = [this.latest.get(key), this.time.now()];
    // An extension may answer the user's save with one of its own, as a formatter does.
    if (by !== 'user' && before?.by === 'user' && at - before.at <= this.graceMs()) return 'user';
    this.latest.set(key, { by, at, timeOfDay: this.time.wall() });
    return by;
  }

  /** Either time may be off: a flood makes events late, and a network drive has a clock of its own. */
  explain({ file, at, content }: Reading): Saver | undefined {
    const save = this.latest.get(file.key);
    if (!save || !content) return undefined;
    const apartMs = Math.min(Math.abs(at - save.at), Math.abs(content.stats.ctimeMs - save.timeOfDay));
    return apartMs <= this.graceMs() ? save.by : undefined;
  }

  /** The news of a save can come after its file event, however short the grace is set. */
  mayYetExplain({ file, at }: Reading): boolean {
    return this.editor.isOpen(file.key) && this.time.now() < at + Math.max(this.graceMs(), this.time.overdueMs);
  }
}
