import type { Fingerprints } from '../basics/version';
import type { Change } from './change';
import { length } from './compare';
import { hasWords } from './places';

/**
 * Swelling is a file that fills up with copies of its own lines. It happens when an agent's edits land beside the old
 * text instead of replacing it.
 *
 * A file that grows by less than this share is not looked at. A file of twenty copies still grows that much with the
 * next.
 */
const MIN_GROWTH = 0.05;

/**
 * A copy may have small changes. So this share of its lines must be old ones, and it must repeat this share of the
 * file.
 */
const COPIED_SHARE = 0.7;

/**
 * A file also swells if new versions of several functions pile up beside the old ones. The write must then add lines in
 * at least 3 places, and 30% of them must be old lines, such as the functions' first lines.
 */
const PILING = { places: 3, share: 0.3 };

/** In a longer file, the shares are taken from a sample of about this many lines. */
const MAX_COUNTED_LINES = 1024;

/** Whether the file has gained another copy of most of its own lines, or of several of its parts. */
export function swells({ older, newer, hunks }: Change): boolean {
  if (newer.text.length <= older.text.length * (1 + MIN_GROWTH)) return false;
  const oneIn = Math.ceil(newer.text.length / MAX_COUNTED_LINES);
  const [before, after] = [countEachLine(older, oneIn), countEachLine(newer, oneIn)];
  const gain = (line: number): number => (after.get(line) ?? 0) - (before.get(line) ?? 0);
  const lines = [...before.keys()];
  const copied = lines.filter((line) => gain(line) > 0).length;
  const unseen = [...after.keys()].filter((line) => !before.has(line)).length;
  if (copied > 0 && copied >= COPIED_SHARE * Math.max(copied + unseen, lines.length)) return true;
  const isPiling = hunks.length >= PILING.places && hunks.every(({ from }) => length(from) === 0);
  return isPiling && copied * oneIn >= hunks.length && copied >= PILING.share * (copied + unseen);
}

/**
 * Whether the change only adds blocks, each right beside an equal block. Blank lines and lone brackets are no block.
 */
export function addsTwins({ newer, hunks }: Change): boolean {
  const linesIn = (start: number, end: number): Int32Array =>
    newer.text.subarray(start, end).filter((_, i) => hasWords(newer, start + i));
  return hunks.every(({ from, to }) => {
    const block = linesIn(to.start, to.end);
    if (length(from) > 0 || block.length === 0) return false;
    // The equal block may have more blank lines in it or around it, so the search goes twice as far as this block is
    // long.
    const reach = 2 * length(to) + 2;
    const above = linesIn(Math.max(0, to.start - reach), to.start).subarray(-block.length);
    return [above, linesIn(to.end, to.end + reach)].some((twin) => block.every((line, i) => line === twin[i]));
  });
}

/** Whether the newer version is the older with more at its end. The last line may have been unfinished. */
export function appends({ text: older }: Fingerprints, { text: newer }: Fingerprints): boolean {
  return newer.length > older.length && older.subarray(0, -1).every((line, i) => line === newer[i]);
}

/**
 * Counts how often each line occurs. Only one line in `oneIn` is counted, picked by its hash so that both versions give
 * the same sample.
 */
function countEachLine(version: Fingerprints, oneIn: number): Map<number, number> {
  const counts = new Map<number, number>();
  for (let i = 0; i < version.text.length; i++) {
    const line = version.text[i]!;
    if (line % oneIn === 0 && hasWords(version, i)) counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  return counts;
}
