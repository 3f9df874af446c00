import type { Assessment } from '../core/evidence/judge';
import { EVIDENCE } from './evidence';
import { weakOutlook } from './story';
import { lines } from './words';

// How a file was judged, with the confidence and the points behind it. Only the timeline and the log go into that.

const KINDS = {
  noSign: '',
  thrashing: ' The agent keeps making new guesses (thrashing).',
  oscillating: ' The file keeps going back and forth (oscillating).',
  stalled: ' The writes add nothing new (stalled).',
};

/** Whatever the status bar calls looping `mayBeLoop`, however few points its evidence has. */
export function verdict({ verdict, confidence, likelyLoop }: Assessment, mayBeLoop: boolean): string {
  const standing = likelyLoop ? 'This is a likely loop.' : weakOutlook(mayBeLoop || verdict !== 'noSign');
  return `${standing}${KINDS[verdict]} The confidence in a loop is ${confidence} of 100.`;
}

export const reasons = ({ evidence, lines: where }: Assessment): string[] =>
  evidence.map((piece) => EVIDENCE[piece.kind].reason(piece, where ? lines(where) : 'the same lines'));
