/** What formatters add, remove and move. It ends a word, and is none. */
export const LAYOUT = 0;
const LATIN = 1;

/** Stand-ins for the characters outside ASCII. Two take turns for those that are a word by themselves. */
const [PUNCTUATION, LETTER, OTHER_LETTER, ALONE, ALONE_TOO] = [0x2c, 0x61, 0x80, 0x81, 0x82];

/** A word is a run of bytes of one kind. Latin letters and digits are one kind, and each sign is its own. */
export const KINDS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  return /[\0- '"`,;(){}]/.test(character) ? LAYOUT : /\w/.test(character) ? LATIN : byte;
});

/** The scripts that put no space between their words all lie above this, so there each character is a word. */
const FIRST_WIDE = 0x800;

/** Filled as characters are met, since asking Unicode about all of them would slow the start. */
const known = new Uint8Array(0x10000);

function standInFor(code: number): number {
  const character = String.fromCharCode(code);
  if (/[\p{P}\p{Z}]/u.test(character)) return PUNCTUATION;
  if (/\p{Script=Latin}/u.test(character)) return LETTER;
  return code < FIRST_WIDE && /[\p{L}\p{M}\p{N}]/u.test(character) ? OTHER_LETTER : ALONE;
}

/** The same text with a stand-in for every byte outside ASCII, so that `KINDS` can tell its words apart. */
export function withStandIns(bytes: Buffer): Buffer {
  const plain = Buffer.from(bytes);
  let standIn = 0;
  for (let i = 0; i < bytes.length;) {
    const first = bytes[i]!;
    if (first < 0x80) {
      i++;
      continue;
    }
    // UTF-8 gives a character's length by the ones that its first byte begins with.
    const length = Math.clz32(~first << 24);
    let code = first & (0x7f >> length);
    let end = i + 1;
    while (end < i + length && end < bytes.length && bytes[end]! >> 6 === 2)
      code = (code << 6) | (bytes[end++]! & 0x3f);
    // What is left is an emoji or the like, or no UTF-8 at all.
    const isCommon = end === i + length && (length === 2 || length === 3);
    const next = isCommon ? (known[code] ||= standInFor(code)) : ALONE;
    standIn = next === ALONE && standIn === ALONE ? ALONE_TOO : next;
    while (i < end) plain[i++] = standIn;
  }
  return plain;
}
