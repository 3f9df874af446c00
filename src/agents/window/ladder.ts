import { LRUCache } from 'lru-cache';
import type { Alarm, Rung } from '../../core/alarms/alarm';
import { MAX_ALARMS } from '../../core/alarms/alarmList';

// A looping agent is dealt with in three steps, like the rungs of a ladder. At its first edit in a likely loop, it is
// told. Three edits later, it is told to stop. After three more, it is stopped, if the user allows that.

const RUNGS: readonly Rung[] = ['told', 'toldToStop', 'stopped'];

/**
 * An agent gets this many edits to act on a note before the next rung. docs/agents.md says how many real loops reach
 * each.
 */
const EDITS_BETWEEN_NOTES = 3;

/** How far one conversation has got in one loop. */
interface Progress {
  /** How many notes it has had. */
  readonly notes: number;
  /** How many edits it has made since the last note. */
  readonly edits: number;
  /**
   * The file and number of the latest write that was counted. An agent may run two hooks for one edit, which must count
   * once.
   */
  readonly counted?: string;
}

/** Says which note is due. It counts only a conversation's own edits, and never skips a rung. */
export class Ladder {
  private readonly progress = new LRUCache<string, Progress>({ max: MAX_ALARMS });
  /** For each loop, the conversation that got its latest note. */
  private readonly toldLast = new LRUCache<number, string>({ max: MAX_ALARMS });

  /**
   * Takes an edit that the conversation's own tool made to the loop's file. It returns whether that shows the agent
   * going on after the loop's latest note.
   */
  takeEdit(loop: Alarm, caller: string): boolean {
    const { notes, edits, counted } = this.progressOf(loop, caller);
    const step = `${loop.file.key} ${loop.steps.at(-1)!.write}`;
    if (step === counted) return false;
    this.progress.set(keyOf(loop, caller), { notes, edits: edits + 1, counted: step });
    return notes > 0 && this.toldLast.get(loop.id) === caller;
  }

  afterEdit(loop: Alarm, caller: string): Rung | undefined {
    const { notes, edits } = this.progressOf(loop, caller);
    return edits >= (notes === 0 ? 1 : EDITS_BETWEEN_NOTES) ? RUNGS[notes] : undefined;
  }

  /**
   * A shell command that names the file may only have read it or run it. So it can lead to the first note, and to no
   * later one.
   */
  afterCommand(loop: Alarm, caller: string): Rung | undefined {
    return this.progressOf(loop, caller).notes === 0 ? 'told' : undefined;
  }

  heard(loop: Alarm, caller: string, rung: Rung): void {
    this.toldLast.set(loop.id, caller);
    this.progress.set(keyOf(loop, caller), {
      ...this.progressOf(loop, caller),
      notes: RUNGS.indexOf(rung) + 1,
      edits: 0,
    });
  }

  private progressOf(loop: Alarm, caller: string): Progress {
    return this.progress.get(keyOf(loop, caller)) ?? { notes: 0, edits: 0 };
  }
}

/** A loop that ends and comes back has a new `raisedAt`, so its notes begin again from the first. */
const keyOf = ({ id, raisedAt }: Alarm, caller: string): string => `${id} ${raisedAt} ${caller}`;
