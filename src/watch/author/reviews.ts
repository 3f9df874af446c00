import { LRUCache } from 'lru-cache';
import { isTyped, type Happening, type Save } from './whoSaved';

// Copilot's edits and the user's ways back from them (Undo, Restore Checkpoint, editing an earlier request) are saved
// by the same code, which announces none of them. Only an edit of Copilot's can show a sign, and a subagent's or a
// hidden chat's shows none. So a save with no sign is the user's if it goes back, and Copilot's if it goes forward:
//
//   A → B      Copilot's, as B is new          held: A B
//   B → A      the user's, as A was held       held: A
//   A → B      Copilot's again, so a real flip still shows

/** A file in which Copilot has edits that the user can keep or undo. A notebook has no hashes, as it has signs. */
export interface Review {
  /** The hash of the text as it is saved. */
  readonly saved?: string;
  /** The hash of the text that Undo would bring back. */
  readonly original?: string;
}

interface Held {
  readonly sha1?: string;
  /** The save that made it showed a sign of Copilot. */
  readonly isSigned?: boolean;
}

const MAX_FILES = 200;

/** Going further back than this counts as one write of Copilot's. */
const MAX_VERSIONS = 50;

/** A sign comes up to half a second before its edit. An older one is from someone who scrolled through the chat. */
const SIGN_LEAD_MS = 1000;

/** Copilot runs its hook once it has handed an edit to the editor, which may still be saving the one before. */
const HOOK_LEAD_MS = 3000;

/** Tells Copilot's edits from the user's ways back. */
export class Reviews {
  /** When a hook last named each file. A hook can also come too late, so its silence says nothing. */
  readonly namedAt = new LRUCache<string, number>({ max: MAX_FILES });
  /** The versions that each file can go back to, with the current one last. */
  private readonly held = new LRUCache<string, readonly Held[]>({ max: MAX_FILES });

  /** Takes each save of a file under review. Returns nothing if the chat did not make it. */
  take(path: string, happenings: readonly Happening[], { saved, original }: Review): Save | undefined {
    const has = (kind: Happening['kind']): boolean => happenings.some((each) => each.kind === kind);
    const known = this.held.get(path) ?? [];
    const held = known.some(({ sha1 }) => sha1 === original) ? known : [{ sha1: original }, ...known];
    const index = held.findIndex(({ sha1 }) => sha1 === saved);
    const byChat = { isByChat: true, takesBack: has('restored') };

    // Keep saves a clean document, and so does Copilot when it ends where it began.
    if (has('willSave') && !has('dirty')) return { ...byChat, by: 'nobody' };
    const isSigned = !has('willSave') && hasSign(happenings);
    const isNamed = (this.namedAt.get(path) ?? -Infinity) > editedAt(happenings) - HOOK_LEAD_MS;
    const isByCopilot = isSigned || (isNamed && has('dirty') && !has('willSave') && !has('restored'));
    // A way back can be announced all the same, as auto-save may get to it first.
    if (!isByCopilot && index >= 0 && index < held.length - 1) {
      this.held.set(path, held.slice(0, index + 1));
      // If the edit before showed no sign either, this may be one half of a flip, which must not be forgotten.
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
