import { LRUCache } from 'lru-cache';
import { MAX_LOOPS, type Loop, type Rung } from '../../core/loops/loopList';

/**
 * What an agent hears at which of a loop's writes as a likely loop. On the measured runs, one false alarm in 19 got
 * to the fourth write and none to the seventh.
 */
const RUNGS: readonly { rung: Rung; write: number }[] = [
  { rung: 'told', write: 1 },
  { rung: 'toldToStop', write: 4 },
  { rung: 'stopped', write: 7 },
];

/** How far one conversation has got in one loop. Both numbers are values of the loop's `likelyWrites`. */
interface Progress {
  readonly notes: number;
  readonly countsFrom: number;
  readonly toldAt: number;
}

/** Says which note is due. None is skipped, each takes a write of its own, and no one is stopped without warning. */
export class Ladder {
  private readonly places = new LRUCache<string, Progress>({ max: MAX_LOOPS });

  due(loop: Loop, caller: string, mayStop: boolean): Rung | undefined {
    const { notes, countsFrom, toldAt } = this.placeOf(loop, caller);
    const { rung, write } = RUNGS[notes]!;
    const isStillAtIt = loop.steps.findLast(({ author }) => author === 'agent')?.signals.includes('likelyLoop');
    const isReached = loop.likelyWrites > toldAt && loop.likelyWrites - countsFrom >= write;
    return isStillAtIt && isReached && (mayStop || rung !== 'stopped') ? rung : undefined;
  }

  climb(loop: Loop, caller: string): void {
    const { notes, countsFrom } = this.placeOf(loop, caller);
    this.places.set(keyOf(loop, caller), { notes: notes + 1, countsFrom, toldAt: loop.likelyWrites });
  }

  /** After a stop, the user must be able to let the agent go on in all of its loops. */
  restart(loops: readonly Loop[], caller: string): void {
    for (const loop of loops.filter((each) => this.places.has(keyOf(each, caller))))
      this.places.set(keyOf(loop, caller), { notes: 0, countsFrom: loop.likelyWrites, toldAt: loop.likelyWrites });
  }

  /** A conversation that takes over another's loop has heard nothing yet, so it counts from its own write. */
  private placeOf(loop: Loop, caller: string): Progress {
    const toldAt = loop.tellings.at(-1)?.likelyWrites ?? 0;
    return this.places.get(keyOf(loop, caller)) ?? { notes: 0, countsFrom: toldAt && loop.likelyWrites - 1, toldAt };
  }
}

const keyOf = ({ id }: Loop, caller: string): string => `${id} ${caller}`;
