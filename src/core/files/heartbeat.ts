import { FACE_MS, type Times } from '../version';
import type { Arrival } from './versionHistory';

/** Finds a heartbeat: nothing changes but the time, and that moves on with the clock. A guess at a time does not. */
export class Heartbeat {
  private last?: { times?: Times; at: number; isTick: boolean };

  get times(): Times | undefined {
    return this.last?.times;
  }

  /** Takes each version of the file, and says whether it is such a tick. */
  take(times: Times | undefined, at: number, is: Arrival['is']): boolean {
    // A clock that shows minutes may be written more often than it changes.
    if (is === 'same') return this.last?.isTick ?? false;
    const { times: before, at: since = at } = this.last ?? {};
    let isTick = false;
    if (is === 'new' && times && times.rest === before?.rest) {
      const movedMs = (times.sumMs - before.sumMs + FACE_MS) % FACE_MS;
      const [passedMs, slackMs] = [at - since, Math.max(times.stepMs, (at - since) / 2)];
      // Only a fraction of a second can change without moving the clock.
      const leastMs = Math.max(passedMs - slackMs, Number(passedMs > 2000));
      isTick = movedMs >= leastMs && movedMs <= times.count * (passedMs + slackMs);
    }
    this.last = { times, at, isTick };
    return isTick;
  }
}
