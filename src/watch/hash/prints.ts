import { isPrint, PRINT_START } from './printNames';
import { LEAD, statementAt } from './statement';

/** An assignment, or a line too short for `echo`, is the quickest to rule out. */
const NO_CALL = /[ \t]*(?:\w+ =|\w{0,3}$)/.source;

/** Reading a statement is dear, so most lines are passed over by their start. */
const MAY_PRINT = new RegExp(`(?!${NO_CALL})${LEAD}${PRINT_START}`, 'imy');

/** A statement is read no further than this, which bounds the cost of one that never ends. */
const MAX_LINES = 20;
const MAX_BYTES = 2000;

/** A line of more statements than this is minified code. */
const MAX_ON_A_LINE = 3;

/** Reading this many takes a millisecond or two. Few files have more, and their later prints pass for code. */
const MAX_READ = 1000;

/** 1 for each line that only prints or logs. `offsets` are where the lines begin. */
export function findPrints(text: string, offsets: Int32Array, comments: Uint8Array): Uint8Array {
  const prints = new Uint8Array(offsets.length);
  for (let line = 0, read = 0; line < offsets.length && read < MAX_READ; line++) {
    const start = offsets[line]!;
    MAY_PRINT.lastIndex = start;
    if (comments[line] || !MAY_PRINT.test(text)) continue;
    read++;
    const limit = Math.min(offsets[line + MAX_LINES] ?? Infinity, start + MAX_BYTES);
    const length = lengthOfPrints(text.slice(start, limit));
    if (length === 0) continue;
    prints[line] = 1;
    while (offsets[line + 1]! < start + length) prints[++line] = 1 - comments[line]!;
  }
  return prints;
}

/** How far the prints reach that the text begins with, or 0 if their last line holds anything else. */
function lengthOfPrints(text: string): number {
  for (let count = 0, start = 0; count < MAX_ON_A_LINE; count++) {
    const statement = statementAt(text, start);
    if (!statement || !isPrint(statement)) break;
    if (!statement.isFollowed) return statement.end;
    start = statement.end;
  }
  return 0;
}
