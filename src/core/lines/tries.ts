import type { Change, Part } from './change';
import { alsoIn, length } from './compare';
import { takesOut, type OwnWords } from './ownWords';
import { sample, SAMPLE } from './places';
import { latestWrite, MAX_SPOTS, pastOf, replaces, type Moment, type Past, type Spot } from './spots';

// A spot is a place in a file that the agent has edited. Every edit to it is kept as an attempt, but only some attempts
// are tries, and it is tries that point to a loop. The main rule is that a later edit is a try if it throws away
// something that the agent itself put there, or if the very same edit was made there before. `triesAgain` has the
// special cases. Say that a file holds `get(url)`:
//
//   write  the line becomes        why                                    tries
//   1      get(url, 5)             The first edit is always a try.        1
//   2      get(url, 5, retry)      It only gains a new word.              1
//   3      get(url, 30, retry)     It takes out the agent's `5`.          2
//   4      // get(url, 30, retry)  Commenting out is debugging,           2
//   5      get(url, 30, retry)     and so is uncommenting it again.       2
//   6      get(url, 5, retry)      A line that was replaced comes back.   3

/**
 * A file that keeps no line and under half of its words is being used for something else, as when `query.sql` gets a
 * new query. That is judged only if both versions have at least 5 words.
 */
const REUSE = { share: 0.5, minWords: 5 };

/** Commenting lines out and back in takes two writes, which are no tries. A third write of that kind is one. */
const FREE_TOGGLES = 2;

interface Touch {
  readonly part: Part;
  readonly past: Past;
}

/** What is known of a write besides its change. */
interface Background {
  readonly own: OwnWords | undefined;
  /** In a throw-away script such as `tmp/ask.js`, new content asks a new question, and so is no second try. */
  readonly isThrowAway: boolean;
}

/** The spots that a write makes, one for each place that it changed. */
export function attempt(spots: readonly Spot[], change: Change, now: Moment, { own, isThrowAway }: Background): Spot[] {
  const parts = change.parts.slice(0, MAX_SPOTS);
  const touches = parts.map((part): Touch => ({ part, past: pastOf(part, spots) }));
  const doesWork = touches.some(({ part, past }) => past.attempts.length === 0 && !part.layoutOnly && !part.isProbe);
  const asksAnew = isThrowAway || isReused(change);
  const justEdited = spots.filter((spot) => latestWrite(spot) === now.write - 1 && !spot.attempts.at(-1)!.layoutOnly);

  function triesAgain({ part, past: { attempts, isUndone } }: Touch): boolean {
    const last = attempts.at(-1)!;
    if (part.isToggle) return attempts.filter(({ isToggle }) => isToggle).length >= FREE_TOGGLES;
    // A line that was replaced by another and now comes back is a try. One that was only removed replaces nothing.
    const comesBack = length(part.to) > 0 && attempts.some(({ removed }) => removed === part.added);
    const wasOnlyRemoved = last.added === 0;
    if (comesBack && !wasOnlyRemoved) return true;
    // A change of layout right after a real edit is a formatter's. One that follows another change of layout is a
    // guess, as when an agent tries one indentation after another.
    if (part.layoutOnly) return last.layoutOnly && !justEdited.some((spot) => replaces(part, spot));
    // One changed line beside real work elsewhere in the file is no try. It is a date or a counter that is kept up to
    // date.
    if (asksAnew || (part.isOneLine && doesWork)) return false;
    // Removing what was only just added is debugging, and so is removing a debug print, which `isProbe` stands for. Any
    // other cut is a try.
    const isRewrite = takesOut(part, change, own);
    const wasJustAdded = isRewrite && attempts.length === 1;
    if (length(part.to) === 0) return !part.isProbe && !wasJustAdded;
    // If git has taken the agent's last edit out, as after `git restore`, this one takes its place.
    return isRewrite || !!isUndone;
  }

  return touches.map((touch): Spot => {
    const { removed, added, layoutOnly, isToggle, to } = touch.part;
    // A change of layout beside real work starts a new spot, as when each patch drops a blank line that a formatter
    // puts back.
    const earlier = layoutOnly && doesWork ? [] : touch.past.attempts;
    const repeated = earlier.some((past) => past.removed === removed && past.added === added);
    const isTry = earlier.length === 0 || repeated || triesAgain(touch);
    const { tries = 0, repeats = 0, since = now.at } = earlier.at(-1)?.total ?? {};
    const total = { tries: tries + Number(isTry), repeats: repeats + Number(repeated), since };
    const takesBack = earlier.at(-1)?.write === now.write - 1 && earlier.at(-1)!.removed === added;
    // The fields are listed one by one, as spreading them would add a fifth to the cost of a write.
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

/**
 * The spots that git or the user wrote over. They keep their attempts, and gain no new one. Only git's undoing is
 * noted, since agents undo with git. A user who rejects an edit is giving directions, so the next edit is a new start.
 */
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
