import { toLineRange } from './lines/compare';
import type { Edit } from './lines/lineHistory';
import { extent, tries, type Spot } from './lines/spots';
import type { Assessment, Evidence, LineRange, Verdict } from './types';
import type { Arrival } from './files/versionHistory';

/** One external write, as far as it bears on the verdict. */
export interface Write extends Arrival {
  /** Its place among the file's writes, counted from 1. */
  readonly number: number;
  readonly at: number;
  readonly edit?: Edit;
  /** It had nothing new in it, or it added a line. A write can also be neither. */
  readonly isIdle: boolean;
  readonly isProgress: boolean;
  /** The idle writes since the last progress, this one included. */
  readonly idleRun: number;
}

export interface Facts {
  /** The latest writes within the oscillation window, oldest first. */
  readonly writes: readonly Write[];
  readonly spots: readonly Spot[];
  readonly lineCount: number;
  readonly churnThreshold: number;
  /** Where to point if no spot has evidence. */
  readonly lastLanded?: LineRange;
}

export interface Judgement {
  readonly assessment: Assessment;
  /** The writes that the evidence rests on, oldest first. */
  readonly attempts: readonly { readonly write: number; readonly at: number }[];
  /** Earlier tries at the same lines, which are too old to weigh. */
  readonly forgotten?: { readonly count: number; readonly since: number };
}

/** Evidence of one sort, with the writes behind it. */
interface Finding extends Omit<Judgement, 'assessment'> {
  readonly evidence: readonly Evidence[];
  readonly lines?: LineRange;
}

const NOTHING_FOUND: Finding = { evidence: [], attempts: [] };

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
export function judge(facts: Facts): Judgement {
  const { writes, churnThreshold, lastLanded } = facts;
  const ofFile = [cycle(writes), stalled(writes)];
  const ofSpot = hottestSpot(facts);
  const findings = [...ofFile, ofSpot];
  const evidence = findings.flatMap((finding) => finding.evidence);

  const count = writes.at(-1)?.number ?? 0;
  const restsOnNewContent =
    total(ofFile.flatMap((finding) => finding.evidence)) < LIKELY_LOOP && countOf('repeatedEdit', evidence) < 2;
  if (restsOnNewContent && count < churnThreshold && total(evidence) >= LIKELY_LOOP) {
    evidence.push({ kind: 'tooEarly', count, weight: LIKELY_LOOP - 1 - total(evidence) });
  }
  const attempts = new Map(findings.flatMap((finding) => finding.attempts).map((each) => [each.write, each]));
  return {
    assessment: { ...conclude(evidence), lines: ofSpot.lines ?? lastLanded },
    attempts: [...attempts.values()].sort((a, b) => a.write - b.write),
    forgotten: ofSpot.forgotten,
  };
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
function cycle(writes: readonly Write[]): Finding {
  const [before, latest] = writes.filter(({ is }) => is !== 'same').slice(-2);
  if (!before?.returns || !latest || latest.returns < 2) return NOTHING_FOUND;
  const returning = new Set(writes.filter(({ returns }) => returns > 0).map(({ version }) => version));
  return {
    evidence: [{ kind: 'cycle', count: latest.returns, weight: weigh(latest.returns, POINTS.cycle) }],
    attempts: writes.filter(({ version }) => returning.has(version)).map(asAttempt),
  };
}

function stalled(writes: readonly Write[]): Finding {
  const lastProgress = writes.findLastIndex(({ isProgress }) => isProgress);
  const idle = writes.slice(lastProgress + 1).filter(({ isIdle }) => isIdle);
  if (idle.length === 0) return NOTHING_FOUND;
  const repeated = writes[writes.indexOf(idle[0]!) - 1];
  return {
    evidence: [{ kind: 'stalled', count: idle.at(-1)!.idleRun, weight: weigh(idle.length, POINTS.stalled) }],
    // One is what a formatter does after any edit.
    attempts: idle.length > 1 ? [...(repeated ? [repeated] : []), ...idle].map(asAttempt) : [],
  };
}

/** The evidence at the spot that has the most. */
function hottestSpot({ writes, spots, lineCount }: Facts): Finding {
  const ofContext = context(writes);
  const totals = spots.map((spot) => total(atSpot(spot, writes, ofContext)));
  const hottest = spots[totals.indexOf(Math.max(1, ...totals))];
  if (!hottest) return NOTHING_FOUND;
  const attempts = tries(hottest);
  const sofar = hottest.attempts.at(-1)!.total;
  return {
    evidence: atSpot(hottest, writes, ofContext),
    lines: toLineRange(extent(hottest, spots), lineCount),
    attempts,
    forgotten: { count: sofar.tries - attempts.length, since: sofar.since },
  };
}

function atSpot(spot: Spot, writes: readonly Write[], ofContext: Evidence[]): readonly Evidence[] {
  const recentTries = tries(spot).length;
  if (recentTries < 2) return [];
  const repeats = spot.attempts.filter(({ repeated }) => repeated).length;
  const latest = spot.attempts.at(-1)!;
  const perRepeat = repeats > 1 ? POINTS.repeatedEdit : POINTS.firstRepeat;
  const evidence: Evidence[] = [
    { kind: 'rewritten', count: latest.total.tries, weight: weigh(recentTries, POINTS.rewritten) },
    { kind: 'repeatedEdit', count: latest.total.repeats, weight: weigh(repeats, perRepeat) },
    ...(recentTries >= TRIES_BEFORE_CONTEXT ? ofContext : []),
  ];
  const newEdits = writes.filter(
    ({ number, edit }) => number > latest.write && edit && (edit.addsNew || !edit.onOldGround),
  );
  return discounted(
    evidence.filter(({ weight }) => weight > 0),
    'movedOn',
    newEdits.length,
  );
}

/** How the file's recent writes behaved as a whole. Probes and a formatter's passes are counted, but weigh nothing. */
function context(writes: readonly Write[]): Evidence[] {
  const isProbe = (i: number): boolean => {
    const [before, probe, after] = [writes[i - 1], writes[i], writes[i + 1]];
    return probe?.is === 'new' && before !== undefined && before.version === after?.version;
  };
  const weighed = writes.filter(({ edit }, i) => !edit?.layoutOnly && !isProbe(i) && !isProbe(i - 1));
  const isLowerBound = writes.some(({ edit, number }) => !edit && number > 1);
  const piece = (kind: 'circling' | 'undoing', holds: (edit: Edit) => boolean): Evidence => {
    const among = (some: readonly Write[]): number => some.filter(({ edit }) => edit && holds(edit)).length;
    return {
      kind,
      count: among(writes),
      isLowerBound,
      of: writes.length,
      weight: weigh(among(weighed), POINTS.context),
    };
  };
  return [piece('circling', (edit) => edit.onOldGround), piece('undoing', (edit) => edit.bringsBack || !edit.addsNew)];
}

function discounted(
  evidence: readonly Evidence[],
  kind: keyof typeof EDITS_TO_MOVE_ON,
  count: number,
): readonly Evidence[] {
  const weight = -Math.round(total(evidence) * Math.min(1, count / EDITS_TO_MOVE_ON[kind]));
  return weight < 0 ? [...evidence, { kind, count, weight }] : evidence;
}

const asAttempt = ({ number, at }: Write): { write: number; at: number } => ({ write: number, at });

function weigh(count: number, points: number): number {
  return Math.min(count * points, POINTS.most);
}

function total(evidence: readonly Evidence[]): number {
  return evidence.reduce((points, { weight }) => points + weight, 0);
}
