import type { Arrival } from '../files/versionHistory';
import type { Edit } from '../lines/lineHistory';
import type { Spot } from '../lines/spots';
import type { Trial } from '../lines/trials';
import type { Assessment, Copies, Evidence, LineRange, Undone } from '../types';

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
  readonly trials: readonly Trial[];
  /** Set on the first write of a file that is one more copy. */
  readonly copies?: Copies;
  /** Where to point if no spot has evidence. */
  readonly lastLanded?: LineRange;
}

export interface Judgement {
  readonly assessment: Assessment;
  /** The writes that the evidence rests on, oldest first. */
  readonly attempts: readonly { readonly write: number; readonly at: number }[];
  /** Earlier tries at the same lines, which are too old to weigh. */
  readonly forgotten?: { readonly count: number; readonly since: number };
  readonly undone?: Undone;
  readonly copies?: Copies;
}

/** Evidence of one sort, with the writes behind it. */
export interface Finding extends Omit<Judgement, 'assessment'> {
  readonly evidence: readonly Evidence[];
  readonly lines?: LineRange;
}

export const NOTHING_FOUND: Finding = { evidence: [], attempts: [] };

/** The writes that are weighed: about the span of one piece of work. */
export const RECENT_WRITES = 12;

export function newEditsAfter(write: number, writes: readonly Write[]): number {
  return writes.filter(({ number, edit }) => number > write && edit && (edit.addsNew || !edit.onOldGround)).length;
}
