import type { Alarm, Rung } from '../../core/alarms/alarm';
import type { FileRef } from '../../core/basics/fileRef';
import { oneLine } from '../escape';
import { adviceFor } from '../evidence';
import { nameOf, shortened } from '../names';
import { fight, loopNews, mainFact } from '../story';
import { capitalised } from '../words';

/** Longer than any path that a person chose. */
const MAX_NAME_LENGTH = 200;

/** What an agent hears through its hook. It has the facts and the advice of the brief. */
export function note(loop: Alarm, rung: Rung): string {
  const { cause, steps } = adviceFor(loop);
  const seen = whatWasSeen(loop);
  const afterwards = `If your user lets you go on: ${steps[0]}`;
  const lines: Record<Rung, string[]> = {
    told: [
      `ThrashWatch, which watches the files that you write, sees a likely loop in ${seen}`,
      cause,
      steps[0]!,
      'If this is intended, carry on.',
    ],
    toldToStop: [
      `ThrashWatch sees that the loop goes on in ${seen}`,
      cause,
      'Stop editing now. Tell your user what you have tried and what is in the way, and ask how to go on.',
      afterwards,
    ],
    stopped: [
      `ThrashWatch has stopped this run, as the loop went on after two messages, in ${seen}`,
      cause,
      afterwards,
    ],
  };
  return lines[rung].join('\n');
}

/** The first note, for an agent whose command only named the file. It does not say who wrote. */
export const noteToAnyone = (loop: Alarm): string =>
  [
    `ThrashWatch, which watches this project's files, sees a likely loop in ${whatWasSeen(loop)}`,
    'Your command named this file, but ThrashWatch cannot tell who is writing it.',
    `If these writes are yours: ${adviceFor(loop).steps[0]}`,
    'If they are not, or if this is intended, carry on.',
  ].join('\n');

/** What the user reads in the agent's terminal. */
export function lineForUser(loop: Alarm, rung: Rung, agent: string): string {
  const done = {
    told: `told ${agent} about`,
    toldToStop: `asked ${agent} to stop because of`,
    stopped: `stopped ${agent} because of`,
  };
  const name = oneLine(nameOf(loop, ({ inTree }) => shortened(inTree, MAX_NAME_LENGTH)));
  return `ThrashWatch ${done[rung]} a likely loop in ${name}: ${loopNews(loop)}.`;
}

function whatWasSeen(loop: Alarm): string {
  const undone = fight(loop);
  const where = `${quoted(loop.file)}${loop.copies ? ' and the copies before it' : ''}`;
  return `${where}: ${mainFact(loop).headline}.${undone ? ` ${capitalised(undone)}.` : ''}`;
}

/** Some agents wrap the note in a tag, which a name must not be able to close. */
const quoted = ({ inTree }: FileRef): string =>
  JSON.stringify(oneLine(shortened(inTree, MAX_NAME_LENGTH))).replaceAll('<', '\\u003c');
