import { LRUCache } from 'lru-cache';
import type { Time } from '../time';
import type { Editor, Reading } from '../types';
import type { Save, Saver } from './whoSaved';

const MAX_SAVES = 2000;

/**
 * A change on disk just before or after a save in the editor belongs to whoever made that save. So a formatter that
 * runs on save is the user's too.
 */
export class Saves {
  private readonly latest = new LRUCache<string, { by: Saver; at: number; timeOfDay: number }>({ max: MAX_SAVES });

  constructor(
    private readonly graceMs: () => number,
    private readonly editor: Editor,
    private readonly time: Time,
  ) {}

  /** Takes a save, and returns whose it counts as. `open` means that the content is noted and is no one's write. */
  add(key: string, { by: given, isByChat }: Save): Saver | 'open' {
    // A save that the chat makes for the user gives no grace time. No formatter follows it, and the grace would hide
    // Copilot's next edit.
    if (isByChat && given !== 'editorAgent') return given === 'user' ? given : 'open';
    const [before, at] = [this.latest.get(key), this.time.now()];
    // An extension may answer the user's save with one of its own, as a formatter does.
    const isAnswer = !isByChat && before && at - before.at <= this.graceMs();
    if (isAnswer && given === 'editorAgent' && before.by === 'user') return 'user';
    // Saving an unchanged document is normally the user's doing. Right after an agent's save it is not, or the agent's
    // next edit would pass for the user's.
    const followsAgentSave =
      before?.by === 'editorAgent' && at - before.at <= Math.max(this.graceMs(), this.time.patienceMs);
    if (followsAgentSave && given === 'nobody') return 'open';
    const by = given === 'nobody' ? 'user' : given;
    this.latest.set(key, { by, at, timeOfDay: this.time.wall() });
    return by;
  }

  /**
   * Who saved the file close to this reading, if anyone did. The event's time and the file's time are both tried, since
   * events can be late, and a network drive has a clock of its own.
   */
  explain({ file, at, content }: Reading): Saver | undefined {
    const save = this.latest.get(file.key);
    if (!save || !content) return undefined;
    const apartMs = Math.min(Math.abs(at - save.at), Math.abs(content.stats.ctimeMs - save.timeOfDay));
    return apartMs <= this.graceMs() ? save.by : undefined;
  }

  /**
   * Whether to keep waiting for news of a save. That news can come after the file's event, however short `saveGraceMs`
   * is.
   */
  mayYetExplain({ file, at }: Reading): boolean {
    const { editor, time } = this;
    if (!editor.isOpen(file.key)) return false;
    const waitedMs = time.now() - at;
    // On a busy machine the chat announces its save seconds after the write.
    return (
      waitedMs < Math.max(this.graceMs(), time.overdueMs) || (waitedMs < time.staleMs && editor.isAgentSaving(file))
    );
  }
}
