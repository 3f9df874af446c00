import { churnWindowMs, oscillationWindowMs, type Settings } from '../../settings';
import type { FileHistory, Written } from '../files/fileHistory';
import type { FileRef, LineRange } from '../files/fileRef';
import type { Step } from '../files/step';
import { followEpisode, touches } from '../lines/follow';
import { areNear } from '../lines/lineHistory';
import type { Change } from '../lines/change';
import { extended, filesOf, hasFile, type Episode } from './episode';

export const MAX_LOOPS = 200;

/** One new edit is often part of the loop, such as a debug print or an import. */
const EDITS_TO_END_A_LOOP = 2;

/** As many as fit in a sentence. */
const MAX_TELLINGS = 3;

/** `unwatched` is for a loop that was going on when ThrashWatch was turned off, and `dismissed` for "Not a loop". */
export type LoopState = 'looping' | 'stopped' | 'movedOn' | 'wentQuiet' | 'deleted' | 'unwatched' | 'dismissed';

/** What a connected agent can hear of its loop, from the mildest to the firmest. */
export type Rung = 'told' | 'toldToStop' | 'stopped';

export interface Telling {
  readonly agent: string;
  readonly rung: Rung;
  readonly timeOfDay: number;
  /** The loop's `likelyWrites` at that time. */
  readonly likelyWrites: number;
}

/** An episode that became a likely loop. */
export interface Loop extends Episode {
  readonly id: number;
  readonly state: LoopState;
  /** Its agent was stopped, and has not gone on since. */
  readonly isHalted?: boolean;
  /** The user has been shown it since it ended. */
  readonly isSeen: boolean;
  /** The agent's latest attempt has not been replaced by the user or by git. */
  readonly isOnDisk: boolean;
  /** How many of the agent's writes gave the signal of a likely loop. */
  readonly likelyWrites: number;
  /** The latest few, the oldest first. */
  readonly tellings: readonly Telling[];
}

export interface LoopRecord extends Loop {
  /** When a write last kept it going. */
  readonly activeAt: number;
  /** The new edits in its working tree since then. */
  readonly newEdits: number;
  /** Those edits have brought the file's confidence below that of a likely loop. */
  readonly isFading: boolean;
  /** The keys of its copies that have been deleted since then. */
  readonly gone: readonly string[];
}

/** The loops of this editor window, and the rules by which they open, end and come back. */
export class LoopList {
  /** The least recently active first. */
  records: readonly LoopRecord[] = [];
  private lastId = 0;
  /** The loops of each file, and of each series of copies, which is known by its first file. */
  private readonly ids = new WeakMap<FileHistory | FileRef, readonly number[]>();

  constructor(private readonly onEnd: (loop: Loop) => void) {}

  /** The latest first, as they stand at `now`. */
  all(now: number, settings: Settings): LoopRecord[] {
    return this.records.map((loop) => aged(loop, now, settings)).reverse();
  }

  get(id: number | undefined): LoopRecord | undefined {
    return this.records.find((loop) => loop.id === id);
  }

  /** The latest first. What the user has called no loop has no bearing on what comes after it. */
  of(owner: FileHistory | FileRef): LoopRecord[] {
    const ids = this.ids.get(owner);
    return ids ? this.records.filter(({ id, state }) => ids.includes(id) && state !== 'dismissed').reverse() : [];
  }

  /** Makes final what time has done, so that a longer window cannot bring back a loop that has ended. */
  age(now: number, settings: Settings): void {
    this.change((loop) => aged(loop, now, settings));
  }

  /** Opens, continues or reopens a loop if this write calls for it, and returns that loop. */
  takeWrite(history: FileHistory, written: Written, now: number, settings: Settings): Loop | undefined {
    const { signals, isAttempt, isUndo, undone, copies, total, assessment } = written;
    const owner = copies?.files[0] ?? history;
    const own = this.of(owner);
    const halted = own.find(({ isHalted }) => isHalted);
    // A formatter may still answer the edit that the agent was stopped at.
    if (halted && isUndo) return undefined;
    if (halted) this.resume(halted.id);

    const isLikely = signals.includes('likelyLoop');
    const landed = history.steps.at(-1)!.landed ?? [];
    const places = isLikely && total ? [assessment.lines!, ...landed] : landed;
    const isOpen = ({ state, activeAt }: LoopRecord): boolean =>
      state === 'looping' || (isLikely && now - activeAt <= oscillationWindowMs(settings));
    const before = own.find((loop) => isOpen(loop) && !liesElsewhere(loop, places));
    if (!isLikely && !(before && isAttempt)) return undefined;

    const id = before?.id ?? ++this.lastId;
    const others = own.filter((other) => other !== before);
    for (const each of [history, owner]) this.ids.set(each, [id, ...others.map((other) => other.id)]);
    const here = { lines: before?.lines ?? assessment.lines, tries: before?.tries ?? total?.tries ?? 0 };
    // A write that shows no lines, as a file's first does, stays with the loop that has already passed it.
    const isTheirs = ({ landed, write }: Step): boolean =>
      landed?.length ? liesElsewhere(here, landed) : others.some(({ lastWrite }) => write <= lastWrite);
    const theirs = others.length > 0 ? history.steps.filter(isTheirs) : [];
    const theirWrites = theirs.filter(({ author }) => author === 'agent').map(({ write }) => write);
    // A loop may open at the tool's write, and its agent is due a note from then on.
    const isAgents = !(isUndo && undone && before);
    const loop: LoopRecord = {
      ...extended(before, history, written, theirWrites),
      ...{ id, state: 'looping', isSeen: false, isOnDisk: true },
      ...{ activeAt: now, newEdits: 0, isFading: false, gone: [] },
      likelyWrites: (before?.likelyWrites ?? 0) + Number(isAgents && signals.includes('likelyLoop')),
      tellings: before?.tellings ?? [],
    };
    const kept = this.records.filter((other) => other.id !== id);
    if (kept.length >= MAX_LOOPS) {
      const oldestPast = kept.findIndex(({ state }) => state !== 'looping');
      kept.splice(Math.max(0, oldestPast), 1);
    }
    this.records = [...kept, loop];
    return loop;
  }

