import type { Assessment } from '../evidence/judge';
import type { LineRange } from '../files/fileRef';
import type { Step } from '../files/step';
import type { Change } from './change';

// Whatever is kept about lines is moved along with each change, whoever made it.

export function followLines({ first, last }: LineRange, change: Change): LineRange {
  return { first: followLine(first, change), last: followLine(last, change) };
}

export function followAssessment(assessment: Assessment, change: Change): Assessment {
  return assessment.lines ? { ...assessment, lines: followLines(assessment.lines, change) } : assessment;
}

export function followSteps(steps: readonly Step[], change: Change): readonly Step[] {
  if (movesNothing(change)) return steps;
  return steps.map((step) => ({ ...step, landed: step.landed?.map((lines) => followLines(lines, change)) }));
}

/** Whether the change replaced or removed any of these lines, or put something between them. */
export function touches({ hunks }: Change, { first, last }: LineRange): boolean {
  return hunks.some(({ from }) => from.start < last && from.end >= first);
}

/** A line that was replaced stays within the lines that replaced it. */
function followLine(line: number, { parts, newer }: Change): number {
  const hunk = parts.findLast(({ lines }) => lines.from.start < line)?.lines;
  if (!hunk) return Math.min(line, Math.max(1, newer.text.length));
  const { from, to } = hunk;
  const moved =
    line > from.end ? line + to.end - from.end : Math.min(line + to.start - from.start, Math.max(to.end, to.start + 1));
  return Math.max(1, Math.min(moved, newer.text.length));
}

const movesNothing = ({ hunks }: Change): boolean =>
  hunks.every(({ from, to }) => from.start === to.start && from.end === to.end);
