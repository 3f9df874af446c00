/** All that is kept of a file's content. */
export interface Version {
  readonly sha1: string;
  /** In bytes, without a byte order mark. */
  readonly size: number;
  readonly lines?: Fingerprints;
  readonly times?: Times;
}

/** Two salted 32-bit hashes for each line of a version. */
export interface Fingerprints {
  /** The line without its line end and trailing space. */
  readonly text: Int32Array;
  /**
   * The sum over the line's characters, leaving out those that formatters move. Each is hashed with the seven before
   * it, so their order counts. Sums add up across lines, so code that is only wrapped or indented anew keeps its ink.
   * A line such as `});` has none.
   */
  readonly ink: Int32Array;
  /** As the editor counts them. A file that is one line has hashes for the pieces of that line. */
  readonly lineCount: number;
}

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
export const BUDGET_BYTES = { tracked: 28 * 2 ** 20, held: 4 * 2 ** 20 };

export const sizeInBytes = (lines?: Fingerprints): number => (lines ? 2 * lines.text.byteLength : 0);
