import { isToolsPace } from '../lines/pace';
import { takenBack } from '../lines/trials';
import type { Copies, Evidence, Undone } from '../types';
import { newEditsAfter, NOTHING_FOUND, RECENT_WRITES, type Facts, type Finding, type Write } from './facts';
import { discounted, POINTS, weigh } from './points';

// The evidence that no single spot shows.

/** With fewer, it is a fix and a debug print that were both taken out to see the test fail. */
const MIN_TAKEN_BACK = 3;

/** Returning to one version between new ones is mutation testing. It is a cycle when the others return too. */
export function cycle(writes: readonly Write[]): Finding {
  const [before, latest] = writes.filter(({ is }) => is !== 'same').slice(-2);
  if (!before?.returns || !latest || latest.returns < 2) return NOTHING_FOUND;
  const returning = new Set(writes.filter(({ returns }) => returns > 0).map(({ version }) => version));
  return {
    evidence: [{ kind: 'cycle', count: latest.returns, weight: weigh(latest.returns, POINTS.cycle) }],
    attempts: writes.filter(({ version }) => returning.has(version)).map(asAttempt),
  };
}

export function stalled(writes: readonly Write[]): Finding {
  const lastProgress = writes.findLastIndex(({ isProgress }) => isProgress);
  const idle = writes.slice(lastProgress + 1).filter(({ isIdle }) => isIdle);
  if (idle.length === 0) return NOTHING_FOUND;
  const repeated = writes[writes.indexOf(idle[0]!) - 1];
  const kind = idle.at(-1)!.edit?.swells ? 'swelling' : 'stalled';
  return {
    evidence: [{ kind, count: idle.at(-1)!.idleRun, weight: weigh(idle.length, POINTS.stalled) }],
    // One is what a formatter does after any edit.
    attempts: idle.length > 1 ? [...(repeated ? [repeated] : []), ...idle].map(asAttempt) : [],
  };
}

export function layoutGuesses(writes: readonly Write[]): Finding {
  const run = writes.slice(writes.findLastIndex(({ edit }) => !edit?.layoutOnly && !edit?.idle) + 1);
  const guesses = run.slice(1).filter(({ edit }) => edit?.layoutOnly && edit.retouches);
  if (guesses.length === 0) return NOTHING_FOUND;
  const count = run.filter(({ edit }) => edit?.layoutOnly).length;
  return {
    evidence: [
      {
        kind: 'layout',
        count,
        isLowerBound: run.length === RECENT_WRITES,
        weight: weigh(guesses.length, POINTS.layout),
      },
    ],
    attempts: run.map(asAttempt),
  };
}

/** One fix after another is taken back, as mutants are too. It is a loop when one of them is tried again. */
export function undoneInTurn({ trials, writes }: Facts): Finding {
  const fixes = takenBack(trials);
  if (fixes.length < MIN_TAKEN_BACK || !fixes.some(({ redone }) => redone)) return NOTHING_FOUND;
  const attempts = fixes.flatMap(({ made, undone, redone }) => [made, undone, redone ?? undone]);
  const isLowerBound = trials[0]!.write > 2;
  const piece: Evidence = {
    kind: 'takenBack',
    count: fixes.length,
    isLowerBound,
    weight: weigh(fixes.length, POINTS.takenBack),
  };
  const last = Math.max(...attempts.map(({ write }) => write));
  return { evidence: discounted([piece], 'movedOn', newEditsAfter(last, writes)), attempts };
}

export function copied(copies: Copies | undefined): Finding {
  if (!copies) return NOTHING_FOUND;
  return {
    evidence: [{ kind: 'copies', count: copies.count, weight: weigh(copies.count - 1, POINTS.copies) }],
    attempts: [],
  };
}

/** A fight with a tool that no line shows, such as one over line ends: the same version keeps coming back at once. */
export function undoneAsWhole(writes: readonly Write[]): Undone | undefined {
  const gapMs = (i: number): number => writes[i]!.at - (writes[i - 1]?.at ?? -Infinity);
  const isUndo = (i: number, { version }: Write): boolean =>
    i > 0 && writes[i]!.version === version && writes[i]!.is !== 'same' && isToolsPace(gapMs(i - 1), gapMs(i));
  // The agent's latest edit may still be standing.
  const last = writes.length - (isUndo(writes.length - 1, writes.at(-1)!) ? 1 : 2);
  const gaps: number[] = [];
  for (let i = last; i > 0 && isUndo(i, writes[last]!); i -= 2) gaps.push(gapMs(i));
  return gaps.length > 0 ? { count: gaps.length, withinMs: Math.max(...gaps) } : undefined;
}

const asAttempt = ({ number, at }: Write): { write: number; at: number } => ({ write: number, at });
