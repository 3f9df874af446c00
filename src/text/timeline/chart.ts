import type { LineRange } from '../../core/basics/lineRange';
import type { Step } from '../../core/files/step';
import { overlap } from '../../core/lines/places';
import type { Timeline } from '../../core/surfaces/views';
import { letter, returnsTo } from '../versions';
import { clockTime, lines } from '../words';

// From the top: arcs, a row of lettered versions, the file's lines, the clock. All sizes are in pixels.
const LEFT = 64;
const MIN_WIDTH = 240;
/** The smallest still holds a letter that can be read. */
const RADIUS = { min: 10, max: 12 };
const VERSIONS_Y = 62;
const LINES = { top: 88, bottom: 238 };
const HEIGHT = LINES.bottom + 26;
const MIN_BAR_HEIGHT = 8;

/** The lines shown around the edits. Fewer would make steady work in one function look like wandering. */
const MARGIN_LINES = 10;

type ShownWriter = Step['author'] | 'tool';

export const writerOf = ({ author, byTool }: Step): ShownWriter => (byTool === 'surely' ? 'tool' : author);

const WRITERS: Record<ShownWriter, string> = {
  agent: 'Write',
  tool: 'Probably a formatter’s write',
  open: 'Opened',
  user: 'Your save',
  git: 'Written by git',
};

export interface Canvas {
  readonly width: number;
  /** What to add to a step's time to get the time of day. */
  readonly timeOfDayOffsetMs: number;
}

/** The latest steps, as many as a chart of this width has room for. */
export const stepsThatFit = (steps: readonly Step[], width: number): readonly Step[] =>
  steps.slice(-Math.floor((rightEdge(width) - LEFT) / (2 * RADIUS.min)));

/** Draws a file's writes over time, and which lines each one changed. */
export function chart(timeline: Timeline, { width, timeOfDayOffsetMs }: Canvas): string {
  const { steps } = timeline;
  const clock = (at: number): string => clockTime(at + timeOfDayOffsetMs);
  const right = rightEdge(width);
  const radius = Math.min(RADIUS.max, (right - LEFT) / steps.length / 2);
  const xs = positions(steps, radius, right);
  const shown = linesShown(steps);
  const y = (line: number): number =>
    LINES.top + ((line - shown.first) / (shown.last + 1 - shown.first)) * (LINES.bottom - LINES.top);
  const box = (range: LineRange, x: number, boxWidth: number): string => {
    const [top, bottom] = [y(Math.max(range.first, shown.first)), y(Math.min(range.last, shown.last) + 1)];
    const height = Math.max(MIN_BAR_HEIGHT, bottom - top);
    return `x="${round(x)}" y="${round((top + bottom - height) / 2)}" width="${round(boxWidth)}" height="${round(height)}"`;
  };
  const { hot, isCounted } = bandOf(timeline);
  // Earlier writes at its lines are no part of this loop, so the band begins after them.
  const first = steps.findIndex(isCounted);
  const bandLeft = first > 0 ? xs[first]! - radius : LEFT;

  const columns = steps.map((step, i) => {
    const x = xs[i]!;
    const earlier = returnsTo(steps, i);
    const name = `${WRITERS[writerOf(step)]} at ${clock(step.at)}, version ${letter(step.version)}${earlier === undefined ? '' : ', which came back'}`;
    const bars = barsOf(step, hot).map((range, n) => {
      const isHot = hot && isCounted(step) && overlap(range, hot);
      const label = `${name}: open ${lines(range)}`;
      return `<rect id="spot-${step.at}-${n}" class="spot ${writerOf(step)} ${isHot ? 'hot' : ''}" ${box(range, x - radius * 0.7, radius * 1.4)} rx="2"
role="button" tabindex="-1" aria-label="${label}" data-action="open" data-line="${range.first}"><title>${label}</title></rect>`;
    });
    return `${earlier === undefined ? '' : arc(xs[earlier]!, x, VERSIONS_Y - radius)}
<line class="guide" x1="${x}" x2="${x}" y1="${VERSIONS_Y + radius}" y2="${LINES.bottom}"/>
<g class="version ${writerOf(step)} ${earlier === undefined ? '' : 'returned'}" role="img" aria-label="${name}"><title>${name}</title>
<circle cx="${x}" cy="${VERSIONS_Y}" r="${round(radius)}"/><text x="${x}" y="${VERSIONS_Y}" font-size="${round(radius) + 1}">${letter(step.version)}</text></g>
${bars.join('')}`;
  });

  // The hot line's label has to clear the two at the ends.
  const hotY = hot && y(hot.first + 0.5);
  const hotLabel = hotY && hotY > LINES.top + 18 && hotY < LINES.bottom - 18 ? lineLabel(hot.first, hotY) : '';
  return `<svg width="${right + 1}" viewBox="0 0 ${right + 1} ${HEIGHT}" role="group" aria-label="The writes over time, and where in the file each landed">
<g aria-hidden="true">
<rect class="file" ${box(shown, LEFT, right - LEFT)}/>
${hot && first >= 0 ? `<rect class="band" ${box(hot, bandLeft, right - bandLeft)}/>` : ''}
${lineLabel(shown.first, LINES.top + 5)}${hotLabel}${lineLabel(shown.last, LINES.bottom - 5)}
<text class="axis" x="${LEFT}" y="${HEIGHT - 10}">${clock(steps[0]!.at)}</text>
<text class="axis end" x="${right}" y="${HEIGHT - 10}">${clock(steps.at(-1)!.at)}</text>
</g>
${columns.join('\n')}
</svg>`;
}

