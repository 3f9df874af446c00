import { LRUCache } from 'lru-cache';
import type { Alarm, Rung } from '../../core/alarms/alarm';
import { MAX_ALARMS } from '../../core/alarms/alarmList';

const RUNGS: readonly Rung[] = ['told', 'toldToStop', 'stopped'];

/** docs/agents.md says how many real loops and false alarms get this far. */
const EDITS_BETWEEN_NOTES = 3;

/** How far one conversation has got in one loop. */
interface Progress {
  readonly notes: number;
  /** Its own edits since the last note. */
  readonly edits: number;
  /** The step of the latest of them. An agent may run two hooks for one edit. */
  readonly counted?: string;
}

/** Says which note is due. It counts a conversation's own edits and nothing else, and skips no note. */
export class Ladder {
  private readonly progress = new LRUCache<string, Progress>({ max: MAX_ALARMS });
  private readonly toldLast = new LRUCache<number, string>({ max: MAX_ALARMS });

  /**
   * Takes an edit that the conversation's own tool made to the loop's file. Says whether it is one more since the
   * loop's latest note, which was to this conversation.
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

  /** A command that names the file may only have read or run it, so it earns the first note and no more. */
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

/** A loop that has ended and comes back is raised anew, so its notes begin again from the first. */
const keyOf = ({ id, raisedAt }: Alarm, caller: string): string => `${id} ${raisedAt} ${caller}`;
