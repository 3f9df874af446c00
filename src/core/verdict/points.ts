import type { Evidence } from '../types';

export const LIKELY_LOOP = 60;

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
  /** Per change of layout alone that follows another at the same lines. A formatter passes only once. */
  layout: 10,
  /** Per fix that was taken back, once one of them is tried again. */
  takenBack: 20,
  /** Per copy of a file under a new name. */
  copies: 20,
  /** No piece weighs more, so that a long loop is let go as soon as a short one. */
  most: 70,
};

/** The new edits that cancel all evidence. Another file needs more, as a second agent may be at work there. */
const EDITS_TO_MOVE_ON = { movedOn: 4, workElsewhere: 8 };

export function countOf(kind: Evidence['kind'], evidence: readonly Evidence[]): number {
  return evidence.find((piece) => piece.kind === kind)?.count ?? 0;
}

export function discounted(
  evidence: readonly Evidence[],
  kind: keyof typeof EDITS_TO_MOVE_ON,
  count: number,
): readonly Evidence[] {
  const weight = -Math.round(total(evidence) * Math.min(1, count / EDITS_TO_MOVE_ON[kind]));
  return weight < 0 ? [...evidence, { kind, count, weight }] : evidence;
}

export function weigh(count: number, points: number): number {
  return Math.min(count * points, POINTS.most);
}

export function total(evidence: readonly Evidence[]): number {
  return evidence.reduce((points, { weight }) => points + weight, 0);
}
