import type { Write } from '../evidence/write';
import type { Step } from './step';

// In a fight, a formatter or a hook undoes the agent's edit, and the agent makes it again. The disk does not say who
// wrote, but a tool answers faster than an agent can. One quick undoing may be the agent's second thought. Two show a
// fight, and from then on the same undoing is the tool's however long it takes.

/** A formatter or a hook most often answers an edit within this time. */
const MAX_UNDO_GAP_MS = 2500;

/**
 * An agent needs at least this long between two edits. If all writes come faster, none of them stands out as a tool's.
 */
const MIN_EDIT_GAP_MS = 1500;

/** Edits in a row that were each undone by a tool, and the longest time that it took. */
export interface Undone {
  readonly count: number;
  readonly withinMs: number;
}

/** Whether a write came so much faster than the one before it that a tool may have made it. */
export const isQuickAnswer = (gapMs: number, before: Write | undefined): boolean =>
  before !== undefined && gapMs <= MAX_UNDO_GAP_MS && before.gapMs >= Math.max(MIN_EDIT_GAP_MS, 1.5 * gapMs);

/** What the latest of these writes shows of a tool: a quick change of layout, or the undoing of the write before it. */
export function signsOfTool(writes: readonly Write[]): Pick<Step, 'byTool' | 'undoing'> {
  const [write, before, earlier] = writes.slice(-3).reverse();
  // If a tool undoes an edit before it can be read, the file seems not to have changed. Nothing can be learned from
  // that.
  if (!write || !before || write.is === 'same') return {};
  const { gapMs, edit, version } = write;
  const isQuick = isQuickAnswer(gapMs, before);
  // What a file's first write replaced is not known, so any quick answer to it may be its undoing.
  const isBlind = before.write === 1 && !before.edit;
  const undoes = edit?.takesBack || version === earlier?.version || (isQuick && isBlind);
  const key = edit && !edit.changesNoLine ? `lines ${edit.outcome}` : `version ${version}`;
  return {
    byTool: isQuick && edit?.layoutOnly && !before.edit?.layoutOnly ? 'surely' : undefined,
    undoing: undoes ? { key, afterMs: gapMs, isQuick } : undefined,
  };
}

/** Marks the undoings that are a tool's. Later writes can change that, so all steps are looked at again. */
export function withToolsMarked(steps: readonly Step[]): readonly Step[] {
  const keys = keysOfFights(steps);
  return steps.map((step, i) => {
    const [{ undoing, byTool }, before] = [step, steps[i - 1]?.undoing];
    if (!undoing) return step;
    // A tool always puts the same text back. If both directions of a flip are quick, it is an agent that works at an
    // uneven pace.
    if (keys.has(undoing.key) && !(before && keys.has(before.key)))
      return { ...step, byTool: 'surely', undoing: { ...undoing, isOfFight: true } };
    // One quick undoing may be the agent's or a tool's. It stays in doubt until it is seen whether the next edit is
    // undone too.
    const isInDoubt = undoing.isQuick && !before && steps.slice(i + 1).filter(({ isIdle }) => !isIdle).length < 2;
    return byTool === 'surely' ? step : { ...step, byTool: isInDoubt ? 'maybe' : undefined };
  });
}

/** A fight is shown by two quick undoings that put the same text back, or that answer two edits in a row. */
function keysOfFights(steps: readonly Step[]): Set<string> {
  const all = steps.flatMap(({ undoing, write }) => (undoing ? { ...undoing, write } : []));
  const quick = all.filter(({ isQuick }) => isQuick);
  const hasPair = (one: (typeof all)[number]): boolean =>
    quick.some((other) => other !== one && (other.key === one.key || Math.abs(other.write - one.write) === 2));
  return new Set(all.filter((each) => each.isOfFight || (each.isQuick && hasPair(each))).map(({ key }) => key));
}

/** The fight that these steps end with, if any. A retry that no tool has undone ends a fight. */
export function fightIn(steps: readonly Step[]): Undone | undefined {
  let delaysMs: number[] = [];
  let wasUndone = false;
  for (const { undoing, isRetry } of steps) {
    if (undoing?.isOfFight) delaysMs.push(undoing.afterMs);
    else if (!isRetry) continue;
    else if (!wasUndone) delaysMs = [];
    wasUndone = !!undoing?.isOfFight;
  }
  return delaysMs.length > 1 ? { count: delaysMs.length, withinMs: Math.max(...delaysMs) } : undefined;
}
