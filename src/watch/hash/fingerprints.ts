import { LINE_END, type Fingerprints } from '../../core/version';
import { findComments } from './comments';
import { countConflicts, findPrints } from './marks';

/** A megabyte of code has about 30,000 lines. Far more is data, and goes by its whole-file hash. */
const MAX_LINES = 65_536;

const [LF, CR, SPACE, BACKSLASH] = [10, 13, 32, 92];

/** The multiplier of FNV-1a. */
const FNV = 0x01000193;

/** What formatters add, remove and move. */
const LAYOUT = /[\0- '"`,;(){}]/;

/** From this byte on, UTF-8 begins a character of the scripts that put no space between their words. */
const FIRST_WIDE = 0xe0;

/** A word is a run of bytes of one kind: all letters and digits are one kind, each sign is its own, and layout is 0. */
const KINDS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  return LAYOUT.test(character) ? 0 : /[\w\x80-\xff]/.test(character) ? 1 : byte;
});

/** Most of a write's cost is the inner loop here. */
export function fingerprint(bytes: Buffer, salt: number): Fingerprints | undefined {
  const size = bytes.length;
  const text = new Int32Array(Math.min(size, MAX_LINES));
  const [starts, offsets] = [new Int32Array(text.length + 1), new Int32Array(text.length)];
  const words = new Uint16Array(Buffer.allocUnsafeSlow(2 * size + 2).buffer);
  const seed = mix(salt + 1);
  const kinds = KINDS;
  let lineCount = 0;
  let wordCount = 0;
  for (let i = 0; i < size; i++) {
    if (lineCount === MAX_LINES) return undefined;
    offsets[lineCount] = i;
    let line = seed;
    let trimmed = seed;
    let kind = 0;
    while (i < size) {
      let hash = bytes[i]!;
      if (hash === LF || hash === CR) break;
      kind = kinds[hash]!;
      i++;
      if (kind !== 0) {
        hash ^= seed;
        while (i < size && kinds[bytes[i]!] === kind && bytes[i]! < FIRST_WIDE)
          hash = Math.imul(hash, FNV) ^ bytes[i++]!;
        words[wordCount++] = shortened(hash);
      }
      line = Math.imul(line ^ hash, FNV);
      if (kind !== 0 || hash > SPACE) trimmed = line;
    }
    // A backslash at the end only continues the line.
    if (kind === BACKSLASH) wordCount--;
    words[wordCount++] = LINE_END;
    text[lineCount++] = mix(trimmed);
    starts[lineCount] = wordCount;
    if (bytes[i] === CR && bytes[i + 1] === LF) i++;
  }
  const source = bytes.toString('latin1');
  const comments = findComments(source, offsets.subarray(0, lineCount));
  return {
    text: text.slice(0, lineCount),
    words: words.slice(0, wordCount),
    starts: starts.slice(0, lineCount + 1),
    prints: findPrints(source, offsets.subarray(0, lineCount), comments),
    comments,
    conflicts: countConflicts(source),
  };
}

/** Sixteen bits tell the words of a line apart, and are too few to tell which word one stands for. */
const shortened = (hash: number): number => Math.imul(hash, 0x85ebca6b) >>> 16 || 1;

/** Spreads every input bit over the result, so that sums of hashes seldom collide. */
function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
