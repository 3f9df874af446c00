import type { Change } from './change';
import { alsoIn } from './compare';
import { sample } from './places';
import { addsTwins, appends, swells } from './swelling';

/** Removed lines are remembered for this many writes, added blocks for that many. */
const REMOVALS_KEPT = 20;
const BLOCKS_KEPT = 3;

/** What is new in a write. */
export interface News {
  /** It added a line that the file neither had nor lately lost. */
  readonly addsNew: boolean;
  /** It put back a line that an earlier write removed. */
  readonly bringsBack: boolean;
  /** It added a block again, right beside the one that it had just added. Or it added a copy of most of the file. */
  readonly swells: boolean;
  /** It only added to the end: of a log, or too soon for anything to have been tried. */
  readonly isLogged: boolean;
}

/** Holds the lines that a write adds against what the file has, and what it lately gained and lost. */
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
