import { LRUCache } from 'lru-cache';
import type { Alarm } from '../../core/alarms/alarm';
import { MAX_HISTORIES } from '../../core/files/fileTable';

/** Far more than run at once. */
const MAX_CONVERSATIONS = 200;

/** The loop that a conversation was stopped for, and how many writes its file had had by then. */
export interface Stop {
  readonly loop: Alarm;
  readonly writeCount: number;
}

/** What the hooks have told of each conversation: when it called, what it edited, and whether it was stopped. */
export class Conversations {
  readonly calledAt = new LRUCache<string, number>({ max: MAX_CONVERSATIONS });
  readonly stops = new LRUCache<string, Stop>({ max: MAX_CONVERSATIONS });
  /** By a file's key, the conversation whose edit tool last named it. */
  private readonly editors = new LRUCache<string, { caller: string; at: number }>({ max: MAX_HISTORIES });

  takeCall(caller: string, edited: readonly string[], at: number): void {
    this.calledAt.set(caller, at);
    for (const key of edited) this.editors.set(key, { caller, at });
  }

  /**
   * The keys of the files that a conversation has been editing since `since`. Files that took turns with its loop
   * are among them unless another conversation edited them, as it may have written them by a command.
   */
  editing(caller: string, inTurn: readonly Alarm[], since: number): string[] {
    const recent = new Map([...this.editors].filter(([, { at }]) => at >= since));
    const unclaimed = inTurn.map(({ file }) => file.key).filter((key) => !recent.has(key));
    return [...recent].flatMap(([key, editor]) => (editor.caller === caller ? key : [])).concat(unclaimed);
  }
}
