import type { Assessment } from '../core/evidence/judge';
import { EVIDENCE } from './evidence';
import { outlook } from './story';
import { capitalised, lines } from './words';

// The scorer's own terms. They are for the timeline and the log, and for nowhere else.

/** Whatever is called looping may be a loop, however little the evidence weighs. */
export function verdict({ verdict, confidence, likelyLoop }: Assessment, mayBeLoop: boolean): string {
  const standing = likelyLoop ? 'a likely loop' : 'may be a loop';
  const words = verdict === 'noSign' ? outlook(mayBeLoop) : `${verdict}, ${standing}`;
  return `${capitalised(words)} (confidence in a loop: ${confidence} of 100)`;
}

export const reasons = ({ evidence, lines: where }: Assessment): string[] =>
  evidence.map((piece) => EVIDENCE[piece.kind].reason(piece, where ? lines(where) : 'the same lines'));
