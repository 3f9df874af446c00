import type { Change } from './change';
import { alsoIn } from './compare';
import { sample } from './places';
import { addsTwins, appends, swells } from './swelling';

/** The lines that a write removed are remembered for 20 writes, and the block that it added for 3. */
const REMOVALS_KEPT = 20;
const BLOCKS_KEPT = 3;

/** What is new in a write. */
export interface News {
  /** The write added a line that the file did not have, and had not lately lost. */
  readonly addsNew: boolean;
  /** The write put back a line that an earlier write removed. */
  readonly bringsBack: boolean;
  /** The write added a block right beside an equal one that was just added, or it added a copy of most of the file. */
  readonly swells: boolean;
  /** The write only added lines at the end of what may be a log. */
  readonly isLogged: boolean;
}

/**
 * Finds out whether the lines that a write adds are new, by comparing them with what the file has and has lately lost.
 */
export class Novelty {
  private removals: { at: number; lines: Int32Array }[] = [];
  private blocks: number[] = [];

  get sizeInBytes(): number {
    return this.removals.reduce((total, { lines }) => total + lines.byteLength, 0);
  }

  take(change: Change, at: number, since: number, mayBeLog: boolean): News {
    const { older, newer, hunks } = change;
    const [removed, added] = [hunks.map(({ from }) => from), hunks.map(({ to }) => to)];
    const unseen = new Set(sample(newer, added));
    const block = [...unseen].reduce((total, line) => (total + line) | 0, 0);
    for (const i of alsoIn(Int32Array.from(unseen), older.text)) unseen.delete(older.text[i]!);
    const removals = this.removals.filter((removal) => removal.at >= since).slice(1 - REMOVALS_KEPT);
    const bringsBack = removals.filter((removal) => removeKnown(unseen, removal.lines)).length > 0;
    const addedAgain = this.blocks.includes(block) && addsTwins(change);
    this.removals = [...removals, { at, lines: Int32Array.from(sample(older, removed)) }];
    this.blocks = [block, ...this.blocks].slice(0, BLOCKS_KEPT);

    const isLogged = mayBeLog && appends(older, newer);
    const isSwelling = !isLogged && hunks.length > 0 && (addedAgain || swells(change));
    return { addsNew: isLogged || (unseen.size > 0 && !isSwelling), bringsBack, swells: isSwelling, isLogged };
  }
}

/** Takes `known` out of `lines`, and says whether any was there. */
function removeKnown(lines: Set<number>, known: Int32Array): boolean {
  const size = lines.size;
  for (let i = 0; i < known.length && lines.size > 0; i++) lines.delete(known[i]!);
  return lines.size < size;
}
