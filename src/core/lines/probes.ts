import { LINE_END, type Fingerprints } from '../basics/version';
import { join, type Hunk, type Span } from './compare';
import { hasWords } from './places';

// A probe is a change that is made to find something out: a debug print, a comment that comes with one, or lines that
// are commented out. An agent that adds `print(total)` between two guesses has not moved on, so a probe never counts as
// new work.

/** How many lines of a span are code, prints and comments. Lines with no words are not counted. */
export interface LineCounts {
  readonly code: number;
  readonly prints: number;
  readonly comments: number;
}

export function countLines(version: Fingerprints, { start, end }: Span<'lines'>): LineCounts {
  let [code, prints, comments] = [0, 0, 0];
  for (let line = start; line < end; line++) {
    if (!hasWords(version, line)) continue;
    if (version.comments[line]) comments++;
    else if (version.prints[line]) prints++;
    else code++;
  }
  return { code, prints, comments };
}

/** Whether the whole file does nothing but print. */
export function onlyPrints(version: Fingerprints): boolean {
  const { code, prints, comments } = countLines(version, { start: 0, end: version.text.length });
  return code === 0 && (prints > 0 || comments === 0);
}

/**
 * Says `out` if all that a write does is to comment lines out, and `in` if it only takes the comment marks away again.
 * Debug prints may come and go in the same write.
 */
export function toggleIn(
  older: Fingerprints,
  newer: Fingerprints,
  hunks: readonly Hunk<'lines'>[],
): 'out' | 'in' | undefined {
  const [first, last] = [hunks[0], hunks.at(-1)];
  if (!first || !last) return undefined;
  // Everything from the first changed line to the last is compared, as the marks of a block comment may lie far apart.
  const before = sideOf(older, join(first.from, last.from));
  const after = sideOf(newer, join(first.to, last.to));
  if (isCommentedOut(before, after)) return 'out';
  return isCommentedOut(after, before) ? 'in' : undefined;
}

type Side = LineCounts & { readonly version: Fingerprints; readonly lines: Span<'lines'> };

const sideOf = (version: Fingerprints, lines: Span<'lines'>): Side => ({
  version,
  lines,
  ...countLines(version, lines),
});

/** Whether `off` is `on` with some lines commented out: it has no new code, and every word of `on` is still in it. */
function isCommentedOut(on: Side, off: Side): boolean {
  if (off.comments <= on.comments) return false;
  const [codeOn, codeOff] = [wordsIn(on, isCode), wordsIn(off, isCode)];
  const hasLess = codeOff.length < codeOn.length || off.prints < on.prints;
  return hasLess && standInOrder(codeOff, codeOn) && standInOrder(codeOn, wordsIn(off, hasWords));
}

const isCode = ({ comments, prints }: Fingerprints, line: number): boolean => !comments[line] && !prints[line];

function wordsIn({ version, lines }: Side, isMeant: typeof hasWords): Uint16Array {
  const { words, starts } = version;
  const found = new Uint16Array(starts[lines.end]! - starts[lines.start]!);
  let count = 0;
  for (let line = lines.start; line < lines.end; line++)
    if (isMeant(version, line)) for (let i = starts[line]!; words[i] !== LINE_END; i++) found[count++] = words[i]!;
  return found.subarray(0, count);
}

function standInOrder(words: Uint16Array, among: Uint16Array): boolean {
  let found = 0;
  for (let i = 0; i < among.length; i++) if (among[i] === words[found]) found++;
  return found === words.length;
}
