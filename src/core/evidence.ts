import { toLineRange, type Span } from './compare';
import type { Edit } from './lineHistory';
import { extent, tries, type Spot } from './spots';
import type { Assessment, Evidence, LineRange, Verdict } from './types';
import type { Arrival } from './versionHistory';

/** One external write, as far as it bears on the verdict. */
export interface Write extends Arrival {
  /** Its place among the file's writes, counted from 1. */
  readonly number: number;
  readonly at: number;
  readonly edit?: Edit;
}

export interface Facts {
  /** The latest writes within the oscillation window, oldest first. */
  readonly writes: readonly Write[];
  readonly spots: readonly Spot[];
  readonly lineCount: number;
  readonly churnThreshold: number;
}

export const LIKELY_LOOP = 60;

/** Less than this is what any healthy work gives, such as an edit, its correction and a polish. */
const SUSPECT = 30;

/** The writes that are weighed: about the span of one piece of work. */
export const RECENT_WRITES = 12;

export const POINTS = {
  /** Per try at one spot. With no other evidence it takes seven. */
  rewritten: 9,
  /** Per recent write that stayed on edited ground, or that undid work or added none. */
  context: 3,
  /** One repeat of an edit is a fix put back after seeing its test fail, and says little. */
  firstRepeat: 5,
  repeatedEdit: 20,
  /** Per write that changes nothing: three are no accident. */
  stalled: 20,
  /** Per return to one version while others return too: the second closes a second lap. */
  cycle: 30,
  /** No piece weighs more, so that a long loop is let go as soon as a short one. */
  most: 70,
};

/** Circling and undoing are also how a job is finished, until one spot has had this many tries. */
const TRIES_BEFORE_CONTEXT = 4;

/** The new edits that cancel all evidence. Another file needs more, as a second agent may be at work there. */
const EDITS_TO_MOVE_ON = { movedOn: 4, workElsewhere: 8 };

export const NO_EVIDENCE: Assessment = conclude([]);

/** Weighs a file's recent writes. docs/detection.md explains the rules. */
export function assess(facts: Facts): Assessment {
  const { writes, churnThreshold } = facts;
  const ofFile = [...cycle(writes), ...stalled(writes)];
  const ofSpot = hottestSpot(facts);
  const evidence = [...ofFile, ...ofSpot];

  const count = writes.at(-1)?.number ?? 0;
  const restsOnNewContent = total(ofFile) < LIKELY_LOOP && countOf('repeatedEdit', ofSpot) < 2;
  if (restsOnNewContent && count < churnThreshold && total(evidence) >= LIKELY_LOOP) {
    evidence.push({ kind: 'tooEarly', count, weight: LIKELY_LOOP - 1 - total(evidence) });
  }
  const lines =
    ofSpot.find((piece) => 'lines' in piece)?.lines ?? writes.findLast(({ edit }) => edit?.landed[0])?.edit?.landed[0];
  return { ...conclude(evidence), lines };
}

/** The assessment once `edits` new edits have landed in other files. */
export function afterWorkElsewhere(assessment: Assessment, edits: number): Assessment {
  if (assessment.verdict === 'productive') return assessment;
  return { ...assessment, ...conclude(discounted(assessment.evidence, 'workElsewhere', edits)) };
}

export function countOf(kind: Evidence['kind'], evidence: readonly Evidence[]): number {
  return evidence.find((piece) => piece.kind === kind)?.count ?? 0;
}

function conclude(evidence: readonly Evidence[]): Assessment {
  const confidence = Math.min(100, Math.max(0, total(evidence)));
  const verdict = confidence < SUSPECT ? 'productive' : shapeOf(evidence);
  return { verdict, confidence, likelyLoop: confidence >= LIKELY_LOOP, evidence };
}

function shapeOf(evidence: readonly Evidence[]): Verdict {
  const rewrites = countOf('rewritten', evidence);
  const repeats = countOf('repeatedEdit', evidence);
  if (countOf('cycle', evidence) > 0 || (repeats > 0 && repeats * 4 >= rewrites)) return 'oscillating';
  return countOf('stalled', evidence) * POINTS.stalled >= rewrites * POINTS.rewritten ? 'stalled' : 'thrashing';
}

