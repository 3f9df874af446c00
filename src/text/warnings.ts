import type { FileEvent, SignalEvent, Warning } from '../core/events';
import type { FileRef } from '../core/files/fileRef';
import type { Loop } from '../core/loops/loopList';
import { kindOf } from '../core/work/kinds';
import { SECTION } from '../settings';
import { inert } from './escape';
import { fileName, pathOf, shortened, treeSuffix, type Workspace } from './names';
import { burst, fight, happened, mainFact, NOISES, ORDINARY } from './story';
import { listed } from './words';

/** They are short because a notification shares one line between its buttons and its source. */
export const BUTTONS = {
  details: 'Show details',
  mute: 'Mute for this file',
  brief: 'Copy brief',
  ignore: 'Always ignore…',
  warnLess: 'Warn less',
  undo: 'Undo',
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
  const sentence = (name: string): string =>
    `ThrashWatch stopped ${loop.tellings.at(-1)!.agent}, which kept looping in ${name}: ${mainFact(loop).headline}.`;
  return {
    message: fitted([loop.file], workspace, sentence),
    buttons: [BUTTONS.details, BUTTONS.brief],
    file: loop.file,
  };
}

function ofLoops(loops: readonly Loop[], inTurnWith: readonly FileRef[], workspace: Workspace): WarningText {
  const files = loops.map(({ file }) => file);
  if (loops.length > 1) {
    const message = fitted(files, workspace, (names) => `Likely loop in ${files.length} files: ${names}.`);
    return { message, buttons: [BUTTONS.details, BUTTONS.brief] };
  }
  const loop = loops[0]!;
  const news = fight(loop) ?? mainFact(loop).headline;
  if (loop.copies) {
    const message = fitted(
      loop.copies.files,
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
    message: fitted(files, workspace, (name) => `Likely loop in ${name}${inTurn}: ${news}.`),
    buttons: [BUTTONS.details, BUTTONS.mute, BUTTONS.brief],
    file: files[0],
  };
}

function ofSignals(all: readonly SignalEvent[], workspace: Workspace): WarningText {
  const events = all.filter((event) => event.kind === 'file');
  const files = events.map(({ file }) => file);
  const ofBurst = all.find((event) => event.kind === 'burst');
  const shared = [BUTTONS.details, BUTTONS.warnLess];
  if (ofBurst && events.length === 0) return { message: burst(ofBurst), buttons: shared };
  if (ofBurst) {
    const sentence = (names: string): string => `${burst(ofBurst)} Of those, ${names} changed again and again.`;
    return { message: fitted(files, workspace, sentence), buttons: shared };
  }
  // Source is not to be ignored, even while it only follows other work.
  const noisy = events.every(({ noise }) => noise) ? files.find((file) => kindOf(file) !== 'source') : undefined;
  const outlook = events.every(({ isOrdinary }) => isOrdinary) ? ORDINARY : 'Too early to call it a loop.';
  const toIgnore = [BUTTONS.details, BUTTONS.ignore, BUTTONS.warnLess];
  if (events.length > 1) {
    const sentence = (names: string): string =>
      `${files.length} files ${together(events)}: ${names}. ${noisy ? 'It looks like the output of a tool.' : outlook}`;
    return { message: fitted(files, workspace, sentence), buttons: noisy ? toIgnore : shared, noisy };
  }
  // Going back says more than the number of writes does, and both would leave no room for the name.
  const event = events[0]!;
  const told: FileEvent = wentBack(event) ? { ...event, signals: ['oscillation'] } : { ...event, signals: ['churn'] };
  return {
    message: fitted(
      files,
      workspace,
      (name) => `${name} ${happened(told)}. ${event.noise ? NOISES[event.noise] : outlook}`,
    ),
    buttons: noisy ? toIgnore : [BUTTONS.details, BUTTONS.mute, BUTTONS.warnLess],
    file: files[0],
    noisy,
  };
}

const wentBack = ({ signals }: FileEvent): boolean => signals.includes('oscillation');

const together = (events: readonly FileEvent[]): string =>
  events.every(wentBack) ? 'went back to earlier versions' : 'were written again and again';

/** The sentence with as much of the files' names as fits in a warning. */
function fitted(
  files: readonly FileRef[],
  workspace: Workspace,
  sentence: (names: string) => string,
  total = files.length,
): string {
  for (let named = Math.min(files.length, MAX_NAMES); ; named--) {
    const rest = total > named ? [`${total - named} more`] : [];
    for (let room = MAX_WARNING_LENGTH; room >= (named > 1 ? MIN_NAME_LENGTH : 1); room--) {
      const names = files
        .slice(0, named)
        .map((file) => shortened(pathOf(file, workspace), room) + treeSuffix(file, workspace));
      const message = inert(sentence(listed([...names, ...rest])));
      if (message.length <= MAX_WARNING_LENGTH || room === 1) return shortened(message, MAX_WARNING_LENGTH);
    }
  }
}
