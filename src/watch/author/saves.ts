import { LRUCache } from 'lru-cache';
import type { Time } from '../time';
import type { Editor, Reading } from '../types';
import type { Save, Saver } from './whoSaved';

const MAX_SAVES = 2000;

/** A change near a save in the editor belongs to whoever made that save. */
export class Saves {
  private readonly latest = new LRUCache<string, { by: Saver; at: number; timeOfDay: number }>({ max: MAX_SAVES });

  constructor(
    private readonly graceMs: () => number,
    private readonly editor: Editor,
    private readonly time: Time,
  ) {}

  /** Returns whose save it counts as. */
  add(key: string, { by: given, isByChat }: Save): Saver | 'open' {
    // The chat runs no formatter, and a grace for the user would hide the edit that Copilot makes next.
    if (isByChat && given !== 'editorAgent') return given === 'user' ? given : 'open';
    const [before, at] = [this.latest.get(key), this.time.now()];
    // An extension may answer the user's save with one of its own, as a formatter does.
    const isAnswer = !isByChat && before && at - before.at <= this.graceMs();
    if (isAnswer && given === 'editorAgent' && before.by === 'user') return 'user';
    // A clean document that is saved after an agent's save must not make the agent's next one the user's.
    const followsAgentSave =
      before?.by === 'editorAgent' && at - before.at <= Math.max(this.graceMs(), this.time.patienceMs);
    if (followsAgentSave && given === 'nobody') return 'open';
    const by = given === 'nobody' ? 'user' : given;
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
    const { editor, time } = this;
    if (!editor.isOpen(file.key)) return false;
    const waitedMs = time.now() - at;
    // On a busy machine the chat announces its save seconds after the write.
    return (
      waitedMs < Math.max(this.graceMs(), time.overdueMs) || (waitedMs < time.staleMs && editor.isAgentSaving(file))
    );
  }
}
