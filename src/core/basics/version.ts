import type { FileRef } from './fileRef';

/** A file as it was found on disk at the time `at`. */
export interface Snapshot {
  readonly file: FileRef;
  readonly version: Version;
  readonly mtimeMs: number;
  readonly at: number;
}

export interface AgentWrite extends Snapshot {
  /** It is weighed for a likely loop, and does not count toward oscillation, churn or a burst. */
  readonly isWeighedOnly?: boolean;
  /** The file is known to be older than this write, so it is no copy. */
  readonly wasThere?: boolean;
}

/** Who made a version that is not an external write. `open` is a file as the editor first found it. */
export type Author = 'open' | 'user' | 'git';

/** All that is kept of a file's content. */
export interface Version {
  readonly sha1: string;
  readonly lines?: Fingerprints;
  readonly times?: Times;
}

/** Salted hashes of a version's lines and words. */
export interface Fingerprints {
  /** For each line, without its line end and trailing space. */
  readonly text: Int32Array;
  /** For each word or sign, and `LINE_END` after each line. What formatters move is left out, so `});` has none. */
  readonly words: Uint16Array;
  /** The index of each line's first word, and last the number of words. */
  readonly starts: Int32Array;
  /** 1 for each line that begins like a print or a call to a logger. */
  readonly prints: Uint8Array;
  /** 1 for each line that begins like a comment. */
  readonly comments: Uint8Array;
  /** How many conflicts are marked in it as git marks them. */
  readonly conflicts: number;
  /** A comment at its top says that a tool made the file. */
  readonly saysGenerated: boolean;
}

export const LINE_END = 0;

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

export const FACE_MS = 12 * 3_600_000;

/** How many bytes all fingerprints of an editor window may take, by who holds them. */
export const BUDGET_BYTES = { histories: 28 * 2 ** 20, held: 4 * 2 ** 20 };

export const sizeInBytes = (lines?: Fingerprints): number =>
  lines
    ? [lines.text, lines.words, lines.starts, lines.prints, lines.comments].reduce(
        (sum, part) => sum + part.byteLength,
        0,
      )
    : 0;
