import { LINE_END, type Fingerprints } from '../basics/version';
import type { Change, Part } from './change';
import { length, type Span } from './compare';

/** 1 for each word of a version that a write of the agent put there. What a file held at first sight is no one's. */
export type OwnWords = Uint8Array;

/** An entry for each hash that a word can have, all 0 between two uses. A Set of a table's words would be too slow. */
const IS_ADDED = new Uint8Array(2 ** 16);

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

/** Whether the part loses a word of the agent's. A list that grows may move one, as in "a, b and c". */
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
