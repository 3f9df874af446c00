import type { Write } from '../evidence/rule';

/** A formatter or a hook answers an edit within this time. */
const MAX_UNDO_GAP_MS = 2500;

/** An agent needs this long to edit again. If all writes come faster, no one of them stands out as a tool's. */
const MIN_EDIT_GAP_MS = 1500;

/** Edits in a row that were each put back at once, as by a formatter. */
export interface Undone {
  readonly count: number;
  readonly withinMs: number;
}

/** Whether a write came so much faster than the one before that a tool must have made it. */
export const isToolsAnswer = (gapMs: number, before: Write | undefined): boolean =>
  before !== undefined && gapMs <= MAX_UNDO_GAP_MS && before.gapMs >= Math.max(MIN_EDIT_GAP_MS, 1.5 * gapMs);

/** Follows a fight with a tool: a slow edit, its quick undoing, and the edit again. Any other repeat ends the count. */
export class Fight {
  private run?: Undone;
  private wasUndo = false;

  /** One quick undoing is anyone's second thought. */
  get undone(): Undone | undefined {
    return this.run && this.run.count > 1 ? this.run : undefined;
  }

  /** Takes the latest of the writes, and says whether it is a quick undoing. */
  take(writes: readonly Write[], isRepeat: boolean): boolean {
    const [{ gapMs, edit, version, is, write }, before, earlier] = [writes.at(-1)!, writes.at(-2), writes.at(-3)];
    // What the file held before its first write is seldom known, and so neither is whether that comes back.
    const takesBack = edit?.takesBack || (is !== 'same' && (version === earlier?.version || write === 2));
    const isUndo = takesBack && isToolsAnswer(gapMs, before);
    if (isUndo) this.run = { count: (this.run?.count ?? 0) + 1, withinMs: Math.max(this.run?.withinMs ?? 0, gapMs) };
    else if (isRepeat && !this.wasUndo) this.run = undefined;
    if (isUndo || isRepeat) this.wasUndo = isUndo;
    return isUndo;
  }
}
