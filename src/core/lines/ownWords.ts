import { LINE_END, type Fingerprints } from '../version';
import type { Change, Part } from './change';
import { length } from './compare';

/** 1 for each word of a version that a write of the agent put there. What a file held at first sight is no one's. */
export type OwnWords = Uint8Array;

/** One entry for each hash that a word can have. It is used again and again, as a Set would cost ten times as much. */
const ADDED = new Uint8Array(2 ** 16);

export function ownAfter(own: OwnWords | undefined, { newer, parts }: Change, isAgents: boolean): OwnWords {
  const after = new Uint8Array(newer.words.length);
  let [from, to] = [0, 0];
  for (const hunk of parts.flatMap(({ words }) => words)) {
    if (own) after.set(own.subarray(from, hunk.from.start), to);
    after.fill(Number(isAgents), hunk.to.start, hunk.to.end);
    [from, to] = [hunk.from.end, hunk.to.end];
  }
  if (own) after.set(own.subarray(from), to);
  return after;
}

/** Whether the part loses a word of the agent's. A list that grows may move one, as in "a, b and c". */
export function takesOut(part: Part, { older, newer }: Change, own: OwnWords | undefined): boolean {
  if (!own || part.layoutOnly) return false;
  const moved = length(part.to) > length(part.from) ? addedBy(part, newer) : undefined;
  return part.words.some(({ from }) =>
    older.words
      .subarray(from.start, from.end)
      .some((word, i) => own[from.start + i] && word !== LINE_END && !moved?.[word]),
  );
}

/** 1 at the hash of each word that the part puts in. */
function addedBy({ words }: Part, newer: Fingerprints): Uint8Array {
  ADDED.fill(0);
  for (const { to } of words) for (let i = to.start; i < to.end; i++) ADDED[newer.words[i]!] = 1;
  return ADDED;
}
