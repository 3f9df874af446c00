import type { Episode } from '../core/loops/episode';
import type { Loop } from '../core/loops/loopList';
import { oneLine } from './escape';
import { adviceFor } from './evidence';
import { copyNames } from './names';
import { fight, mainFact } from './story';
import { chain, returned } from './versions';
import { ago, capitalised, count, duration, lines, listed } from './words';

/** At three lines a file, this keeps the brief within 20 lines. */
const MAX_FILES_IN_BRIEF = 4;

/** Enough versions to show the pattern. */
const MAX_CHAIN = 12;

/** The user pastes the brief, so the user is "me". */
const AUTHORS = { open: 'before you began', user: 'saved by me', git: 'written by git' };

/** Plain text for the chat of one working tree's agent: what was seen on disk, and a request that fits it. */
export function brief(episodes: readonly (Episode | Loop)[], now: number): string {
  const unlisted = episodes.length - MAX_FILES_IN_BRIEF;
  const { cause, steps } = adviceFor(episodes[0]!);
  return [
    'ThrashWatch, which watches the files that you write, saw the same work done again and again:',
    ...episodes.slice(0, MAX_FILES_IN_BRIEF).flatMap((episode) => observations(episode, now)),
    ...(unlisted > 0 ? [`- And ${count(unlisted, 'more file')}.`] : []),
    '',
    `${cause} Please stop editing for a moment:`,
    ...steps.map((step, i) => `${i + 1}. ${step}`),
  ].join('\n');
}

/** An agent may read the Problems panel, so this says what to do instead of what to fix. */
export function problem(loop: Loop): string {
  return `Likely loop: ${fight(loop) ?? mainFact(loop).headline}. This is not a fault in the code, and another edit will not clear it. ${adviceFor(loop).steps[0]}`;
}

function observations(episode: Episode | Loop, now: number): string[] {
  const { file, attempts, rewrites, startedAt, endedAt, copies } = episode;
  const { sentence, where } = mainFact(episode);
  const isPast = 'state' in episode && episode.state !== 'looping';
  const when = isPast ? `, the last one ${ago(endedAt, now)}` : '';
  if (copies) return [`- ${sentence}${when}: ${copyNames(copies, ({ inTree }) => oneLine(inTree))}.`];
  const cause = fight(episode);
  // A file's first write shows no lines. Any more attempts than that were made somewhere else.
  const place = where && attempts <= rewrites + 1 ? `, ${lines(where)}` : '';
  return [
    `- ${oneLine(file.inTree)}${place}: ${count(attempts, 'attempt')} over ${duration(endedAt - startedAt)}${when}.`,
    `  ${sentence}.`,
    // The tool went back, and the agent must not be told that it did.
    ...(cause ? [`  ${capitalised(cause)}.`] : whatCameBack(episode)),
  ];
}

function whatCameBack({ steps: all, startedAt, lastWrite, attempts, repeats }: Episode): string[] {
  // The version that the first attempt replaced belongs to the story.
  const first = Math.max(0, all.findIndex(({ at, author }) => author === 'agent' && at >= startedAt) - 1);
  const steps = all.slice(
    first,
    all.findLastIndex(({ author, write }) => author === 'agent' && write <= lastWrite) + 1,
  );
  const shown = steps.slice(-MAX_CHAIN);
  const back = returned(shown);
  if (back.length === 0) return repeats > 0 ? [`  ${count(repeats, 'attempt')} repeated an earlier edit exactly.`] : [];
  const which = shown.length < Math.max(steps.length, attempts) ? 'Its latest versions' : 'Its versions';
  return [`  ${which}, one letter for each content: ${chain(shown, AUTHORS)}. You went back to ${listed(back)}.`];
}
