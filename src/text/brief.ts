import type { Episode } from '../core/loops/episode';
import type { Advice } from './advice';
import { oneLine } from './escape';
import { adviceFor } from './evidence';
import { copyNames, nameOf } from './names';
import { ending, fight, mainFact } from './story';
import { countReturned } from './versions';
import { ago, capitalised, count, duration, lines, listed } from './words';

/** At three lines a file and one of advice, this keeps the brief within 20 lines. */
const MAX_FILES_IN_BRIEF = 4;

// The user pastes the brief, so the user is "me".

const AUTHORS = { user: 'saved by me', git: 'written by git' };

/** Plain text for the chat of one working tree's agent: what was seen on disk, and a request that fits it. */
export function brief(all: readonly Episode[], now: number): string {
  // What was only suspected beside a loop has ended with it.
  const episodes = all.slice(0, MAX_FILES_IN_BRIEF).map((each) => ({ ...each, state: each.state ?? all[0]!.state }));
  const unlisted = all.length - episodes.length;
  return [
    'ThrashWatch, which watches the files that you write, saw the same work done again and again:',
    ...episodes.flatMap((episode) => observations(episode, now)),
    ...(unlisted > 0 ? [`- And ${count(unlisted, 'more file')}.`] : []),
    '',
    ...request(episodes),
  ].join('\n');
}

/** What is still going comes first. A past loop gets advice only if nothing is. */
function request(episodes: readonly Episode[]): string[] {
  const going = episodes.filter((episode) => !ending(episode));
  const advised = going.length > 0 ? going : episodes;
  const lead = going.length > 0 ? 'Please stop editing for a moment:' : 'That is over. If you come back to it:';
  const causeOf = ({ cause }: Advice): string => (going.length > 0 ? `${cause} ` : '');
  const kinds = [...new Set(advised.map(adviceFor))];
  if (kinds.length === 1) return [causeOf(kinds[0]!) + lead, ...kinds[0]!.steps.map((step, i) => `${i + 1}. ${step}`)];
  const placesOf = (kind: Advice): string => listed(advised.filter((each) => adviceFor(each) === kind).map(placeOf));
  return [lead, ...kinds.map((kind) => `- For ${placesOf(kind)}: ${causeOf(kind)}${kind.steps.join(' ')}`)];
}

function placeOf(episode: Episode): string {
  const { where } = mainFact(episode);
  // A file's first write shows no lines. Any more attempts than that were made somewhere else.
  const place = where && episode.attempts <= episode.tries + 1 ? `, ${lines(where)}` : '';
  return nameOf(episode, ({ inTree }) => oneLine(inTree)) + place;
}

function observations(episode: Episode, now: number): string[] {
  const { attempts, startedAt, endedAt, copies } = episode;
  const { sentence } = mainFact(episode);
  const end = ending(episode, 'you', 'I');
  const [when, then] = end ? [`, the last one ${ago(endedAt, now)}`, ` Then ${end}.`] : ['', ''];
  if (copies) return [`- ${sentence}${when}: ${copyNames(copies, ({ inTree }) => oneLine(inTree))}.${then}`];
  // In a fight the tool went back, and the agent must not be told that it did.
  const more = fight(episode) ?? whatCameBack(episode);
  return [
    `- ${placeOf(episode)}: ${count(attempts, 'attempt')} over ${duration(endedAt - startedAt)}${when}.${then}`,
    `  ${sentence}.`,
    ...(more ? [`  ${capitalised(more)}.`] : []),
  ];
}

function whatCameBack({ steps: all, startedAt, lastWrite, repeats, reverts }: Episode): string | undefined {
  // The version that the first attempt replaced belongs to the story.
  const first = Math.max(0, all.findIndex(({ at, author }) => author === 'agent' && at >= startedAt) - 1);
  const steps = all.slice(
    first,
    all.findLastIndex(({ author, write }) => author === 'agent' && write <= lastWrite) + 1,
  );
  const versions = countReturned(steps);
  if (versions === 0 || reverts === 0)
    return repeats > 0 ? `${count(repeats, 'attempt')} repeated an earlier edit exactly` : undefined;
  const others = Object.entries(AUTHORS).filter(([who]) => steps.slice(1).some(({ author }) => author === who));
  const between = others.length > 0 ? `. In between, it was ${listed(others.map(([, words]) => words))}` : '';
  const among = versions > 1 ? `, going round the same ${versions} versions` : '';
  return `${count(reverts, 'attempt')} put the whole file back as it had been before${among}${between}`;
}
