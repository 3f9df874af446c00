/** Two salted 32-bit hashes for each line of a version. */
export interface Fingerprints {
  /** The line without its line end and trailing space. */
  readonly text: Int32Array;
  /**
   * The sum over the line's characters, leaving out those that formatters move. Sums add up across
   * lines, so code that is only wrapped or indented anew keeps its ink. A line such as `});` has none.
   */
  readonly ink: Int32Array;
}

/** A megabyte of code has about 30,000 lines. Far more is data, and goes by its whole-file hash. */
const MAX_LINES = 65_536;

/** How many bytes all fingerprints of an editor window may take, by who holds them. */
export const BUDGET_BYTES = { tracked: 28 * 2 ** 20, held: 4 * 2 ** 20 };

const [TAB, LF, CR, SPACE] = [9, 10, 13, 32];
const LAYOUT = ' \t\'"`,;(){}';
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

const INK = Int32Array.from({ length: 256 }, (_, byte) =>
  LAYOUT.includes(String.fromCharCode(byte)) ? 0 : mix(byte + 1),
);

export function fingerprint(bytes: Uint8Array, salt: number): Fingerprints | undefined {
  const text: number[] = [];
  const ink: number[] = [];
  // Multiplying salts a sum, and keeps it a sum.
  const inkSalt = mix(salt) | 1;
  for (let i = 0; i < bytes.length; i++) {
    if (text.length === MAX_LINES) return undefined;
    let hash = salt ^ FNV_OFFSET;
    let trimmedHash = hash;
    let sum = 0;
    for (; i < bytes.length; i++) {
      const byte = bytes[i]!;
      if (byte === LF || byte === CR) break;
      hash = Math.imul(hash ^ byte, FNV_PRIME);
      if (byte !== SPACE && byte !== TAB) trimmedHash = hash;
      sum = (sum + INK[byte]!) | 0;
    }
    if (bytes[i] === CR && bytes[i + 1] === LF) i++;
    text.push(mix(trimmedHash));
    ink.push(Math.imul(sum, inkSalt));
  }
  return { text: new Int32Array(text), ink: new Int32Array(ink) };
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
