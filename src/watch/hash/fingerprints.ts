import type { Fingerprints } from '../../core/version';

/** A megabyte of code has about 30,000 lines. Far more is data, and goes by its whole-file hash. */
const MAX_LINES = 65_536;

const [LF, CR, SPACE, BACKSLASH] = [10, 13, 32, 92];
const LAYOUT = ' \t\'"`,;(){}';

/** Negative for a character that has ink, and 0 for one that has none. */
const INK = Int32Array.from({ length: 256 }, (_, byte) =>
  LAYOUT.includes(String.fromCharCode(byte)) ? 0 : mix(byte + 1) | 0x80000001,
);

/** The multiplier of FNV-1a, and the number that undoes a multiplication by it. */
const [FNV, FNV_INVERSE] = [0x01000193, 0x359c449b];

/** What parts the items of a list, such as the keys of compact JSON. */
const BETWEEN_PIECES = /([,;{}[\]&|< \t])/;

export function fingerprint(bytes: Buffer, salt: number): Fingerprints | undefined {
  let end = bytes.length;
  while (bytes[end - 1] === LF || bytes[end - 1] === CR) end--;
  const firstLine = bytes.subarray(0, end);
  if (end === 0 || firstLine.includes(LF) || firstLine.includes(CR)) return hashLines(bytes, salt);
  // Every write to such a file would be a try at the same line, so its pieces stand in for lines.
  const pieces = firstLine
    .toString('latin1')
    .trimEnd()
    .split(BETWEEN_PIECES, MAX_LINES + 2);
  const hashes = hashLines(Buffer.from(`${pieces.join('\n')}\n`, 'latin1'), salt);
  return hashes && { ...hashes, lineCount: 1 };
}

/** Most of a write's cost is the inner loop here, so it makes no exceptions. They are undone at the line's end. */
function hashLines(bytes: Uint8Array, salt: number): Fingerprints | undefined {
  const size = bytes.length;
  const text = new Int32Array(Math.min(size, MAX_LINES));
  const ink = new Int32Array(text.length);
  // Multiplying salts a sum, and keeps it a sum.
  const inkSalt = mix(salt) | 1;
  const inkOf = INK;
  const fnv = FNV | 0;
  let count = 0;
  let recent = 0;
  for (let i = 0; i < size; i++, count++) {
    if (count === MAX_LINES) return undefined;
    const start = i;
    let hash = salt ^ 0x811c9dc5;
    let sum = 0;
    for (; i < size; i++) {
      const byte = bytes[i]!;
      if (byte <= CR && (byte === LF || byte === CR)) break;
      hash = Math.imul(hash ^ byte, fnv);
      const own = inkOf[byte]!;
      // Four bits for each character with ink push the eighth-last out.
      recent = ((recent << (4 & (own >> 31))) + own) | 0;
      sum = (sum + Math.imul(recent, own)) | 0;
    }
    let last = i - 1;
    for (; last >= start && bytes[last]! <= SPACE; last--) hash = Math.imul(hash, FNV_INVERSE) ^ bytes[last]!;
    // A backslash at the end only continues the line.
    if (last >= start && bytes[last] === BACKSLASH) {
      sum -= Math.imul(recent, inkOf[BACKSLASH]!);
      recent = (recent - inkOf[BACKSLASH]!) >> 4;
    }
    text[count] = mix(hash);
    ink[count] = Math.imul(sum, inkSalt);
    if (bytes[i] === CR && bytes[i + 1] === LF) i++;
  }
  return { text: text.slice(0, count), ink: ink.slice(0, count), lineCount: count };
}

/** Spreads every input bit over the result, so that sums of hashes seldom collide. */
function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
