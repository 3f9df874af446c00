import { BoundedMap } from '../../boundedMap';
import type { Time } from '../time';
import type { Editor, Reading } from '../types';

const MAX_SAVES = 2000;

/** Tells the user's writes from all others: they are the changes near a save in the editor. */
export class Saves {
  private readonly latest = new BoundedMap<string, { at: number; timeOfDay: number }>(MAX_SAVES);

  constructor(
    private readonly graceMs: () => number,
    private readonly editor: Editor,
    private readonly time: Time,
  ) {}

  add(key: string): void {
    this.latest.set(key, { at: this.time.now(), timeOfDay: this.time.wall() });
  }

  /** Either time may be off: a flood makes events late, and a network drive has a clock of its own. */
  explain({ file, at, content }: Reading): boolean {
    const save = this.latest.get(file.key);
    if (!save || !content) return false;
    return Math.min(Math.abs(at - save.at), Math.abs(content.stats.ctimeMs - save.timeOfDay)) <= this.graceMs();
  }

  /** The news of a save can come after its file event, however short the grace is set. */
  mayYetExplain({ file, at }: Reading): boolean {
    return this.editor.isOpen(file.key) && this.time.now() < at + Math.max(this.graceMs(), this.time.overdueMs);
  }
}
