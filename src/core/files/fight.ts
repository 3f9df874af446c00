import { isRepeat, type Write } from '../evidence/rule';
import type { Step } from './step';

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

interface Seen extends Write {
  /** What it replaced is not known, so any quick answer may be its undoing. */
  readonly isBlind: boolean;
  isUndo?: boolean;
}

/**
 * Tells a formatter's writes from the agent's, and follows a fight between the two: a slow edit, its quick undoing,
 * and the edit again. Any other repeat ends the fight.
 */
export class Fight {
  private run?: Undone;
  private wasUndo = false;
  /** The two latest writes, the later first. */
  private latest: readonly Seen[] = [];

  /** One quick undoing is anyone's second thought. */
  get undone(): Undone | undefined {
    return this.run && this.run.count > 1 ? this.run : undefined;
  }

  /** Takes a write, and says whether a tool made it. */
  take(write: Write): Step['byTool'] {
    const { gapMs, edit, version, is } = write;
    const [before, earlier] = this.latest;
    const seen: Seen = { ...write, isBlind: !before && !edit };
    this.latest = before ? [seen, before] : [seen];
    // A tool that is faster than the file's event leaves a write that changes nothing. That does not end a fight.
    if (is === 'same') return undefined;

    // An undoing stands out as a tool's only if the writes on both sides of it are slower.
    if (this.run?.count === 1 && before?.isUndo && !isToolsAnswer(before.gapMs, write)) this.run = undefined;

    const isAnswer = isToolsAnswer(gapMs, before);
    const isUndo = isAnswer && (edit?.takesBack || version === earlier?.version || before!.isBlind);
    seen.isUndo = isUndo;
    if (isUndo) this.run = { count: (this.run?.count ?? 0) + 1, withinMs: Math.max(this.run?.withinMs ?? 0, gapMs) };
    else if (isRepeat(write) && !this.wasUndo) this.run = undefined;
    if (isUndo || isRepeat(write)) this.wasUndo = isUndo;

    const laysOut = isAnswer && edit?.layoutOnly && (before!.isBlind || !before!.edit?.layoutOnly);
    // An agent that was going back and forth by itself is no tool for one quick turn.
    const isOwnFlip = !this.undone && before?.edit?.takesBack && !before.isBlind;
    if (laysOut) return 'surely';
    return isUndo && !isOwnFlip ? 'maybe' : undefined;
  }

  /** A quick undoing is a tool's once a second has followed it, and the agent's once the agent has gone on. */
  settled(steps: readonly Step[]): readonly Step[] {
    if (this.run?.count === 1) return steps;
    return steps.map((step) => (step.byTool === 'maybe' ? { ...step, byTool: this.run && 'surely' } : step));
  }

  /** A formatter may still answer the latest write. */
  restart(): void {
    [this.run, this.wasUndo] = [undefined, false];
    this.latest = this.latest.slice(0, 1).map((write) => ({ ...write, isBlind: true }));
  }
}
