/** Who made a save in the editor. `editorAgent` stands for any save that shows no sign of a person. */
export type Saver = 'user' | 'editorAgent';

export interface Save {
  /** A save of a document with no changes is `nobody`'s. */
  readonly by: Saver | 'nobody';
  /** Copilot's chat made the save, either for an edit of Copilot's or for the user's Undo. */
  readonly isByChat?: boolean;
  /** The user has undone Copilot's edits. If they then ask again and get the same edit, that is no loop. */
  readonly takesBack?: boolean;
}

/** One thing that happened to a document. */
export type Happening = { readonly at: number } & (
  | { readonly kind: 'usersSave' | 'dirty' | 'key' | 'renamed' | 'copilot' | 'restored' }
  | { readonly kind: 'willSave'; readonly isAuto: boolean }
  | {
      readonly kind: 'edit';
      /** The edit was in the editor that the user is working in. */
      readonly isInSight: boolean;
      /**
       * The edit was one that people make: an undo, a rename, or one at the cursor that adds no word, such as Backspace
       * or Move Line.
       */
      readonly isByHand: boolean;
    }
);

/** A program takes its next step within this time, and a person takes longer. */
export const AT_ONCE_MS = 250;

/** Typing gives an edit and then a move of the cursor within this time. A later move is only someone reading. */
const KEY_STROKE_MS = 1000;

/** An edit within this time of the user's own save is theirs too, as when they take back what they have just saved. */
const JUST_SAVED_MS = 5000;

/**
 * Says whose a save is, from what has happened to the document since the last one. VS Code does not say who edits, so
 * any sign of a person is enough. For example, a key press just after an edit makes the save the user's. An edit out of
 * sight that is saved at once is an agent's.
 *
 * Copilot can show most of these signs, so its saves are judged by `Reviews` instead.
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
  // An agent saves at once. A person who accepts a quick fix or a completion saves later, or lets auto-save do it.
  const hasWaited = willSave?.isAuto || askedAt - inSight.at > AT_ONCE_MS;
  const isJustAfterUser = happenings.some(({ kind, at }) => kind === 'usersSave' && inSight.at - at <= JUST_SAVED_MS);
  return hasWaited || isJustAfterUser ? 'user' : 'editorAgent';
}

export function isTyped(all: readonly Happening[]): boolean {
  const edits = withoutReloads(all).filter(({ kind }) => kind === 'edit');
  const followsEdit = (at: number): boolean => edits.some((edit) => at >= edit.at && at - edit.at <= KEY_STROKE_MS);
  return all.some(({ kind, at }) => kind === 'key' && followsEdit(at));
}

/**
 * Leaves out the edits that came from reloading the file from disk. Those are all edits before the one that gave the
 * document unsaved changes.
 */
function withoutReloads(all: readonly Happening[]): Happening[] {
  const dirtied = all.findIndex(({ kind }) => kind === 'dirty');
  const first = dirtied < 0 ? Infinity : all.findLastIndex(({ kind }, i) => kind === 'edit' && i < dirtied);
  return all.filter(({ kind }, i) => kind !== 'edit' || i >= first);
}
