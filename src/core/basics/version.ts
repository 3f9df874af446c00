import type { FileRef } from './fileRef';

/** A file as it was found on disk at the time `at`. */
export interface Snapshot {
  readonly file: FileRef;
  readonly version: Version;
  readonly mtimeMs: number;
  readonly at: number;
}

export interface AgentWrite extends Snapshot {
  /**
   * The write can be evidence of a likely loop, but does not count toward oscillation, churn or a burst. By default,
   * that holds for an agent's saves in the editor.
   */
  readonly isWeighedOnly?: boolean;
  /** The file is known to be older than this write, so it cannot be a new copy of another file. */
  readonly wasThere?: boolean;
}

/** Who made a version that the agent did not write. `open` stands for what a file held when the editor opened it. */
export type Author = 'open' | 'user' | 'git';

/** All that is kept of a file's content. `watch/hash` makes it, so the core never sees any text. */
export interface Version {
  readonly sha1: string;
  readonly lines?: Fingerprints;
  readonly times?: Times;
}

/** Salted hashes of a version's lines and words. Two versions are compared by these. */
export interface Fingerprints {
  /** A hash for each line, without its line end and trailing whitespace. */
  readonly text: Int32Array;
  /**
   * A hash for each word or sign, with `LINE_END` after each line. Whitespace, quotes, commas, semicolons, parentheses
   * and braces are left out, as formatters move them. So `run(a, "b");` has three words, and `});` has none.
   */
  readonly words: Uint16Array;
  /** For each line, the index of its first word in `words`. One more entry at the end holds the number of words. */
  readonly starts: Int32Array;
  /** 1 for each line that begins like a print or a call to a logger. */
  readonly prints: Uint8Array;
  /** 1 for each line that begins like a comment. */
  readonly comments: Uint8Array;
  /** How many merge conflicts are marked in the file with `<<<<<<<`. */
  readonly conflicts: number;
  /** A comment at the top of the file says that a tool made it. */
  readonly saysGenerated: boolean;
}

export const LINE_END = 0;

/** The times of day that stand in a file's text, in a form that gives none of its content away. */
export interface Times {
  /** A hash of the text without those times. */
  readonly rest: string;
  readonly count: number;
  /** The times added up, on a clock face of twelve hours. */
  readonly sumMs: number;
  /** How far a written time may lag behind the real clock. "09:05" may be a minute old, and "09:05:12" a second. */
  readonly stepMs: number;
}

export const FACE_MS = 12 * 3_600_000;

/**
 * How many bytes the fingerprints of one window may take: in the files' histories, and in writes that are still on
 * their way to the core.
 */
export const BUDGET_BYTES = { histories: 28 * 2 ** 20, held: 4 * 2 ** 20 };

export const sizeInBytes = (lines?: Fingerprints): number =>
  lines
    ? [lines.text, lines.words, lines.starts, lines.prints, lines.comments].reduce(
        (sum, part) => sum + part.byteLength,
        0,
      )
    : 0;
