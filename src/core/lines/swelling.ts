import type { Fingerprints } from '../basics/version';
import type { Change } from './change';
import { length } from './compare';
import { hasWords } from './places';

/** A file of twenty copies still grows by this share with the next. Smaller growth is not worth a look. */
const MIN_GROWTH = 0.05;

/** A copy has small changes, so this share of it must be old lines, and it must cover this share of the file. */
const COPIED_SHARE = 0.7;

/** New versions of a few parts pile up beside the old ones. Each repeats a line of its own part, such as its name. */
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

/** Whether the change only adds blocks, each right beside an equal block. Blank lines and lone brackets are no block. */
export function addsTwins({ newer, hunks }: Change): boolean {
  const linesIn = (start: number, end: number): Int32Array =>
    newer.text.subarray(start, end).filter((_, i) => hasWords(newer, start + i));
  return hunks.every(({ from, to }) => {
    const block = linesIn(to.start, to.end);
    if (length(from) > 0 || block.length === 0) return false;
    // The twin may have more blank lines in it or around it than the block has.
    const reach = 2 * length(to) + 2;
    const above = linesIn(Math.max(0, to.start - reach), to.start).subarray(-block.length);
    return [above, linesIn(to.end, to.end + reach)].some((twin) => block.every((line, i) => line === twin[i]));
  });
}

/** Whether the newer version is the older with more at its end. The last line may have been unfinished. */
export function appends({ text: older }: Fingerprints, { text: newer }: Fingerprints): boolean {
  return newer.length > older.length && older.subarray(0, -1).every((line, i) => line === newer[i]);
}

/** The sample goes by the hash, so that it holds the same lines in both versions. */
function countEachLine(version: Fingerprints, oneIn: number): Map<number, number> {
  const counts = new Map<number, number>();
  for (let i = 0; i < version.text.length; i++) {
    const line = version.text[i]!;
    if (line % oneIn === 0 && hasWords(version, i)) counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  return counts;
}
