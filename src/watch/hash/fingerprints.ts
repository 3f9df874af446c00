import { LINE_END, type Fingerprints } from '../../core/basics/version';
import { KINDS, LAYOUT, withStandIns } from './characters';
import { marksIn } from './marks';

/** A megabyte of code has about 30,000 lines. Far more is data, and goes by its whole-file hash. */
const MAX_LINES = 65_536;

const [LF, CR, SPACE, BACKSLASH] = [10, 13, 32, 92];

/** The multiplier of FNV-1a. */
const FNV = 0x01000193;

/**
 * A line's hash and its words come from one reading of the same tokens, up to the last that is no space. So lines with
 * one hash have the same words, which the core relies on. Most of a write's cost is the inner loop here.
 */
export function fingerprint(bytes: Buffer, salt: number): Fingerprints | undefined {
  const size = bytes.length;
  const text = new Int32Array(Math.min(size, MAX_LINES));
  const [starts, offsets] = [new Int32Array(text.length + 1), new Int32Array(text.length)];
  const words = new Uint16Array(Buffer.allocUnsafeSlow(2 * size + 2).buffer);
  const seed = mix(salt + 1);
  const source = bytes.toString('latin1');
  const isAscii = Buffer.byteLength(source) === size;
  const plain = isAscii ? bytes : withStandIns(bytes);
  const [kinds, layout] = [KINDS, LAYOUT];
  let lineCount = 0;
  let wordCount = 0;
  for (let i = 0; i < size; i++) {
    if (lineCount === MAX_LINES) return undefined;
    offsets[lineCount] = i;
    let line = seed;
    let trimmed = seed;
    let last = 0;
    while (i < size) {
      const first = plain[i]!;
      if (first === LF || first === CR) break;
      const kind = kinds[first]!;
      let hash = bytes[i++]!;
      if (kind !== layout) {
        hash ^= seed;
        while (i < size && kinds[plain[i]!] === kind) hash = Math.imul(hash, FNV) ^ bytes[i++]!;
        words[wordCount++] = shortened(hash);
      }
      line = Math.imul(line ^ hash, FNV);
      if (first <= SPACE) continue;
      trimmed = line;
      last = first;
    }
    // A backslash at the end only continues the line.
    if (last === BACKSLASH) wordCount--;
    words[wordCount++] = LINE_END;
    text[lineCount++] = mix(trimmed);
    starts[lineCount] = wordCount;
    if (bytes[i] === CR && bytes[i + 1] === LF) i++;
  }
  return {
    text: text.slice(0, lineCount),
    words: words.slice(0, wordCount),
    starts: starts.slice(0, lineCount + 1),
    ...marksIn(source, offsets.subarray(0, lineCount)),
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