  /** Counts a new edit against the loops that it follows. */
  takeNewEdit(follows: (loop: Loop) => boolean, isStillLikely: (loop: Loop) => boolean): void {
    this.change((loop) => {
      if (loop.state !== 'looping' || !follows(loop)) return loop;
      const [newEdits, isFading] = [loop.newEdits + 1, !isStillLikely(loop)];
      const hasEnded = isFading && newEdits >= EDITS_TO_END_A_LOOP;
      return { ...loop, newEdits, isFading, state: hasEnded ? 'movedOn' : 'looping' };
    });
  }

  /** Takes any new version of a file. `change` is missing if it could not be compared with the one before. */
  takeVersion({ file, steps }: FileHistory, change: Change | undefined): void {
    this.change((loop) => {
      if (loop.file.key !== file.key) return loop;
      const followed = change ? followEpisode(loop, change) : loop;
      if (loop.state !== 'looping') return followed;
      const leavesLines = change && loop.lines && !touches(change, loop.lines);
      return { ...followed, steps, isOnDisk: loop.isOnDisk && (steps.at(-1)?.author === 'agent' || !!leavesLines) };
    });
  }

  /** A series of copies ends when its latest is deleted, or when no more than one is left. */
  takeDelete({ key }: FileRef): void {
    this.change((loop) => {
      if (loop.state !== 'looping' || !hasFile(loop, key)) return loop;
      const gone = [...new Set([...loop.gone, key])];
      const isOver = key === loop.file.key || gone.length >= filesOf(loop).length - 1;
      return { ...loop, gone, state: isOver ? 'deleted' : 'looping' };
    });
  }

  unwatch(): void {
    this.change((loop) => (loop.state === 'looping' ? { ...loop, state: 'unwatched' } : loop));
  }

  dismiss(id: number): void {
    this.change((loop) => (loop.id === id ? { ...loop, state: 'dismissed', isSeen: true, isHalted: false } : loop));
  }

  /** A loop that is still going has not been seen to its end. */
  markSeen(ids: readonly number[]): void {
    this.change((loop) => (loop.state !== 'looping' && ids.includes(loop.id) ? { ...loop, isSeen: true } : loop));
  }

  takeTelling(id: number, telling: Telling): void {
    const ending = telling.rung === 'stopped' ? ({ state: 'stopped', isHalted: true } as const) : {};
    const tellings = (loop: Loop): Telling[] => [...loop.tellings, telling].slice(-MAX_TELLINGS);
    this.change((loop) => (loop.id === id ? { ...loop, ...ending, tellings: tellings(loop) } : loop));
  }

  resume(id: number): void {
    this.change((loop) => (loop.id === id ? { ...loop, isHalted: false } : loop));
  }

  forget(isForgotten: (loop: Loop) => boolean): void {
    this.records = this.records.filter((loop) => !isForgotten(loop));
  }

  private change(changed: (loop: LoopRecord) => LoopRecord): void {
    const before = this.records;
    this.records = before.map(changed);
    for (const [i, loop] of this.records.entries())
      if (before[i]!.state === 'looping' && loop.state !== 'looping') this.onEnd(loop);
  }
}

/** Whether the places are known to be other lines than the loop's. A loop of the whole file lies everywhere. */
const liesElsewhere = ({ lines, tries }: Pick<Loop, 'lines' | 'tries'>, places: readonly LineRange[]): boolean =>
  !!lines && tries > 0 && places.length > 0 && !places.some((place) => areNear(place, lines));

function aged(loop: LoopRecord, now: number, settings: Settings): LoopRecord {
  if (loop.state !== 'looping' || now < loop.activeAt + churnWindowMs(settings)) return loop;
  return { ...loop, state: loop.isFading ? 'movedOn' : 'wentQuiet' };
}
