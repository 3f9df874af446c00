import type { Assessment } from '../evidence/judge';
import type { LineRange } from '../files/fileRef';
import type { Step } from '../files/step';
import type { Change } from './change';
import { length, type Span } from './compare';
import { toLineRange, toSpan } from './places';

// Whatever is kept about lines is moved along with each change, whoever made it. A line that is replaced hands its
// past on to the lines that replace it. A line that is removed leaves a gap, which hands it on to whatever fills it.

/** A step keeps this many of the places that its write changed. */
const MAX_PLACES = 16;

const NOTHING_ABOVE = { from: { start: 0, end: 0 }, to: { start: 0, end: 0 } };

export const followLines = (lines: LineRange, change: Change): LineRange =>
  toLineRange(followSpan(toSpan(lines), change), change.newer);

export function followAssessment(assessment: Assessment, change: Change): Assessment {
  return assessment.lines ? { ...assessment, lines: followLines(assessment.lines, change) } : assessment;
}

/** The places that a change leaves in the newer version. */
export const landings = ({ hunks, newer }: Change): Pick<Step, 'landed' | 'landedElsewhere'> =>
  capped(hunks.map(({ to }) => toLineRange(to, newer)));

export function followSteps(steps: readonly Step[], change: Change): readonly Step[] {
  if (change.hunks.every(({ from, to }) => from.start === to.start && from.end === to.end)) return steps;
  const insertions = change.parts.flatMap(({ lines: { from } }) => (length(from) === 0 ? from.start : []));
  // An earlier write did not change the lines that are now put between its own, so its place is cut in two there.
  const follow = (lines: LineRange): LineRange[] => {
    const { start, end } = toSpan(lines);
    const cuts = [start, ...insertions.filter((at) => start < at && at < end), end];
    return cuts.slice(1).map((to, i) => toLineRange(followSpan({ start: cuts[i]!, end: to }, change), change.newer));
  };
  return steps.map((step) => (step.landed ? { ...step, ...capped(step.landed.flatMap(follow)) } : step));
}

/** Whether the change replaced or removed any of these lines, or put something between them. */
export function touches({ hunks }: Change, { first, last }: LineRange): boolean {
  return hunks.some(({ from }) => from.start < last && from.end >= first);
}

const capped = (landed: LineRange[]): Pick<Step, 'landed' | 'landedElsewhere'> =>
  landed.length > MAX_PLACES ? { landed: landed.slice(0, MAX_PLACES), landedElsewhere: true } : { landed };

function followSpan({ start, end }: Span<'lines'>, change: Change): Span<'lines'> {
  if (start < end) return { start: followLine(start, change).start, end: followLine(end - 1, change).end };
  const filling = change.parts.find(({ lines: { from } }) => from.start === start && from.end === start);
  const gap = start === 0 ? 0 : followLine(start - 1, change).end;
  return filling?.lines.to ?? { start: gap, end: gap };
}

/** What has become of the line with this index. Replaced lines are paired in order, and the last takes the rest. */
function followLine(line: number, { parts }: Change): Span<'lines'> {
  const { from, to } = parts.findLast(({ lines }) => lines.from.start <= line)?.lines ?? NOTHING_ABOVE;
  if (line >= from.end) return { start: line + to.end - from.end, end: line + to.end - from.end + 1 };
  const start = Math.min(line + to.start - from.start, Math.max(to.start, to.end - 1));
  return { start, end: line === from.end - 1 ? to.end : Math.min(start + 1, to.end) };
}
