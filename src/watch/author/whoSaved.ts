/** `editorAgent` made a save in the editor that shows no sign of a person. */
export type Saver = 'user' | 'editorAgent';

/** One thing that happened to a document. */
export type Happening = { readonly at: number } & (
  | { readonly kind: 'usersSave' | 'dirty' | 'key' | 'renamed' }
  | { readonly kind: 'willSave'; readonly isAuto: boolean }
  | {
      readonly kind: 'edit';
      /** It was in the editor that the user works in. */
      readonly isInSight: boolean;
      /** It was an undo, a rename, or one at the cursor that wrote no word, like Backspace or Move Line. */
      readonly isByHand: boolean;
      /** It replaced all the text. */
      readonly isWhole: boolean;
    }
);

/** A program does its next step within this time, and a person takes longer. */
export const AT_ONCE_MS = 250;

/** A key's edit and its move of the cursor come together. A later move is someone reading. */
const KEY_STROKE_MS = 1000;

/**
 * Whose save it is, from what has happened since the last. The API does not say who edits, so any sign of a person is
 * enough. A save of a clean document is nobody's: Ctrl+S makes one, and so does Copilot when it ends where it began.
 */
export function whoSaved(all: readonly Happening[], savedAt: number, isUnderReview = false): Saver | 'nobody' {
  const dirtied = all.findIndex(({ kind }) => kind === 'dirty');
  if (dirtied < 0) return 'nobody';
  // Before the edit that made the document dirty, its text changed only by reloads from disk.
  const first = all.findLastIndex(({ kind }, i) => kind === 'edit' && i < dirtied);
  const happenings = all.filter(({ kind }, i) => kind !== 'edit' || i >= first);
  const has = (kind: Happening['kind']): boolean => happenings.some((each) => each.kind === kind);
  const willSave = happenings.findLast((each) => each.kind === 'willSave');
  const askedAt = willSave?.at ?? savedAt;
  // A formatter's edits come just before or after the save is announced, and say nothing of who asked for it.
  const edits = happenings
    .filter((each) => each.kind === 'edit')
    .filter(({ at }, i) => i === 0 || !willSave || at < askedAt - AT_ONCE_MS);
  const inSight = edits.findLast(({ isInSight }) => isInSight);
  const isTyped = ({ kind, at }: Happening): boolean =>
    kind === 'key' && happenings.some((edit) => edit.kind === 'edit' && at >= edit.at && at - edit.at <= KEY_STROKE_MS);
  if (willSave?.isAuto || has('renamed') || happenings.some(isTyped) || edits.some(({ isByHand }) => isByHand))
    return 'user';

  // Copilot announces no save and takes its time, and so does its Undo button, which puts all the text back.
  if (!willSave && isUnderReview) return edits.at(-1)?.isWhole ? 'user' : 'editorAgent';
  // Other agents save at once. A quick fix waits for its user's save, unless it takes back what they have just saved.
  return inSight && (askedAt - inSight.at > AT_ONCE_MS || has('usersSave')) ? 'user' : 'editorAgent';
}
