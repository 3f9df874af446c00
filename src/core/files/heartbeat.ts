import { FACE_MS, type Times } from '../version';

/** Finds a heartbeat: nothing changes but the time, and that moves on with the clock. A guess at a time does not. */
export class Heartbeat {
  private last?: { times?: Times; at: number; isTick: boolean };

  /** Takes each version of the file, and says whether it is such a tick. */
  take(times: Times | undefined, at: number, isSame: boolean): boolean {
    // A clock that shows minutes may be written more often than it changes.
    if (isSame) return this.last?.isTick ?? false;
    const { times: before, at: since = at } = this.last ?? {};
    let isTick = false;
    if (times && times.rest === before?.rest) {
      const movedMs = (times.sumMs - before.sumMs + FACE_MS) % FACE_MS;
      const [passedMs, slackMs] = [at - since, Math.max(times.stepMs, (at - since) / 2)];
      isTick = movedMs >= passedMs - slackMs && movedMs <= times.count * (passedMs + slackMs);
    }
    this.last = { times, at, isTick };
    return isTick;
  }
}
