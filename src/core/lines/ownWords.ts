import { LINE_END, type Fingerprints } from '../basics/version';
import type { Change, Part } from './change';
import { length, type Span } from './compare';

/**
 * One byte for each word of a version, which is 1 if the agent put that word there. Words that the file held when
 * ThrashWatch first read it get 0, so changing them is never a second try.
 */
export type OwnWords = Uint8Array;

/**
 * A table with an entry for every hash that a word can have. It is all 0 between two uses. A Set would be too slow for
 * a large file.
 */
const IS_ADDED = new Uint8Array(2 ** 16);

/** Carries the marks over to the newer version. The words that the change puts in are marked if the agent made it. */
export function ownAfter(own: OwnWords | undefined, { newer, parts }: Change, isByAgent: boolean): OwnWords {
  const after = new Uint8Array(newer.words.length);
  let [from, to] = [0, 0];
  for (const hunk of parts.flatMap(({ words }) => words)) {
    if (own) after.set(own.subarray(from, hunk.from.start), to);
    after.fill(Number(isByAgent), hunk.to.start, hunk.to.end);
    [from, to] = [hunk.from.end, hunk.to.end];
  }
  if (own) after.set(own.subarray(from), to);
  return after;
}

/**
 * Whether this change throws away a word that the agent wrote. A word that only moves is not thrown away, as when "a
 * and b" grows to "a, b and c".
 */
export function takesOut(part: Part, { older, newer }: Change, own: OwnWords | undefined): boolean {
  if (!own || part.layoutOnly) return false;
  const added = length(part.to) > length(part.from) ? part.words.map(({ to }) => to) : [];
  mark(newer, added, 1);
  const isLost = (word: number, at: number): boolean => own[at] === 1 && word !== LINE_END && !IS_ADDED[word];
  const losesWord = part.words.some(({ from }) =>
    older.words.subarray(from.start, from.end).some((word, i) => isLost(word, from.start + i)),
  );
  mark(newer, added, 0);
  return losesWord;
}

function mark({ words }: Fingerprints, spans: readonly Span<'words'>[], isAdded: 0 | 1): void {
  for (const { start, end } of spans) for (let i = start; i < end; i++) IS_ADDED[words[i]!] = isAdded;
}
