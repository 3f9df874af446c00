import type { Assessment } from '../core/evidence/judge';
import { EVIDENCE } from './evidence';
import { capitalised, lines } from './words';

// The scorer's own terms. They are for the timeline and the log, and for nowhere else.

export const NO_REASONS = 'nothing in the latest writes points to a loop';

export const standing = ({ likelyLoop }: Assessment): string => (likelyLoop ? 'likely loop' : 'not yet a likely loop');

export const verdict = (assessment: Assessment): string =>
  `${capitalised(assessment.verdict)}, confidence ${assessment.confidence}, ${standing(assessment)}`;

export const reasons = ({ evidence, lines: where }: Assessment): string[] =>
  evidence.length > 0
    ? evidence.map((piece) => EVIDENCE[piece.kind].reason(piece, where ? lines(where) : 'the same lines'))
    : [NO_REASONS];
