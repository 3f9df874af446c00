import type { LineRange } from '../basics/lineRange';
import type { Change } from '../lines/change';
import { followLines } from '../lines/follow';
import type { LineHistory } from '../lines/lineHistory';
import { MEMORY_WRITES, type Attempt, type Moment, type Spot } from '../lines/spots';
import { circling, undoing } from './context';
import { copies } from './copies';
import { cycle } from './cycle';
import { stalled, swelling } from './idle';
import { repeatedEdit } from './repeatedEdit';
import type { Facts, Finding, Verdict } from './rule';
import { tries } from './tries';
import type { Write } from './write';

// Each rule in this folder finds one kind of evidence and gives points for it. This file adds them up to a confidence
// from 0 to 100. Some rules look at the whole file. The others look at one spot, which is a place that the agent has
// edited. `hottest` picks the spot with the most evidence.
//
// For example, six guesses at one line give 54 points for the tries and 15 for staying at the same place. That is 69,
// and so a likely loop.

const OF_FILE = [cycle, stalled, swelling, copies];
const OF_SPOT = [tries, repeatedEdit, circling, undoing];

/** From this confidence on, a file is in a likely loop. */
const LIKELY_LOOP = 60;

/**
 * Healthy work can give this many points, as an edit, its correction and a polish do. Below it there is no sign of a
 * loop.
 */
const SUSPECT = 30;

/**
 * No one kind of evidence gives more points than this. Otherwise a long loop would pile up so many that new work could
 * not bring them down.
 */
const MOST_POINTS = 70;

/** Guesses make no likely loop before a file's sixth write, because five writes are often just one piece of work. */
export const MIN_WRITES = 6;

/** Each new edit elsewhere in the file takes a quarter off the points of a spot, so four of them cancel it. */
const EDITS_TO_CANCEL = 4;

/** A factor that lifts one spot's points above those of any other, as no spot keeps more attempts than this. */
const ALWAYS_WINS = MEMORY_WRITES;

type AnyRule = (typeof OF_FILE | typeof OF_SPOT)[number];

/** One line of the sum. `movedOn` and `tooEarly` take points off. */
export interface Evidence extends Pick<Finding, 'count' | 'isLowerBound' | 'of' | 'shape'> {
  readonly kind: AnyRule['kind'] | 'movedOn' | 'tooEarly';
  readonly weight: number;
}

export interface Assessment {
  readonly verdict: Verdict;
  /** The sum of the evidence's weights, clamped to 0–100. */
  readonly confidence: number;
  readonly likelyLoop: boolean;
  readonly evidence: readonly Evidence[];
  /** Where in the file the evidence points, if anywhere. */
  readonly lines?: LineRange;
}

export interface Judgement {
  readonly assessment: Assessment;
  /** The writes that the evidence rests on, oldest first. */
  readonly attempts: readonly Moment[];
  /** The totals of the spot that was judged. They include tries that are too old to give points. */
  readonly total?: Attempt['total'];
}

export const NO_EVIDENCE: Assessment = conclude([]);

