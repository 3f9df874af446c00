import type { Assessment, Evidence, Verdict } from '../types';
import type { Facts, Judgement } from './facts';
import { copied, cycle, layoutGuesses, stalled, undoneAsWhole, undoneInTurn } from './ofFile';
import { hottestSpot } from './ofSpot';
import { countOf, discounted, LIKELY_LOOP, POINTS, total } from './points';

/** Less than this is what any healthy work gives, such as an edit, its correction and a polish. */
const SUSPECT = 30;

/** Write, fix, polish and lint are four tries at one spot. With no other sign of a loop, that is ordinary work. */
const ORDINARY_TRIES = 4;

/** New content is judged only from a file's sixth write, as five are often one piece of work. */
const MIN_WRITES = 6;

export const NO_EVIDENCE: Assessment = conclude([]);

/** Weighs a file's recent writes. docs/detection.md explains the rules. */
export function judge(facts: Facts): Judgement {
  const { writes, lastLanded, copies } = facts;
  const ofFile = [cycle(writes), stalled(writes), undoneInTurn(facts), copied(copies)];
  const ofSpot = hottestSpot(facts);
  const findings = [...ofFile, ofSpot, layoutGuesses(writes)];
  const evidence = findings.flatMap((finding) => finding.evidence);

  const count = writes.at(-1)?.number ?? 0;
  const restsOnNewContent =
    total(ofFile.flatMap((finding) => finding.evidence)) < LIKELY_LOOP && countOf('repeatedEdit', evidence) < 2;
  if (restsOnNewContent && count < MIN_WRITES && total(evidence) >= LIKELY_LOOP) {
    evidence.push({ kind: 'tooEarly', count, weight: LIKELY_LOOP - 1 - total(evidence) });
  }
  const attempts = new Map(findings.flatMap((finding) => finding.attempts).map((each) => [each.write, each]));
  return {
    assessment: { ...conclude(evidence), lines: ofSpot.lines ?? lastLanded },
    attempts: [...attempts.values()].sort((a, b) => a.write - b.write),
    forgotten: ofSpot.forgotten,
    undone: ofSpot.undone ?? undoneAsWhole(writes),
    copies,
  };
}

/** The assessment once `edits` new edits have landed in other files. */
export function afterWorkElsewhere(assessment: Assessment, edits: number): Assessment {
  if (assessment.verdict === 'productive') return assessment;
  return { ...assessment, ...conclude(discounted(assessment.evidence, 'workElsewhere', edits)) };
}

function conclude(evidence: readonly Evidence[]): Assessment {
  const confidence = Math.min(100, Math.max(0, total(evidence)));
  const likelyLoop = confidence >= LIKELY_LOOP;
  const isSuspect = likelyLoop || (confidence >= SUSPECT && !evidence.every(isPartOfFinishing));
  return { verdict: isSuspect ? shapeOf(evidence) : 'productive', confidence, likelyLoop, evidence };
}

const isPartOfFinishing = ({ kind, count, weight }: Evidence): boolean =>
  weight <= 0 || kind === 'circling' || kind === 'undoing' || (kind === 'rewritten' && count <= ORDINARY_TRIES);

function shapeOf(evidence: readonly Evidence[]): Verdict {
  const rewrites = countOf('rewritten', evidence);
  const repeats = countOf('repeatedEdit', evidence);
  if (countOf('cycle', evidence) + countOf('takenBack', evidence) > 0 || (repeats > 0 && repeats * 4 >= rewrites))
    return 'oscillating';
  const idle = countOf('stalled', evidence) + countOf('swelling', evidence);
  return idle > 0 && idle * POINTS.stalled >= rewrites * POINTS.rewritten ? 'stalled' : 'thrashing';
}
