import type { Alarm } from '../core/alarms/alarm';
import type { LineRange } from '../core/basics/lineRange';
import type { Evidence } from '../core/evidence/judge';
import { ADVICE, type Advice } from './forAgent/advice';
import { atLeast, count, duration, howOften, times } from './words';

interface Words {
  /** For the timeline's sum and the log. `place` names the lines. */
  reason(piece: Evidence, place: string): string;
  /** What to tell the agent, if this is what its loop is mostly made of. */
  readonly advice?: Advice;
  /** The loop in a few words, if this says more than how often its lines were changed. */
  fact?(alarm: Alarm): Fact | undefined;
}

/** It reads `subject verb done` in a sentence, and `subject done` in a headline, where "the file" is left out. */
export interface Fact {
  readonly subject?: string;
  readonly verb?: 'was' | 'were';
  readonly done: string;
  /** The lines that it is about. */
  readonly where?: LineRange;
}

const ofLast = (piece: Evidence): string => `${atLeast(piece)}${piece.count} of the last ${piece.of} writes`;

/** The words for each kind of evidence. */
export const EVIDENCE: Readonly<Record<Evidence['kind'], Words>> = {
  cycle: { reason: (piece) => `the same version came back ${times(piece.count)}` },
  stalled: { reason: (piece) => `${count(piece.count, 'write')} added nothing new`, advice: ADVICE.identical },
  swelling: {
    reason: (piece) => `${count(piece.count, 'write')} repeated what the file already held`,
    advice: ADVICE.swelling,
    fact: ({ idleWrites, writes }) =>
      writes && 2 * idleWrites.count >= writes.count
        ? { verb: 'was', done: `written ${howOften(writes)}, filling up with copies of its own lines` }
        : undefined,
  },
  copies: {
    reason: (piece) => `${piece.count} new files are nearly the same`,
    advice: ADVICE.copies,
    fact: ({ copies, firstAt, lastAt }) =>
      copies && {
        subject: `${copies.count} near-identical files`,
        verb: 'were',
        done: `written in ${duration(lastAt - firstAt)}`,
      },
  },
  tries: { reason: (piece, place) => `${piece.count} tries at ${place}` },
  repeatedEdit: { reason: (piece, place) => `an earlier edit to ${place} was made again ${times(piece.count)}` },
  circling: { reason: (piece) => `${ofLast(piece)} stayed close to lines that were already edited` },
  undoing: { reason: (piece) => `${ofLast(piece)} brought back removed lines, or had no new line in them` },
  movedOn: { reason: (piece) => `the agent has since made ${count(piece.count, 'new edit')} elsewhere in the file` },
  tooEarly: { reason: (piece) => `the file has had only ${count(piece.count, 'write')}, which is too few to be sure` },
};

export function adviceFor({ undone, copies, writes, reverts, worst: { verdict, evidence } }: Alarm): Advice {
  if (undone) return ADVICE.fight;
  if (copies) return ADVICE.copies;
  if (!writes) return ADVICE.writes;
  if (verdict === 'oscillating' || (verdict === 'noSign' && reverts.count > 0)) return ADVICE.flip;
  const fitting = evidence.flatMap(({ kind, shape }) => (shape === verdict && EVIDENCE[kind].advice) || []);
  return fitting[0] ?? ADVICE.guesses;
}
