import { LRUCache } from 'lru-cache';
import { MAX_HISTORIES } from '../../core/files/fileTable';
import type { Call } from '../protocol';

/** This is far more conversations than run at once. */
const MAX_CONVERSATIONS = 200;

/**
 * The tool calls of one turn follow each other within this time. A person takes longer to read a stop and answer it.
 */
const SAME_TURN_MS = 5000;

/** The loop that a conversation was stopped for, and the user's prompt that it was working on. */
interface Stop {
  readonly loopId: number;
  readonly promptId?: string;
}

/**
 * What the hooks have reported of each conversation with an agent: when it called, what it edited, and whether it was
 * stopped.
 */
export class Conversations {
  readonly calledAt = new LRUCache<string, number>({ max: MAX_CONVERSATIONS });
  readonly stops = new LRUCache<string, Stop>({ max: MAX_CONVERSATIONS });
  /** By a file's key, the conversation whose edit tool last named it. */
  private readonly editors = new LRUCache<string, { caller: string; at: number }>({ max: MAX_HISTORIES });

  /**
   * Takes a call from a hook. `caller` names the conversation. If the call shows that the user has let a stopped
   * conversation go on, this returns the stop that is now over.
   */
  takeCall(caller: string, { paths, promptId }: Call, edited: readonly string[], at: number): Stop | undefined {
    const [stop, pauseMs] = [this.stops.get(caller), at - (this.calledAt.get(caller) ?? -Infinity)];
    this.calledAt.set(caller, at);
    for (const key of edited) this.editors.set(key, { caller, at });
    // A stopped agent still runs the other tool calls of its turn. Only Claude Code says which prompt a call is for.
    const wasOnItsWay = promptId === undefined ? pauseMs < SAME_TURN_MS : promptId === stop?.promptId;
    return paths.length > 0 && !wasOnItsWay && this.stops.delete(caller) ? stop : undefined;
  }

  /** The keys of the files that a conversation's edit tool has named since the time `since`. */
  editing(caller: string, since: number): string[] {
    return [...this.editors].flatMap(([key, editor]) => (editor.caller === caller && editor.at >= since ? key : []));
  }
}
