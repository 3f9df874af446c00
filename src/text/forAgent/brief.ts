import type { Alarm } from '../../core/alarms/alarm';
import type { BurstEvent } from '../../core/signals/burst';
import { oneLine } from '../escape';
import { adviceFor } from '../evidence';
import { copyNames, nameOf } from '../names';
import { burst, ending, fight, mainFact } from '../story';
import { ago, atLeast, capitalised, count, lines, listed } from '../words';
import { ADVICE, type Advice } from './advice';

/** At two lines a file and one of advice, this keeps the brief within 20 lines. */
const MAX_FILES_IN_BRIEF = 4;

// The user pastes the brief, so the user is "me".

const OPENING = 'ThrashWatch, which watches the files that you write, saw';
const PLEASE_STOP = 'Please stop editing for a moment:';

/** Plain text for the chat of one working tree's agent: what was seen on disk, and a request that fits it. */
export function brief(all: readonly Alarm[], now: number): string {
  const alarms = all.slice(0, MAX_FILES_IN_BRIEF);
  const unlisted = all.length - alarms.length;
  return [
    `${OPENING} ${all.some(({ level }) => level === 'likely') ? 'the same work done again and again' : 'what may be a loop'}:`,
    ...alarms.flatMap((alarm) => observations(alarm, now)),
    ...(unlisted > 0 ? [`- And ${count(unlisted, 'more file')}.`] : []),
    '',
    ...request(alarms),
  ].join('\n');
}

export function briefOnBurst(event: BurstEvent): string {
  const seen = burst(event, listed(event.files.map(({ inTree }) => oneLine(inTree))));
  return [
    `${OPENING} what may be a loop:`,
    `- ${seen}`,
    '',
    `${ADVICE.writes.cause} ${PLEASE_STOP}`,
    ...numbered(ADVICE.writes),
  ].join('\n');
}

/** What became of a loop that has no brief. */
export const noBrief = (alarm: Alarm | undefined): string =>
  alarm?.ending === 'dismissed'
    ? 'You said that this was not a loop, so there is no brief to copy.'
    : 'ThrashWatch has forgotten this loop, as its history was reset or its file is now ignored.';

const numbered = ({ steps }: Advice): string[] => steps.map((step, i) => `${i + 1}. ${step}`);

/** What is still going comes first. A past loop gets advice only if nothing is. */
function request(alarms: readonly Alarm[]): string[] {
  const going = alarms.filter((alarm) => !ending(alarm));
  const advised = going.length > 0 ? going : alarms;
  const lead = going.length > 0 ? PLEASE_STOP : 'That is over. If you come back to it:';
  const causeOf = ({ cause }: Advice): string => (going.length > 0 ? `${cause} ` : '');
  const kinds = [...new Set(advised.map(adviceFor))];
  if (kinds.length === 1) return [causeOf(kinds[0]!) + lead, ...numbered(kinds[0]!)];
  const placesOf = (kind: Advice): string => listed(advised.filter((each) => adviceFor(each) === kind).map(placeOf));
  return [lead, ...kinds.map((kind) => `- For ${placesOf(kind)}: ${causeOf(kind)}${kind.steps.join(' ')}`)];
}

const nameIn = (alarm: Alarm): string => nameOf(alarm, ({ inTree }) => oneLine(inTree));

function placeOf(alarm: Alarm): string {
  const { where } = mainFact(alarm);
  return nameIn(alarm) + (where ? `, ${lines(where)}` : '');
}

function observations(alarm: Alarm, now: number): string[] {
  const { lastAt, copies } = alarm;
  const { sentence, where } = mainFact(alarm);
  const end = ending(alarm, 'you', 'I');
  const [when, then] = end ? [`, the last one ${ago(lastAt, now)}`, ` Then ${end}.`] : ['', ''];
  if (copies) return [`- ${sentence}${when}: ${copyNames(copies, ({ inTree }) => oneLine(inTree))}.${then}`];
  // In a fight the tool went back, and the agent must not be told that it did. A fact of the whole file has said it.
  const more = fight(alarm) ?? (where && whatCameBack(alarm));
  return [`- ${nameIn(alarm)}: ${sentence}${when}.${then}`, ...(more ? [`  ${capitalised(more)}.`] : [])];
}

function whatCameBack({ hasRepeats, reverts }: Alarm): string | undefined {
  if (reverts.count === 0) return hasRepeats ? 'an earlier edit was made again exactly' : undefined;
  return `${atLeast(reverts)}${reverts.count} of those writes put the whole file back as it had been before`;
}
