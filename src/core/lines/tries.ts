import type { Change, Part } from './change';
import { alsoIn, length } from './compare';
import { takesOut, type OwnWords } from './ownWords';
import { sample, SAMPLE } from './places';
import { latestWrite, MAX_SPOTS, pastOf, replaces, type Moment, type Past, type Spot } from './spots';

// A write tries again only if it takes out something that an earlier write of the agent put there, or is an edit that
// the same lines have seen before. Say that a file holds `get(url)`:
//
//   write  the line becomes        why                                    tries
//   1      get(url, 5)             The first edit opens a spot.           1
//   2      get(url, 5, retry)      It only gains a new word.              1
//   3      get(url, 30, retry)     It takes out the agent's `5`.          2
//   4      // get(url, 30, retry)  Commenting out finds something out,    2
//   5      get(url, 30, retry)     and the way back belongs to that.      2
//   6      get(url, 5, retry)      A line that was replaced comes back.   3

/** A file is used for something else if it keeps no line, and less than this share of its words. A few prove nothing. */
const REUSE = { share: 0.5, minWords: 5 };

/** Out and back in. A third is doing it again. */
const FREE_TOGGLES = 2;

interface Touch {
  readonly part: Part;
  readonly past: Past;
}

/** What is known of a write besides its change. */
interface Setting {
  readonly own: OwnWords | undefined;
  /** In a throw-away script, new content is a new question. */
  readonly isThrowAway: boolean;
}

/** The spots that a write makes. */
export function attempt(spots: readonly Spot[], change: Change, now: Moment, { own, isThrowAway }: Setting): Spot[] {
  const parts = change.parts.slice(0, MAX_SPOTS);
  const touches = parts.map((part): Touch => ({ part, past: pastOf(part, spots) }));
  const doesWork = touches.some(({ part, past }) => past.attempts.length === 0 && !part.layoutOnly && !part.isProbe);
  const asksAnew = isThrowAway || isReused(change);
  const justEdited = spots.filter((spot) => latestWrite(spot) === now.write - 1 && !spot.attempts.at(-1)!.layoutOnly);

  function triesAgain({ part, past: { attempts, isUndone } }: Touch): boolean {
    const last = attempts.at(-1)!;
    if (part.isToggle) return attempts.filter(({ isToggle }) => isToggle).length >= FREE_TOGGLES;
    // Lines that come back into the gap that they left take nothing out. Those that had been replaced do.
    const comesBack = length(part.to) > 0 && attempts.some(({ removed }) => removed === part.added);
    if (comesBack && last.added !== 0) return true;
    // A formatter passes once after an edit. A second change of layout alone is a guess.
    if (part.layoutOnly) return last.layoutOnly && !justEdited.some((spot) => replaces(part, spot));
    // A date or a counter changes along with the real work.
    if (asksAnew || (part.isOneLine && doesWork)) return false;
    // What was only just added may be taken out again, and a print at any time. Cut after cut at one place is trying.
    const isRewrite = takesOut(part, change, own);
    const wasJustAdded = isRewrite && attempts.length === 1;
    if (length(part.to) === 0) return !part.isProbe && !wasJustAdded;
    return isRewrite || !!isUndone;
  }

  return touches.map((touch): Spot => {
    const { removed, added, layoutOnly, isToggle, to } = touch.part;
    // Layout that comes and goes beside real work is not what the agent is at.
    const earlier = layoutOnly && doesWork ? [] : touch.past.attempts;
    const repeated = earlier.some((past) => past.removed === removed && past.added === added);
    const isTry = earlier.length === 0 || repeated || triesAgain(touch);
    const { tries = 0, repeats = 0, since = now.at } = earlier.at(-1)?.total ?? {};
    const total = { tries: tries + Number(isTry), repeats: repeats + Number(repeated), since };
    const takesBack = earlier.at(-1)?.write === now.write - 1 && earlier.at(-1)!.removed === added;
    // The fields are spelled out, as spreading them costs a fifth of a write.
    const made = {
      write: now.write,
      at: now.at,
      removed,
      added,
      repeated,
      layoutOnly,
      isToggle,
      isTry,
      takesBack,
      total,
    };
    return { start: to.start, end: to.end, attempts: [...earlier, made] };
  });
}

/** The spots that git or the user wrote over. They keep their attempts, and gain none. */
export function carry(spots: readonly Spot[], change: Change, own: OwnWords | undefined, isByGit: boolean): Spot[] {
  return change.parts.slice(0, MAX_SPOTS).flatMap((part) => {
    const past = pastOf(part, spots);
    return past.attempts.length > 0 ? { ...part.to, ...past, isUndone: isByGit && takesOut(part, change, own) } : [];
  });
}

function isReused({ older, newer, hunks }: Change): boolean {
  const starts = [0, ...hunks.map(({ to }) => to.end)];
  const kept = starts.map((start, i) => ({ start, end: hunks[i]?.to.start ?? newer.text.length }));
  if (sample(newer, kept).length > 0) return false;
  const [before, after] = [older, newer].map(({ words }) => words.subarray(0, SAMPLE).filter(Boolean));
  const fewest = Math.min(before!.length, after!.length);
  return fewest >= REUSE.minWords && alsoIn(before!, after!).length < REUSE.share * fewest;
}
