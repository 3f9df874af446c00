import { toLineRange } from '../lines/compare';
import type { Edit } from '../lines/lineHistory';
import { extent, tries, type Spot } from '../lines/spots';
import type { Evidence } from '../types';
import { newEditsAfter, NOTHING_FOUND, type Facts, type Finding, type Write } from './facts';
import { discounted, POINTS, total, weigh } from './points';

/** Circling and undoing are also how a job is finished, until one spot has had this many tries in one sitting. */
const TRIES_BEFORE_CONTEXT = 4;

/** A pause this long between two tries ends a sitting. Most often a person has read the result and asked for more. */
const PAUSE_MS = 5 * 60_000;

/** The evidence at the spot that has the most. */
export function hottestSpot({ writes, spots, lineCount }: Facts): Finding {
  const ofContext = context(writes);
  const totals = spots.map((spot) => total(atSpot(spot, writes, ofContext)));
  const hottest = spots[totals.indexOf(Math.max(1, ...totals))];
  if (!hottest) return NOTHING_FOUND;
  const attempts = tries(hottest);
  const sofar = hottest.attempts.at(-1)!.total;
  return {
    evidence: atSpot(hottest, writes, ofContext),
    lines: toLineRange(extent(hottest, spots), lineCount),
    attempts,
    forgotten: { count: sofar.tries - attempts.length, since: sofar.since },
    undone: hottest.attempts.at(-1)!.undone,
  };
}

function atSpot(spot: Spot, writes: readonly Write[], ofContext: Evidence[]): readonly Evidence[] {
  // This runs for every spot at every write, so it counts in one pass.
  let [recent, sitting, repeats, lastTryAt] = [0, 0, 0, -Infinity];
  for (const { isTry, repeated, at } of spot.attempts) {
    if (repeated) repeats++;
    if (!isTry) continue;
    recent++;
    sitting = at - lastTryAt > PAUSE_MS ? 1 : sitting + 1;
    lastTryAt = at;
  }
  if (recent < 2) return [];
  const latest = spot.attempts.at(-1)!;
  const perRepeat = repeats > 1 ? POINTS.repeatedEdit : POINTS.firstRepeat;
  const evidence: Evidence[] = [
    { kind: 'rewritten', count: latest.total.tries, weight: weigh(recent, POINTS.rewritten) },
    { kind: 'repeatedEdit', count: latest.total.repeats, weight: weigh(repeats, perRepeat) },
    ...(sitting >= TRIES_BEFORE_CONTEXT ? ofContext : []),
  ];
  return discounted(
    evidence.filter(({ weight }) => weight > 0),
    'movedOn',
    newEditsAfter(latest.write, writes),
  );
}

/** How the file's recent writes behaved as a whole. Probes and a formatter's passes are counted, but weigh nothing. */
function context(writes: readonly Write[]): Evidence[] {
  const isProbe = (i: number): boolean => {
    const [before, probe, after] = [writes[i - 1], writes[i], writes[i + 1]];
    return probe?.is === 'new' && before !== undefined && before.version === after?.version;
  };
  const weighed = writes.filter(({ edit }, i) => !edit?.layoutOnly && !isProbe(i) && !isProbe(i - 1));
  const isLowerBound = writes.some(({ edit, number }) => !edit && number > 1);
  const piece = (kind: 'circling' | 'undoing', holds: (edit: Edit) => boolean): Evidence => {
    const among = (some: readonly Write[]): number => some.filter(({ edit }) => edit && holds(edit)).length;
    return {
      kind,
      count: among(writes),
      isLowerBound,
      of: writes.length,
      weight: weigh(among(weighed), POINTS.context),
    };
  };
  return [piece('circling', (edit) => edit.onOldGround), piece('undoing', (edit) => edit.bringsBack || !edit.addsNew)];
}
