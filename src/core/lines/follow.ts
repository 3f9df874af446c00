import type { LineRange } from '../basics/lineRange';
import type { Change } from './change';
import { length, type Span } from './compare';
import { toLineRange, toSpan } from './places';

// Line numbers shift whenever a file changes, so every number that is kept is moved along with each change. If two
// lines are added at the top, a loop at line 40 is at line 42 from then on.
//
// A line that is replaced becomes the lines that replace it. A line that is removed becomes a gap, and a gap becomes
// whatever is later put there.

const NOTHING_ABOVE = { from: { start: 0, end: 0 }, to: { start: 0, end: 0 } };

export const followLines = (lines: LineRange, change: Change): LineRange =>
  toLineRange(followSpan(toSpan(lines), change), change.newer);

/** Like `followLines`, but leaves out any lines that the change has put between the old ones. */
export function followInPieces(lines: LineRange, change: Change): LineRange[] {
  if (lines.first === lines.last) return [followLines(lines, change)];
  const { start, end } = toSpan(lines);
  const insertions = change.parts.filter(
    ({ lines: { from } }) => length(from) === 0 && start < from.start && from.start < end,
  );
  const cuts = [start, ...insertions.map(({ lines }) => lines.from.start), end];
  return cuts.slice(1).map((to, i) => toLineRange(followSpan({ start: cuts[i]!, end: to }, change), change.newer));
}

/** Whether the change replaced or removed any of these lines, or put something between them. */
export function touches({ hunks }: Change, { first, last }: LineRange): boolean {
  return hunks.some(({ from }) => from.start < last && from.end >= first);
}

function followSpan({ start, end }: Span<'lines'>, change: Change): Span<'lines'> {
  if (start < end) return { start: followLine(start, change).start, end: followLine(end - 1, change).end };
  const filling = change.parts.find(({ lines: { from } }) => from.start === start && from.end === start);
  const gap = start === 0 ? 0 : followLine(start - 1, change).end;
  return filling?.lines.to ?? { start: gap, end: gap };
}

/**
 * What has become of the line with this index. Where several lines are replaced, old and new are paired in order, and
 * the last old line gets any new ones that are left over.
 */
function followLine(line: number, { parts }: Change): Span<'lines'> {
  const { from, to } = parts.findLast(({ lines }) => lines.from.start <= line)?.lines ?? NOTHING_ABOVE;
  if (line >= from.end) return { start: line + to.end - from.end, end: line + to.end - from.end + 1 };
  const start = Math.min(line + to.start - from.start, Math.max(to.start, to.end - 1));
  return { start, end: line === from.end - 1 ? to.end : Math.min(start + 1, to.end) };
}
