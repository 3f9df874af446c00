/** A file's times of day, in a form that gives none of its content away. */
export interface Times {
  /** A hash of all the rest. */
  readonly rest: string;
  readonly count: number;
  /** Their sum on a clock face of twelve hours. */
  readonly sumMs: number;
  /** How far a time may lag behind the clock, as it is written to the minute or to the second. */
  readonly stepMs: number;
}

const FACE_MS = 12 * 3_600_000;

/** State files are small, and looking for times costs as much as all the other hashing. */
const MAX_BYTES = 256 * 1024;

const TIME = new RegExp(
  [
    // 9:05 and 09:05:00.123, but not the slice a[10:20] nor the address 10.0.0.1:22.
    /(?<![\w)\]]\[|[.\d]|[+-](?=\d\d:\d\d(?!:)))([0-2]?\d):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)?(?!\d)/,
    // 2026-01-31 09-05-00 and 20260131T090500.
    /(?<=\b20\d\d-?\d\d-?\d\d[T_ -]?)([0-2]\d)[-.]?([0-5]\d)[-.]?([0-5]\d)/,
    // Seconds since 1970, or fractions of them.
    /\b(1[6-9]\d{8})(?:\d{3}){0,3}(?:\.\d+)?\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

export function timesIn(text: Buffer, hashOf: (rest: string) => string): Times | undefined {
  if (text.length > MAX_BYTES) return undefined;
  let [count, sumMs, stepMs] = [0, 0, 2000];
  const rest = text.toString('latin1').replace(TIME, (_, ...groups: (string | undefined)[]) => {
    const parts = groups.slice(0, 7).flatMap((part) => part ?? []);
    if (parts.length === 2) [parts[2], stepMs] = ['0', 61_000];
    sumMs = (sumMs + 1000 * parts.reduce((seconds, part) => 60 * seconds + Number(part), 0)) % FACE_MS;
    count++;
    return '';
  });
  return count > 0 ? { rest: hashOf(rest), count, sumMs, stepMs } : undefined;
}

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
