/** A formatter or a hook answers an edit within this time. */
const MAX_UNDO_GAP_MS = 2500;

/** An agent needs this long to edit again. If all writes come faster, no one of them stands out as a tool's. */
const MIN_EDIT_GAP_MS = 1500;

/** Whether an edit that took `editGapMs` to come was answered so much faster that a tool must have done it. */
export const isToolsPace = (editGapMs: number, undoGapMs: number): boolean =>
  undoGapMs <= MAX_UNDO_GAP_MS && editGapMs >= Math.max(MIN_EDIT_GAP_MS, 1.5 * undoGapMs);
