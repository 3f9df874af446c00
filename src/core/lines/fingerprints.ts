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
}

/** A megabyte of code has about 30,000 lines. Far more is data, and goes by its whole-file hash. */
const MAX_LINES = 65_536;

/** How many bytes all fingerprints of an editor window may take, by who holds them. */
export const BUDGET_BYTES = { tracked: 28 * 2 ** 20, held: 4 * 2 ** 20 };

const [LF, CR, BACKSLASH] = [10, 13, 92];
const LAYOUT = ' \t\r\'"`,;(){}';

const INK = Int32Array.from({ length: 256 }, (_, byte) =>
  LAYOUT.includes(String.fromCharCode(byte)) ? 0 : mix(byte + 1),
);

export function fingerprint(bytes: Uint8Array, salt: number): Fingerprints | undefined {
  const text = new Int32Array(Math.min(bytes.length, MAX_LINES));
  const ink = new Int32Array(text.length);
  // Multiplying salts a sum, and keeps it a sum.
  const inkSalt = mix(salt) | 1;
  const lineEnd = bytes.includes(LF) ? LF : CR;
  const inkOf = INK;
  let count = 0;
  let recent = 0;
  for (let i = 0; i < bytes.length; count++) {
    if (count === MAX_LINES) return undefined;
    // FNV-1a, of the line so far and of the line up to its last character that is no space.
    let hash = salt ^ 0x811c9dc5;
    let trimmedHash = hash;
    let sum = 0;
    while (i < bytes.length) {
      const byte = bytes[i++]!;
      if (byte === lineEnd) break;
      hash = Math.imul(hash ^ byte, 0x01000193);
      // `if (byte > 32) trimmedHash = hash`, without a branch that text would keep mispredicting.
      trimmedHash ^= (trimmedHash ^ hash) & ((32 - byte) >> 31);
      // A backslash at the end only continues the line.
      const own = byte === BACKSLASH && (bytes[i] === LF || bytes[i] === CR) ? 0 : inkOf[byte]!;
      // All ones if the character has ink, and otherwise 0. Four bits a character push the eighth-last out.
      const hasInk = (own | -own) >> 31;
      recent = ((recent << (4 & hasInk)) + own) | 0;
      sum = (sum + ((recent ^ (recent >>> 13)) & hasInk)) | 0;
    }
    text[count] = mix(trimmedHash);
    ink[count] = Math.imul(sum, inkSalt);
  }
  return { text: text.slice(0, count), ink: ink.slice(0, count) };
}

export function sizeInBytes(lines: Fingerprints | undefined): number {
  return lines ? lines.text.byteLength + lines.ink.byteLength : 0;
}

/** Spreads every input bit over the result, so that sums of hashes seldom collide. */
function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
