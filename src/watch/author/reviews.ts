import { LRUCache } from 'lru-cache';
import { isTyped, type Happening, type Save } from './whoSaved';

// The user can take Copilot's edits back with Undo, with Restore Checkpoint, or by editing an earlier request. The
// editor saves the result exactly as it saves Copilot's own edits, so a save alone does not say who is behind it.
//
// Most of Copilot's edits come with a sign, which `editor/chatEvents.ts` looks for. Those of a subagent or of a hidden
// chat have none. So a save with no sign is taken for the user's if it goes back to a remembered version, and for
// Copilot's if it does not. Going back also forgets the later versions:
//
//   A → B      Copilot's, as B is new          remembered: A B
//   B → A      the user's, as A is known       remembered: A
//   A → B      Copilot's again, so a real flip still shows

/**
 * A file in which Copilot has made edits that the user can still keep or undo. For a notebook there are no hashes, as
 * its cells show who changed them.
 */
export interface Review {
  /** The hash of the text as it is saved. */
  readonly saved?: string;
  /** The hash of the text that Undo would bring back. */
  readonly original?: string;
}

interface Held {
  readonly sha1?: string;
  /** The save that made this version showed a sign of Copilot. */
  readonly isSigned?: boolean;
}

const MAX_FILES = 200;

/**
 * This many versions of a file are remembered. If the user goes back further, that counts as one write of Copilot's.
 */
const MAX_VERSIONS = 50;

/**
 * A sign of Copilot comes up to half a second before its edit. An older one only means that the user scrolled through
 * the chat.
 */
const SIGN_LEAD_MS = 1000;

/**
 * Copilot runs its hook as soon as it has handed an edit to the editor, so the hook can come this long before the edit
 * does.
 */
const HOOK_LEAD_MS = 3000;

/** Tells Copilot's own edits from the user's Undo and Restore Checkpoint. */
export class Reviews {
  /**
   * When Copilot's hook last named each file. The hook can also come after the save, so a file that it has not named
   * may still be Copilot's.
   */
  readonly namedAt = new LRUCache<string, number>({ max: MAX_FILES });
  /** The versions that each file can go back to, with the current one last. */
  private readonly held = new LRUCache<string, readonly Held[]>({ max: MAX_FILES });

  /**
   * Takes each save of a file in which Copilot has edits. It returns nothing if the save was an ordinary one, and not
   * the chat's.
   */
  take(path: string, happenings: readonly Happening[], { saved, original }: Review): Save | undefined {
    const has = (kind: Happening['kind']): boolean => happenings.some((each) => each.kind === kind);
    const known = this.held.get(path) ?? [];
    const held = known.some(({ sha1 }) => sha1 === original) ? known : [{ sha1: original }, ...known];
    const index = held.findIndex(({ sha1 }) => sha1 === saved);
    const byChat = { isByChat: true, takesBack: has('restored') };

    // The Keep button saves a document that has no changes. So does Copilot if its edit leaves the text as it was.
    if (has('willSave') && !has('dirty')) return { ...byChat, by: 'nobody' };
    const isSigned = !has('willSave') && hasSign(happenings);
    const isNamed = (this.namedAt.get(path) ?? -Infinity) > editedAt(happenings) - HOOK_LEAD_MS;
    const isByCopilot = isSigned || (isNamed && has('dirty') && !has('willSave') && !has('restored'));
    // The user's Undo is normally saved with no will-save event. It can have one all the same, if auto-save gets there
    // first.
    if (!isByCopilot && index >= 0 && index < held.length - 1) {
      this.held.set(path, held.slice(0, index + 1));
      // The file starts afresh only if the edit that is undone was surely Copilot's. Otherwise this may be one half of
      // a flip by a subagent, which must not be forgotten.
      return { ...byChat, by: 'user', takesBack: held.at(-1)!.isSigned };
    }
    this.held.set(path, [...held.filter((_, i) => i !== index), { sha1: saved, isSigned }].slice(-MAX_VERSIONS));
    if (has('willSave') || (!isByCopilot && isTyped(happenings))) return undefined;
    if (isByCopilot || index < 0) return { ...byChat, by: 'editorAgent' };
    return { ...byChat, by: has('restored') ? 'user' : 'nobody' };
  }
}

/** Whether the chat has edited the document, and has yet to save it. */
export const awaitsChatsSave = (happenings: readonly Happening[]): boolean =>
  happenings.some(({ kind }) => kind === 'dirty') &&
  !happenings.some(({ kind }) => kind === 'willSave') &&
  !isTyped(happenings);

const editedAt = (happenings: readonly Happening[]): number =>
  happenings.find(({ kind }) => kind === 'dirty')?.at ?? -Infinity;

function hasSign(happenings: readonly Happening[]): boolean {
  const latest = happenings.findLast(({ kind }) => kind === 'copilot' || kind === 'restored');
  return latest?.kind === 'copilot' && latest.at >= editedAt(happenings) - SIGN_LEAD_MS;
}
