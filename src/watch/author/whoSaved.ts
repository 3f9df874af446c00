/** `editorAgent` made a save in the editor that shows no sign of a person. */
export type Saver = 'user' | 'editorAgent';

export interface Save {
  /** A save of a clean document is nobody's. */
  readonly by: Saver | 'nobody';
  /** Copilot's chat made it, for Copilot or for the user. */
  readonly isByChat?: boolean;
  /** The user has taken Copilot's edits back, so it is no loop if they ask again and get the same. */
  readonly takesBack?: boolean;
}

/** One thing that happened to a document. */
export type Happening = { readonly at: number } & (
  | { readonly kind: 'usersSave' | 'dirty' | 'key' | 'renamed' | 'copilot' | 'restored' }
  | { readonly kind: 'willSave'; readonly isAuto: boolean }
  | {
      readonly kind: 'edit';
      /** It was in the editor that the user works in. */
      readonly isInSight: boolean;
      /** It was an undo, a rename, or one at the cursor that wrote no word, like Backspace or Move Line. */
      readonly isByHand: boolean;
    }
);

/** A program does its next step within this time, and a person takes longer. */
export const AT_ONCE_MS = 250;

/** A key's edit and its move of the cursor come together. A later move is someone reading. */
const KEY_STROKE_MS = 1000;

/** Someone who takes back what they have just saved does so within this time. */
const JUST_SAVED_MS = 5000;

/**
 * Whose save it is, from what has happened since the last. The API does not say who edits, so any sign of a person is
 * enough. Copilot can show most of these signs, which is why its saves go to `Reviews` and never come here.
 */
export function whoSaved(all: readonly Happening[], savedAt: number): Save['by'] {
  const happenings = withoutReloads(all);
  if (!happenings.some(({ kind }) => kind === 'dirty')) return 'nobody';
  const willSave = happenings.findLast((each) => each.kind === 'willSave');
  const askedAt = willSave?.at ?? savedAt;
  // A formatter's edits come just before or after the save is announced, and say nothing of who asked for it.
  const edits = happenings
    .filter((each) => each.kind === 'edit')
    .filter(({ at }, i) => i === 0 || !willSave || at < askedAt - AT_ONCE_MS);
  const isRenamed = happenings.some(({ kind }) => kind === 'renamed');
  if (isRenamed || isTyped(happenings) || edits.some(({ isByHand }) => isByHand)) return 'user';

  const inSight = edits.findLast(({ isInSight }) => isInSight);
  if (!inSight) return 'editorAgent';
  // An agent saves at once. A quick fix waits for its user's save, unless it takes back what they have just saved.
  const hasWaited = willSave?.isAuto || askedAt - inSight.at > AT_ONCE_MS;
  const isJustAfterUser = happenings.some(({ kind, at }) => kind === 'usersSave' && inSight.at - at <= JUST_SAVED_MS);
  return hasWaited || isJustAfterUser ? 'user' : 'editorAgent';
}

export function isTyped(all: readonly Happening[]): boolean {
  const edits = withoutReloads(all).filter(({ kind }) => kind === 'edit');
  const followsEdit = (at: number): boolean => edits.some((edit) => at >= edit.at && at - edit.at <= KEY_STROKE_MS);
  return all.some(({ kind, at }) => kind === 'key' && followsEdit(at));
}

/** Before the edit that made the document dirty, its text changed only by reloads from disk. */
function withoutReloads(all: readonly Happening[]): Happening[] {
  const dirtied = all.findIndex(({ kind }) => kind === 'dirty');
  const first = dirtied < 0 ? Infinity : all.findLastIndex(({ kind }, i) => kind === 'edit' && i < dirtied);
  return all.filter(({ kind }, i) => kind !== 'edit' || i >= first);
}
