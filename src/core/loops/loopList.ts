import { churnWindowMs, oscillationWindowMs, type Settings } from '../../settings';
import type { FileHistory, Written } from '../files/fileHistory';
import type { FileRef } from '../files/fileRef';
import { followEpisode, touches } from '../lines/follow';
import type { Change } from '../lines/spots';
import { extended, type Episode } from './episode';

export const MAX_LOOPS = 200;

/** One new edit is often part of the loop, such as a debug print or an import. */
const EDITS_TO_END_A_LOOP = 2;

/** As many as fit in a sentence. */
const MAX_TELLINGS = 3;

/** `unwatched` is for a loop that was going on when ThrashWatch was turned off. */
export type LoopState = 'looping' | 'stopped' | 'movedOn' | 'wentQuiet' | 'deleted' | 'unwatched';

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
}

/** The loops of this editor window, and the rules by which they open, end and come back. */
export class LoopList {
  /** The least recently active first. */
  records: readonly LoopRecord[] = [];
  private lastId = 0;
  /** The latest loop of each file, and of each series of copies, which is known by its first file. */
  private readonly ids = new WeakMap<FileHistory | FileRef, number>();

  /** The latest first, as they stand at `now`. */
  all(now: number, settings: Settings): LoopRecord[] {
    return this.records.map((loop) => aged(loop, now, settings)).reverse();
  }

  get(id: number | undefined): LoopRecord | undefined {
    return this.records.find((loop) => loop.id === id);
  }

  latestOf(history: FileHistory): LoopRecord | undefined {
    return this.get(this.ids.get(history));
  }

  /** Makes final what time has done, so that a longer window cannot bring back a loop that has ended. */
  age(now: number, settings: Settings): void {
    this.change((loop) => aged(loop, now, settings));
  }

  /** Opens, continues or reopens the file's loop if this write calls for it, and says whether it did. */
  takeWrite(history: FileHistory, written: Written, now: number, settings: Settings): boolean {
    const { signals, isAttempt, isUndo, undone, copies } = written;
    const series = copies?.files[0];
    const latest = this.get(this.ids.get(series ?? history));
    // A formatter may still answer the edit that the agent was stopped at.
    if (latest?.isHalted && isUndo) return false;
    if (latest?.isHalted) this.resume(latest.id);
    const isLooping = latest?.state === 'looping';
    if (!signals.includes('likelyLoop') && !(isLooping && isAttempt)) return false;
    const isRelapse = latest !== undefined && now - latest.activeAt <= oscillationWindowMs(settings);
    const before = isLooping || isRelapse ? latest : undefined;
    const id = before?.id ?? ++this.lastId;
    this.ids.set(history, id).set(series ?? history, id);
    // A loop may open at the tool's write, and its agent is due a note from then on.
    const isAgents = !(isUndo && undone && before);
    const loop: LoopRecord = {
      ...extended(before, history, written),
      ...{ id, state: 'looping', isSeen: false, isOnDisk: true },
      ...{ activeAt: now, newEdits: 0, isFading: false },
      likelyWrites: (before?.likelyWrites ?? 0) + Number(isAgents && signals.includes('likelyLoop')),
      tellings: before?.tellings ?? [],
    };
    const others = this.records.filter((other) => other.id !== before?.id);
    if (others.length >= MAX_LOOPS) {
      const oldestPast = others.findIndex(({ state }) => state !== 'looping');
      others.splice(Math.max(0, oldestPast), 1);
    }
    this.records = [...others, loop];
    return true;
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

  end(state: LoopState, isEnding: (loop: Loop) => boolean): void {
    this.change((loop) => (loop.state === 'looping' && isEnding(loop) ? { ...loop, state } : loop));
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
    this.records = this.records.map(changed);
  }
}

/** When a loop ends if nothing more is written. */
export const quietAt = ({ activeAt }: LoopRecord, settings: Settings): number => activeAt + churnWindowMs(settings);

function aged(loop: LoopRecord, now: number, settings: Settings): LoopRecord {
  if (loop.state !== 'looping' || now < quietAt(loop, settings)) return loop;
  return { ...loop, state: loop.isFading ? 'movedOn' : 'wentQuiet' };
}
