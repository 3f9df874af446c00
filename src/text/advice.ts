import type { Episode } from '../core/types';

/** What an agent is told to make of a loop. */
export interface Advice {
  readonly cause: string;
  /** The next steps, in order. The first stands on its own. */
  readonly steps: readonly string[];
}

const FLIP: Advice = {
  cause: 'You are going back and forth between versions that you have tried, so each may fix what the other breaks.',
  steps: [
    'Say what each version fixes and what it breaks, and look for one change that meets both needs.',
    'If the two needs conflict, ask me which one wins.',
  ],
};

const GUESSES: Advice = {
  cause: 'These look like guesses at one spot, and the cause may lie somewhere else.',
  steps: [
    'Get a new fact first: read the whole error, print the real values, or read the code that calls this.',
    'Say what the failed attempts rule out.',
    'If you still cannot name the cause, ask me one concrete question.',
  ],
};

const IDENTICAL: Advice = {
  cause: 'You are writing what the file already holds, which cannot change the result.',
  steps: [
    'Read the file from disk, as your change may be there already, and check that what you run uses this file.',
    'Name what is blocking you, and ask me if you cannot get past it.',
  ],
};

export function adviceFor({ worst }: Episode): Advice {
  return worst.verdict === 'oscillating' ? FLIP : worst.verdict === 'stalled' ? IDENTICAL : GUESSES;
}
