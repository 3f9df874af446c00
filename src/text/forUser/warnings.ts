import { filesOf, type FileOrSeries, type ListedAlarm } from '../../core/alarms/alarm';
import type { FileRef } from '../../core/basics/fileRef';
import type { BurstEvent } from '../../core/signals/burst';
import type { Warning } from '../../core/surfaces/views';
import { kindOf } from '../../core/work/kinds';
import { SECTION } from '../../settings';
import { inert } from '../escape';
import { fileName, nameOf, pathOf, shortened, treeSuffix, type Workspace } from '../names';
import { burst, loopNews, news, weakOutlook } from '../story';
import { listed } from '../words';

/** They are short because a notification shares one line between its buttons and its source. */
export const BUTTONS = {
  details: 'Show details',
  mute: 'Mute for this file',
  brief: 'Copy brief',
  ignore: 'Always ignore…',
  warnLess: 'Warn less',
  undo: 'Undo',
  dismiss: 'Not a loop',
};

export const WARNS_LESS = `ThrashWatch now warns only of likely loops. To undo that later, change ${SECTION}.warnOn in your settings.`;

export interface WarningText {
  readonly message: string;
  readonly buttons: readonly string[];
  /** The file that Always ignore starts from. */
  readonly noisy?: FileRef;
}

export const MAX_WARNING_LENGTH = 160;

const MAX_NAMES = 3;

/** Less than this of a path says too little, so it is better to name fewer files. */
const MIN_NAME_LENGTH = 16;

export function warning({ kind, alarms, inTurnWith = [], burst }: Warning, workspace: Workspace): WarningText {
  if (burst) return { message: burstAnd(alarms, burst, workspace), buttons: [BUTTONS.details, BUTTONS.warnLess] };
  const [alarm, isOne] = [alarms[0]!, alarms.length === 1];
  const mute = isOne && !alarm.copies && kind !== 'stop' ? [BUTTONS.mute] : [];
  if (kind !== 'weak')
    return { message: ofLoops(alarms, inTurnWith, workspace), buttons: [BUTTONS.details, ...mute, BUTTONS.brief] };

  // Source is not to be ignored, even while it only follows other work.
  const noisy = alarms.every(({ event }) => event.excuse)
    ? alarms.find(({ file }) => kindOf(file) !== 'source')?.file
    : undefined;
  const wentBack = alarms.every(({ event }) => event.signals.includes('oscillation'));
  const ofSeveral = (names: string): string =>
    `${alarms.length} files ${wentBack ? 'went back to earlier versions' : 'were written again and again'}: ${names}. ${noisy ? 'It looks like the output of a tool.' : weakOutlook(true)}`;
  return {
    message: fitted(alarms, workspace, isOne ? (name) => news(alarm, name) : ofSeveral),
    buttons: [BUTTONS.details, ...(noisy ? [BUTTONS.ignore] : mute), BUTTONS.warnLess],
    noisy,
  };
}

function ofLoops(loops: readonly ListedAlarm[], inTurnWith: readonly FileRef[], workspace: Workspace): string {
  const loop = loops[0]!;
  const total = loops.reduce((sum, { copies }) => sum + (copies?.count ?? 1), 0);
  if (loops.length > 1) return fitted(loops, workspace, (names) => `Likely loop in ${total} files: ${names}.`);
  const copies = loop.copies && loop.state !== 'halted' && filesOf(loop).map((file) => ({ file }));
  if (copies) return fitted(copies, workspace, (names) => `Likely loop, with ${loopNews(loop)}: ${names}.`, total);
  const others = inTurnWith.slice(0, MAX_NAMES - 1).map((file) => shortened(fileName(file), 2 * MIN_NAME_LENGTH));
  if (inTurnWith.length > others.length) others.push(`${inTurnWith.length - others.length} more`);
  const inTurn = others.length > 0 ? ` The agent also keeps changing ${listed(others)}.` : '';
  return fitted(loops, workspace, (name) => news(loop, name) + inTurn);
}

function burstAnd(alarms: readonly ListedAlarm[], event: BurstEvent, workspace: Workspace): string {
  const others = alarms.filter(({ file }) => !event.files.some(({ key }) => key === file.key));
  if (others.length === 0)
    return fitted(
      event.files.map((file) => ({ file })),
      workspace,
      (names) => burst(event, names),
    );
  const few = listed(event.files.map((file) => shortened(fileName(file), MIN_NAME_LENGTH)));
  return fitted(others, workspace, (names) => `${burst(event, few)} Also, ${names} changed again and again.`);
}

/** The sentence with as much of the files' names as fits in a warning. The middle of a long list is left out. */
function fitted(
  files: readonly FileOrSeries[],
  workspace: Workspace,
  sentence: (names: string) => string,
  total = files.length,
): string {
  // One more name takes hardly more room than "and 1 more" does.
  for (let named = total === MAX_NAMES + 1 ? total : Math.min(files.length, MAX_NAMES); ; named--) {
    const rest = total > named ? [`${total - named} more`] : [];
    for (let room = MAX_WARNING_LENGTH; room >= (named > 1 ? MIN_NAME_LENGTH : 1); room--) {
      const names = files
        .filter((_, i) => (named > 1 ? i < named - 1 || i === files.length - 1 : i === 0))
        .map(
          (each) => nameOf(each, (file) => shortened(pathOf(file, workspace), room)) + treeSuffix(each.file, workspace),
        );
      const message = inert(sentence(listed([...names, ...rest])));
      if (message.length <= MAX_WARNING_LENGTH || room === 1) return shortened(message, MAX_WARNING_LENGTH);
    }
  }
}
