import { LRUCache } from 'lru-cache';
import { sha1Of } from '../hash/version';
import { awaitsChatsSave, Reviews, type Review } from './reviews';
import { AT_ONCE_MS, whoSaved, type Happening, type Save } from './whoSaved';

interface Lines {
  readonly first: number;
  readonly last: number;
}

/** What the editor reports of a document. `cursors` is given only if the user is working in that document. */
export type DocumentEvent =
  | {
      readonly kind: 'change';
      readonly edits: readonly (Lines & { readonly removed: number; readonly text: string })[];
      readonly cursors?: readonly Lines[];
      readonly isDirty: boolean;
      readonly isUndo: boolean;
    }
  /** `copilot` is a sign that Copilot is editing. `restored` is a notebook whose cells the chat has put back. */
  | { readonly kind: 'key' | 'copilot' | 'restored' }
  | { readonly kind: 'willSave'; readonly isAuto: boolean }
  | { readonly kind: 'save'; readonly review?: Review };

const MAX_DOCUMENTS = 1000;

/** If much happens between two saves, only this many of the first and of the latest happenings are kept. */
const MAX_HAPPENINGS = 20;

/** The editor writes these files for the user, as when a setting is changed in the Settings editor. */
const EDITOR_SETTINGS = /\/\.vscode\/[^/]+\.json$|\.code-workspace$/;

const saverOf = (path: string, happenings: readonly Happening[], at: number): Save['by'] =>
  EDITOR_SETTINGS.test(path) ? 'user' : whoSaved(happenings, at);

/**
 * Keeps what has happened to each document since its last save, so that `whoSaved` can judge the next. It looks at the
 * text of each edit, and keeps none of it.
 */
export class Typing {
  private readonly documents = new LRUCache<string, Happening[]>({ max: MAX_DOCUMENTS });
  readonly reviews = new Reviews();
  /** The latest edit that may be part of a rename across several files. `edit` is a hash of its text. */
  private replacement?: { path: string; at: number; edit: string; isRepeated: boolean };

  /** Takes an event. If that is a save, it returns whose save it is. */
  take(path: string, event: DocumentEvent, at: number): Save | undefined {
    if (event.kind !== 'save') {
      const happenings = event.kind === 'change' ? this.happeningsIn(path, event, at) : [{ ...event, at }];
      return void happenings.forEach((each) => this.add(path, each));
    }
    const happenings = this.documents.get(path) ?? [];
    this.documents.delete(path);
    const chatSave = event.review && this.reviews.take(path, happenings, event.review);
    if (chatSave) return chatSave;
    // A save just after the user's own is taken for the user's too. That is noted only after a save with its own sign
    // of a person, or an agent's saves could pass for the user's one after another.
    const own = happenings.filter(({ kind }) => kind !== 'usersSave');
    if (whoSaved(own, at) === 'user') this.add(path, { kind: 'usersSave', at });
    return { by: saverOf(path, happenings, at) };
  }

  /** Whether the document has an edit that an agent, or the chat, is about to save. */
  awaitsSave(path: string, at: number, isUnderReview: boolean): boolean {
    const happenings = this.documents.get(path) ?? [];
    return isUnderReview ? awaitsChatsSave(happenings) : saverOf(path, happenings, at) === 'editorAgent';
  }

  private happeningsIn(path: string, change: DocumentEvent & { kind: 'change' }, at: number): Happening[] {
    const { edits, cursors, isDirty, isUndo } = change;
    const dirty = isDirty ? [{ kind: 'dirty', at } as const] : [];
    if (edits.length === 0) return dirty;
    const isAtCursor = edits.some((edit) =>
      cursors?.some(({ first, last }) => edit.first <= last && edit.last >= first),
    );
    const [gained, lost] = [edits.filter(({ text }) => text !== ''), edits.filter(({ removed }) => removed > 0)];
    const movesLines =
      edits.length === 2 &&
      gained[0] !== lost[0] &&
      gained[0]?.text.includes('\n') &&
      gained[0].text.length === lost[0]?.removed;
    const writesNoWord = movesLines || !edits.some(({ text }) => /[\p{L}\p{N}]/u.test(text));
    const isByHand = isUndo || (isAtCursor && writesNoWord) || this.isRename(path, edits, at);
    return [{ kind: 'edit', at, isInSight: cursors !== undefined, isByHand }, ...dirty];
  }

  /**
   * Whether these edits look like Rename or Replace in Files, which make the same small edit in several places at once.
   */
  private isRename(path: string, edits: (DocumentEvent & { kind: 'change' })['edits'], at: number): boolean {
    const isSmall = edits.every(({ first, last, text }) => first === last && !text.includes('\n'));
    if (!isSmall || !edits.some(({ text }) => /\p{L}/u.test(text))) return false;
    // The editor may cut a replacement into pieces around the letters that stay, so the sets of pieces are compared.
    const pieces = new Set(edits.map(({ removed, text }) => `${removed} ${text}`));
    const [before, edit, isRepeated] = [this.replacement, sha1Of([...pieces].join()), edits.length >= 2 * pieces.size];
    this.replacement = { path, at, edit, isRepeated };
    const isAlike = before && (before.edit === edit || before.isRepeated || isRepeated);
    if (!isAlike || before.path === path || at - before.at > AT_ONCE_MS) return isRepeated;
    this.add(before.path, { kind: 'renamed', at });
    return true;
  }

  private add(path: string, happening: Happening): void {
    const all = this.documents.get(path) ?? [];
    if (all.push(happening) > 2 * MAX_HAPPENINGS) all.splice(MAX_HAPPENINGS, 1);
    this.documents.set(path, all);
  }
}