export function judge(ofWrites: Omit<Facts, 'atSpot'>, lines: LineHistory): Judgement {
  const { writes } = ofWrites;
  const spot = hottest(lines.spots, writes);
  const facts = { ...ofWrites, atSpot: spot?.attempts ?? [] };
  const attempts = new Map<number, Moment>();
  const weigh = (rules: readonly AnyRule[]): Evidence[] =>
    rules.flatMap((rule) => {
      const { times = 0, attempts: behind = [], ...found } = rule.find(facts) ?? { count: 0 };
      if (times === 0) return [];
      for (const each of behind) attempts.set(each.write, each);
      return { kind: rule.kind, ...found, weight: Math.min(times * rule.points, MOST_POINTS) };
    });
  const ofFile = weigh(OF_FILE);
  const ofSpot = spot ? discounted(weigh(OF_SPOT), newEditsSince(spot, writes)) : [];
  const evidence = [...ofFile, ...ofSpot];

  const count = writes.at(-1)!.write;
  // Until the file's sixth write, the sum is held just below a likely loop. That is not needed if the evidence about
  // the whole file is enough by itself, or if an edit has been repeated twice.
  const restsOnNewContent = sum(ofFile) < LIKELY_LOOP && (pieceOf('repeatedEdit', evidence)?.count ?? 0) < 2;
  if (restsOnNewContent && count < MIN_WRITES && sum(evidence) >= LIKELY_LOOP)
    evidence.push({ kind: 'tooEarly', count, weight: LIKELY_LOOP - 1 - sum(evidence) });
  return {
    assessment: { ...conclude(evidence), lines: spot && lines.around(spot) },
    attempts: [...attempts.values()].sort((a, b) => a.write - b.write),
    total: spot?.attempts.at(-1)!.total,
  };
}

export function followAssessment(assessment: Assessment, change: Change): Assessment {
  return assessment.lines ? { ...assessment, lines: followLines(assessment.lines, change) } : assessment;
}

export const pieceOf = (kind: Evidence['kind'], evidence: readonly Evidence[]): Evidence | undefined =>
  evidence.find((piece) => piece.kind === kind);

/**
 * The spot with the most points for tries and repeats, less what the agent has done elsewhere since. A spot needs at
 * least two tries.
 */
function hottest(spots: readonly Spot[], writes: readonly Write[]): Spot | undefined {
  const heats = spots.map((spot) => {
    // This runs for every spot at every write, so it counts in one pass.
    let [tried, repeats] = [0, 0];
    for (const { isTry, repeated } of spot.attempts) {
      if (isTry) tried++;
      if (repeated) repeats++;
    }
    const points = tried < 2 ? 0 : tried * tries.points + (repeats < 2 ? 0 : repeats * repeatedEdit.points);
    // A spot that was just tried and is a likely loop by itself always wins. Otherwise a long earlier loop would hide
    // it.
    if (points >= LIKELY_LOOP && spot.attempts.at(-1)!.write === writes.at(-1)!.write) return points * ALWAYS_WINS;
    return points && points * (1 - newEditsSince(spot, writes) / EDITS_TO_CANCEL);
  });
  const most = Math.max(...heats);
  return most >= 1 ? spots[heats.indexOf(most)] : undefined;
}

function newEditsSince({ attempts }: Spot, writes: readonly Write[]): number {
  const latest = attempts.at(-1)!.write;
  const isNewEdit = ({ edit }: Write): boolean => !!edit && !edit.isProbe && (edit.addsNew || !edit.onOldGround);
  return writes.filter((each) => each.write > latest && isNewEdit(each)).length;
}

function discounted(evidence: readonly Evidence[], count: number): readonly Evidence[] {
  const weight = -Math.round(sum(evidence) * Math.min(1, count / EDITS_TO_CANCEL));
  return weight < 0 ? [...evidence, { kind: 'movedOn', count, weight }] : evidence;
}

/**
 * Turns evidence into a verdict. Going back and forth is the surest sign, so it names the loop if it is there.
 * Otherwise the evidence with the most points does.
 */
function conclude(evidence: readonly Evidence[]): Assessment {
  const confidence = Math.min(100, Math.max(0, sum(evidence)));
  const likelyLoop = confidence >= LIKELY_LOOP;
  const shapes = evidence.toSorted((a, b) => b.weight - a.weight).flatMap(({ shape }) => shape ?? []);
  const shape = shapes.includes('oscillating') ? 'oscillating' : (shapes[0] ?? (likelyLoop ? 'thrashing' : 'noSign'));
  return { verdict: confidence < SUSPECT ? 'noSign' : shape, confidence, likelyLoop, evidence };
}

function sum(evidence: readonly Evidence[]): number {
  return evidence.reduce((points, { weight }) => points + weight, 0);
}
