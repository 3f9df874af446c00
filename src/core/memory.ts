import { LRUCache } from 'lru-cache';
import { churnWindowMs, type Settings } from '../settings';
import { BurstCounter } from './burst';
import type { SignalEvent } from './events';
import { CopyFinder } from './files/copies';
import type { FileRef } from './files/fileRef';
import { FileTable } from './files/fileTable';
import { LoopList } from './loops/loopList';
import { SignalList } from './signalList';
import { WarningQueue } from './warnings';

/** Each takes a click, so no one reaches this. */
const MAX_MUTES = 1000;

/** All that the core remembers. `Detector` changes it, and `Reports` reads it. */
export class Memory {
  files = new FileTable();
  readonly loops = new LoopList();
  signals = new SignalList();
  readonly mutes = new LRUCache<string, FileRef>({ max: MAX_MUTES });
  /** The first two working trees that were heard from. With a second, a file's name no longer says where it is. */
  readonly trees = new Set<string>();
  burst = new BurstCounter();
  copies = new CopyFinder();
  /** The two kinds are throttled apart, so that a weak signal cannot use up a loop's warning. Loops wait by id. */
  warnings = { loops: new WarningQueue<number>(), signals: new WarningQueue<SignalEvent>() };

  constructor(public settings: Settings) {}

  isRecent(at: number, now: number): boolean {
    return now < at + churnWindowMs(this.settings);
  }

  /** Forgets what is needed to judge the next write, and keeps what there is to tell. */
  forgetWrites(): void {
    this.files = new FileTable();
    this.burst = new BurstCounter();
    this.copies = new CopyFinder();
    this.signals.endAlerts(() => true);
    this.warnings = { loops: new WarningQueue(), signals: new WarningQueue() };
  }

  forgetAll(): void {
    this.forgetWrites();
    this.loops.forget(() => true);
    this.signals = new SignalList();
    this.mutes.clear();
    this.trees.clear();
  }
}
