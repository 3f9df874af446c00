import { isOpen } from '../../core/alarms/alarm';
import type { LineRange } from '../../core/basics/lineRange';
import type { View } from '../../core/surfaces/views';
import { loopNews } from '../story';

export interface Problem {
  readonly path: string;
  readonly lines: LineRange;
  readonly message: string;
}

/** One for each loop that goes on. Some agents read the panel too, so the text must not sound like an error to fix. */
export const problems = ({ settings, alarms }: View): Problem[] =>
  alarms
    .filter((alarm) => settings.reportToProblems && alarm.level === 'likely' && isOpen(alarm) && alarm.isOnDisk)
    .map((loop) => ({
      path: loop.file.path,
      lines: loop.lines ?? { first: 1, last: 1 },
      message: `Likely loop: ${loopNews(loop)}. A coding agent may be stuck here. This is not an error in the code, and it goes away when the loop ends.`,
    }));
