/** What an agent is told to make of a loop. */
export interface Advice {
  readonly cause: string;
  /** The next steps, in order. The first stands on its own. */
  readonly steps: readonly string[];
}

export const ADVICE = {
  flip: {
    cause: 'You are going back and forth between versions that you have tried, so each may fix what the other breaks.',
    steps: [
      'Say what each version fixes and what it breaks, and look for one change that meets both needs.',
      'If the two needs conflict, ask me which one wins.',
    ],
  },
  guesses: {
    cause: 'These look like guesses at one place, and the cause may lie somewhere else.',
    steps: [
      'Get a new fact first: read the whole error, check the real values, or find out where these lines are used.',
      'Say what the failed attempts rule out.',
      'If you still cannot name the cause, ask me one concrete question.',
    ],
  },
  // A fast formatter puts an edit back before it can be read, so the disk cannot tell these two causes apart.
  identical: {
    cause: 'Either you are writing what the file already holds, or a formatter or a hook puts your edit back at once.',
    steps: [
      'Read the file from disk: if your change is there, check that what you run uses this file, and if it is gone, find the formatter or hook that takes it out.',
      'Name what is blocking you, and ask me if you cannot get past it.',
    ],
  },
  fight: {
    cause: 'A tool is probably putting your edit back, so making it again will not last.',
    steps: [
      'Read the file from disk, find the formatter, hook or watcher that rewrites it, and write the code in a form that it keeps.',
      'If that cannot be done, ask me before you change that tool’s settings.',
    ],
  },
  writes: {
    cause: 'So many writes can mean that you are stuck.',
    steps: [
      'Say what you are trying to do, and whether each write gets you closer.',
      'If not, ask me one concrete question.',
    ],
  },
  copies: {
    cause: 'You are writing each try to a new file, and the tries hardly differ.',
    steps: [
      'Go back to one file, and say what the earlier tries rule out before you change it.',
      'Tell me which of the copies can be deleted, and ask me if you cannot name the cause.',
    ],
  },
  swelling: {
    cause: 'Your edits seem to land beside the old text instead of replacing it.',
    steps: [
      'Read the whole file from disk, and write it once more from scratch, with each part in it once.',
      'Check that your edit replaces the old text before you go on.',
    ],
  },
} satisfies Record<string, Advice>;
