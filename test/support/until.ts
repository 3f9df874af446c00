import { setTimeout as sleep } from 'node:timers/promises';

/** Only a broken extension waits this long. */
const PATIENCE_MS = 40_000;

/** Waits until what `look` gives satisfies `holds`, and returns it. */
export async function until(look, holds = Boolean, what = `${look} to satisfy ${holds}`) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await look();
    if (holds(value)) return value;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}. Last saw ${JSON.stringify(value)}.`);
    await sleep(20);
  }
}
