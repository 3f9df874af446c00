import type { BurstEvent, FileEvent, SignalEvent, Warning } from '../core/events';
import type { FileRef } from '../core/files/fileRef';
import { filesOf, type FileOrSeries } from '../core/loops/episode';
import type { Loop } from '../core/loops/loopList';
import { kindOf } from '../core/work/kinds';
import { SECTION } from '../settings';
import { inert } from './escape';
import { fileName, nameOf, pathOf, shortened, treeSuffix, type Workspace } from './names';
import { burst, loopNews, outlook, signalNews, stopNews } from './story';
import { listed } from './words';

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

export const WARNS_LESS = `ThrashWatch now warns of likely loops only. To undo that later, change ${SECTION}.warnOn in your settings.`;

export interface WarningText {
  readonly message: string;
  readonly buttons: readonly string[];
  /** Set when the warning is about one file alone. */
  readonly file?: FileRef;
  /** The file that Always ignore starts from. */
  readonly noisy?: FileRef;
}

export const MAX_WARNING_LENGTH = 160;

const MAX_NAMES = 3;

/** Less than this of a path says too little, so it is better to name fewer files. */
const MIN_NAME_LENGTH = 16;

export function warning(news: Warning, workspace: Workspace): WarningText {
  if (news.kind === 'stop') return ofStop(news.loop, workspace);
  return news.kind === 'loops' ? ofLoops(news.loops, news.inTurnWith, workspace) : ofSignals(news.events, workspace);
}

function ofStop(loop: Loop, workspace: Workspace): WarningText {
  return {
    message: fitted([loop], workspace, (name) => stopNews(loop, name)),
    buttons: [BUTTONS.details, BUTTONS.brief],
    file: loop.file,
  };
}

function ofLoops(loops: readonly Loop[], inTurnWith: readonly FileRef[], workspace: Workspace): WarningText {
  if (loops.length > 1) {
    const total = loops.reduce((sum, { copies }) => sum + (copies?.count ?? 1), 0);
    const message = fitted(loops, workspace, (names) => `Likely loop in ${total} files: ${names}.`);
    return { message, buttons: [BUTTONS.details, BUTTONS.brief] };
  }
  const loop = loops[0]!;
  const news = loopNews(loop);
  if (loop.copies) {
    const message = fitted(
      filesOf(loop).map((file) => ({ file })),
      workspace,
      (names) => `Likely loop, with ${news}: ${names}.`,
      loop.copies.count,
    );
    return { message, buttons: [BUTTONS.details, BUTTONS.brief], file: loop.file };
  }
  const others = inTurnWith.slice(0, MAX_NAMES - 1).map((file) => shortened(fileName(file), 2 * MIN_NAME_LENGTH));
  if (inTurnWith.length > others.length) others.push(`${inTurnWith.length - others.length} more`);
  const inTurn = others.length > 0 ? `, in turn with ${listed(others)}` : '';
  return {
    message: fitted(loops, workspace, (name) => `Likely loop in ${name}${inTurn}: ${news}.`),
    buttons: [BUTTONS.details, BUTTONS.mute, BUTTONS.brief],
    file: loop.file,
  };
}

function ofSignals(all: readonly SignalEvent[], workspace: Workspace): WarningText {
  const events = all.filter((event) => event.kind === 'file');
  const files = events.map(({ file }) => file);
  const ofBurst = all.find((event) => event.kind === 'burst');
  const shared = [BUTTONS.details, BUTTONS.warnLess];
  if (ofBurst) return { message: burstAnd(events, ofBurst, workspace), buttons: shared };
  // Source is not to be ignored, even while it only follows other work.
  const noisy = events.every(({ noise }) => noise) ? files.find((file) => kindOf(file) !== 'source') : undefined;
  const toIgnore = [BUTTONS.details, BUTTONS.ignore, BUTTONS.warnLess];
  if (events.length > 1) {
    const sentence = (names: string): string =>
      `${files.length} files ${together(events)}: ${names}. ${noisy ? 'It looks like the output of a tool.' : outlook(events.every(({ isOrdinary }) => isOrdinary))}`;
    return { message: fitted(events, workspace, sentence), buttons: noisy ? toIgnore : shared, noisy };
  }
  return {
    message: fitted(events, workspace, (name) => `${name} ${signalNews(events[0]!)}`),
    buttons: noisy ? toIgnore : [BUTTONS.details, BUTTONS.mute, BUTTONS.warnLess],
    file: files[0],
    noisy,
  };
}

function burstAnd(events: readonly FileEvent[], event: BurstEvent, workspace: Workspace): string {
  const others = events.filter(({ file }) => !event.files.some(({ key }) => key === file.key));
  if (others.length === 0)
    return fitted(
      event.files.map((file) => ({ file })),
      workspace,
      (names) => burst(event, names),
    );
  const few = listed(event.files.map((file) => shortened(fileName(file), MIN_NAME_LENGTH)));
  return fitted(others, workspace, (names) => `${burst(event, few)} Also, ${names} changed again and again.`);
}

const wentBack = ({ signals }: FileEvent): boolean => signals.includes('oscillation');

const together = (events: readonly FileEvent[]): string =>
  events.every(wentBack) ? 'went back to earlier versions' : 'were written again and again';

/** The sentence with as much of the files' names as fits in a warning. */
function fitted(
  files: readonly FileOrSeries[],
  workspace: Workspace,
  sentence: (names: string) => string,
  total = files.length,
): string {
  for (let named = Math.min(files.length, MAX_NAMES); ; named--) {
    const rest = total > named ? [`${total - named} more`] : [];
    for (let room = MAX_WARNING_LENGTH; room >= (named > 1 ? MIN_NAME_LENGTH : 1); room--) {
      const names = files
        .slice(0, named)
        .map(
          (each) => nameOf(each, (file) => shortened(pathOf(file, workspace), room)) + treeSuffix(each.file, workspace),
        );
      const message = inert(sentence(listed([...names, ...rest])));
      if (message.length <= MAX_WARNING_LENGTH || room === 1) return shortened(message, MAX_WARNING_LENGTH);
    }
  }
}
