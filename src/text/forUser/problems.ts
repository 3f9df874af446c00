import { isOpen } from '../../core/alarms/alarm';
import type { LineRange } from '../../core/basics/lineRange';
import type { View } from '../../core/surfaces/views';
import { adviceFor } from '../evidence';
import { loopNews } from '../story';

export interface Problem {
  readonly path: string;
  readonly lines: LineRange;
  readonly message: string;
}

/**
 * One for each loop that is going. An agent may read the panel, so it says what to do instead of what to fix. Few do:
 * Claude Code when it is connected to the editor, Copilot too soon and only with `chat.agent.autoFix`, Cline errors only.
 */
export const problems = ({ settings, alarms }: View): Problem[] =>
  alarms
    .filter((alarm) => settings.reportToProblems && alarm.level === 'likely' && isOpen(alarm) && alarm.isOnDisk)
    .map((loop) => ({
      path: loop.file.path,
      lines: loop.lines ?? { first: 1, last: 1 },
      message: `Likely loop: ${loopNews(loop)}. This is not a fault in the code, and another edit will not clear it. ${adviceFor(loop).steps[0]}`,
    }));