/** Returning to one version between new ones is mutation testing. It is a cycle when the others return too. */
function cycle(writes: readonly Write[]): Evidence[] {
  const [before, latest] = writes.filter(({ is }) => is !== 'same').slice(-2);
  if (!before?.returns || !latest || latest.returns < 2) return [];
  return [{ kind: 'cycle', ...weigh(latest.returns, POINTS.cycle) }];
}

function stalled(writes: readonly Write[]): Evidence[] {
  const lastProgress = writes.findLastIndex(({ edit, is }) => (edit ? edit.addsNew : is === 'new'));
  const count = writes.slice(lastProgress + 1).filter(({ edit, is }) => is === 'same' || edit?.idle).length;
  return count > 0 ? [{ kind: 'stalled', ...weigh(count, POINTS.stalled) }] : [];
}

/** The evidence at the spot that has the most. */
function hottestSpot({ writes, spots, lineCount }: Facts): readonly Evidence[] {
  const ofContext = context(writes);
  const weighed = (spot: Spot, span: Span): readonly Evidence[] =>
    atSpot(spot, toLineRange(span, lineCount), writes, ofContext);
  const totals = spots.map((spot) => total(weighed(spot, spot)));
  const hottest = spots[totals.indexOf(Math.max(1, ...totals))];
  return hottest ? weighed(hottest, extent(hottest, spots)) : [];
}

function atSpot(spot: Spot, lines: LineRange, writes: readonly Write[], ofContext: Evidence[]): readonly Evidence[] {
  const count = tries(spot).length;
  if (count < 2) return [];
  const repeats = spot.attempts.filter(({ repeated }) => repeated).length;
  const evidence: Evidence[] = [
    { kind: 'rewritten', lines, ...weigh(count, POINTS.rewritten) },
    { kind: 'repeatedEdit', lines, ...weigh(repeats, repeats > 1 ? POINTS.repeatedEdit : POINTS.firstRepeat) },
    ...(count >= TRIES_BEFORE_CONTEXT ? ofContext : []),
  ];
  const lastTouched = spot.attempts.at(-1)!.write;
  const newEdits = writes.filter(
    ({ number, edit }) => number > lastTouched && edit && (edit.addsNew || !edit.onOldGround),
  );
  return discounted(
    evidence.filter((piece) => piece.count > 0),
    'movedOn',
    newEdits.length,
  );
}

/** How the file's recent writes behaved as a whole, leaving out probes and a formatter's passes. */
function context(writes: readonly Write[]): Evidence[] {
  const isProbe = (i: number): boolean => {
    const [before, probe, after] = [writes[i - 1], writes[i], writes[i + 1]];
    return probe?.is === 'new' && before !== undefined && before.version === after?.version;
  };
  const edits = writes.flatMap(({ edit }, i) =>
    edit && !edit.layoutOnly && !isProbe(i) && !isProbe(i - 1) ? edit : [],
  );
  const of = writes.length;
  return [
    { kind: 'circling', of, ...weigh(edits.filter((edit) => edit.onOldGround).length, POINTS.context) },
    { kind: 'undoing', of, ...weigh(edits.filter((edit) => edit.bringsBack || !edit.addsNew).length, POINTS.context) },
  ];
}

function discounted(
  evidence: readonly Evidence[],
  kind: keyof typeof EDITS_TO_MOVE_ON,
  count: number,
): readonly Evidence[] {
  const weight = -Math.round(total(evidence) * Math.min(1, count / EDITS_TO_MOVE_ON[kind]));
  return weight < 0 ? [...evidence, { kind, count, weight }] : evidence;
}

function weigh(count: number, points: number): { count: number; weight: number } {
  return { count, weight: Math.min(count * points, POINTS.most) };
}

function total(evidence: readonly Evidence[]): number {
  return evidence.reduce((points, { weight }) => points + weight, 0);
}
