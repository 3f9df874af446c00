import { FACE_MS, type Times } from '../basics/version';
import type { Arrival } from '../signals/oscillation';

// Some programs rewrite a state file every few seconds, and change nothing but a line such as `"lastSeen": "09:05:12"`.
// Such a write is a tick if the time in it has moved about as far as the real clock has. An agent that guesses at a
// time of day does not keep step with the clock, so its guesses still count.

/** Recognises the ticks of one file. */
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
