import type { Assessment, Evidence, LineRange } from '../core/types';
import { atLeast, capitalised, count, lines, times } from './words';

// The scorer's own terms. They are for the timeline, the tooltip and the log, and for nowhere else.

export const NO_REASONS = 'nothing in the latest writes points to a loop';

export const standing = ({ likelyLoop }: Assessment): string => (likelyLoop ? 'likely loop' : 'not yet a likely loop');

export const verdict = (assessment: Assessment): string =>
  `${capitalised(assessment.verdict)}, confidence ${assessment.confidence}, ${standing(assessment)}`;

export const reasons = ({ evidence, lines: where }: Assessment): string[] =>
  evidence.length > 0 ? evidence.map((piece) => reason(piece, where)) : [NO_REASONS];

function reason(evidence: Evidence, where: LineRange | undefined): string {
  const n = evidence.count;
  const place = where ? lines(where) : 'the same lines';
  switch (evidence.kind) {
    case 'rewritten':
      return `${place} rewritten ${times(n)}`;
    case 'repeatedEdit':
      return `an earlier edit to ${place} repeated ${times(n)}`;
    case 'cycle':
      return `the same version came back ${times(n)}`;
    case 'stalled':
      return `${count(n, 'write')} added nothing new`;
    case 'swelling':
      return `${count(n, 'write')} repeated what the file already held`;
    case 'layout':
      return `${atLeast(evidence)}${n} writes in a row changed layout alone`;
    case 'takenBack':
      return `${atLeast(evidence)}${n} edits were taken back, and one was then made again`;
    case 'copies':
      return `${n} new files are nearly the same`;
    case 'circling':
      return `${atLeast(evidence)}${n} of the last ${evidence.of} writes landed at or beside earlier edits`;
    case 'undoing':
      return `${atLeast(evidence)}${n} of the last ${evidence.of} writes put lines back or added no new one`;
    case 'movedOn':
      return `${count(n, 'new edit')} elsewhere in the file since`;
    case 'workElsewhere':
      return `${count(n, 'new edit')} in other files since`;
    case 'tooEarly':
      return `only ${count(n, 'write')} so far`;
  }
}