/** The lines of the band, and which writes it is about. In a loop they are the very writes that its count is of. */
function bandOf({ assessment, alarm, lines: where }: Timeline): {
  hot?: LineRange;
  isCounted: (step: Step) => boolean;
} {
  const hot = (alarm ? alarm.changes : assessment.verdict !== 'noSign') ? where : undefined;
  const isCounted = (step: Step): boolean =>
    writerOf(step) === 'agent' &&
    (alarm?.changes?.counted.includes(step.write) ?? !!step.landed?.some((range) => hot && overlap(range, hot)));
  return { hot, isCounted };
}

/** One write is one bar in the band, in however many of its lines it landed. */
function barsOf({ landed = [] }: Step, hot: LineRange | undefined): readonly LineRange[] {
  const inBand = landed.filter((range) => hot && overlap(range, hot));
  const whole = inBand.length > 1 ? { first: inBand[0]!.first, last: inBand.at(-1)!.last } : inBand[0];
  return landed.flatMap((range) => (range === inBand[0] ? whole! : inBand.includes(range) ? [] : range));
}

const rightEdge = (width: number): number => Math.max(MIN_WIDTH, width) - 1;

/** Each version gets room for its circle; the room that is left is shared out by time. */
function positions(steps: readonly Step[], radius: number, right: number): number[] {
  const start = steps[0]!.at;
  const elapsed = steps.at(-1)!.at - start;
  const spare = right - LEFT - 2 * radius * steps.length;
  return steps.map(({ at }, i) =>
    round(LEFT + radius * (2 * i + 1) + spare * (elapsed > 0 ? (at - start) / elapsed : 0)),
  );
}

function linesShown(steps: readonly Step[]): LineRange {
  const landed = steps.flatMap((step) => step.landed ?? []);
  // An alarm that has ended keeps its steps, and their lines still move as the file grows.
  const lineCount = Math.max(1, ...steps.map((step) => step.lineCount ?? 0), ...landed.map(({ last }) => last));
  if (landed.length === 0) return { first: 1, last: lineCount };
  return {
    first: Math.max(1, Math.min(...landed.map(({ first }) => first)) - MARGIN_LINES),
    last: Math.min(lineCount, Math.max(...landed.map(({ last }) => last)) + MARGIN_LINES),
  };
}

function arc(from: number, to: number, y: number): string {
  const rise = Math.min(y * 1.8, 16 + (to - from) / 2);
  return `<path class="arc" d="M ${from} ${round(y)} Q ${round((from + to) / 2)} ${round(y - rise)} ${to} ${round(y)}"/>`;
}

const lineLabel = (line: number, y: number): string =>
  `<text class="axis end" x="${LEFT - 6}" y="${round(y)}">line ${line}</text>`;

const round = (value: number): number => Math.round(value * 10) / 10;
