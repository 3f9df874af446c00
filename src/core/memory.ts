import { LRUCache } from 'lru-cache';
import { churnWindowMs, oscillationWindowMs, type Settings } from '../settings';
import { BurstCounter } from './burst';
import type { SignalEvent } from './events';
import { CopyFinder } from './files/copies';
import type { FileRef, WorkingTree } from './files/fileRef';
import { FileTable, MAX_TREES } from './files/fileTable';
import { areInStep, filesOf, type FileOrSeries } from './loops/episode';
import { LoopList, type Loop } from './loops/loopList';
import { Pulse } from './pulse';
import { SignalList } from './signalList';
import { WarningQueue } from './warningQueue';

/** Each takes a click, so no one reaches this. */
const MAX_MUTES = 1000;

/** All that the core remembers. `Detector` changes it, and `Reports` reads it. */
export class Memory {
  files = new FileTable();
  readonly loops = new LoopList((ended) => this.endSignalsOf(ended));
  readonly signals = new SignalList((key) => this.warnings.signals.cancel(key));
  readonly mutes = new LRUCache<string, FileRef>({ max: MAX_MUTES });
  readonly trees = new LRUCache<string, WorkingTree>({ max: MAX_TREES });
  pulse = new Pulse();
  burst = new BurstCounter();
  copies = new CopyFinder();
  /** The two kinds are throttled apart, so that a weak signal cannot use up a loop's warning. Loops wait by id. */
  warnings = { loops: new WarningQueue<number>(), signals: new WarningQueue<SignalEvent>() };

  constructor(public settings: Settings) {}

  isRecent(at: number, now: number): boolean {
    return now < at + churnWindowMs(this.settings);
  }

  isMuted(subject: FileOrSeries): boolean {
    return filesOf(subject).some(({ key }) => this.mutes.has(key));
  }

  /** Closes a loop, and holds nothing that was part of it against its files. They stay watched. */
  dismiss(id: number, now: number): void {
    const loop = this.loops.get(id);
    if (!loop || loop.state === 'dismissed') return;
    const keys = this.keysOf(loop);
    this.loops.dismiss(id);
    // By then, what the files have gathered is news of its own.
    if (now - loop.activeAt > oscillationWindowMs(this.settings)) return;
    if (loop.copies) this.copies.forget(loop.copies);
    for (const key of keys) {
      const going = this.loops.records.filter(({ file, state }) => file.key === key && state === 'looping');
      this.files.get(key)?.pardon(going.flatMap(({ lines }) => lines ?? []));
      this.signals.forget(key);
      this.burst.forget(key);
    }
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
    this.signals.clear();
    this.mutes.clear();
    this.trees.clear();
    this.pulse = new Pulse();
  }

  private endSignalsOf(loop: Loop): void {
    const keys = this.keysOf(loop);
    this.signals.endAlerts(({ file }) => keys.includes(file.key));
  }

  /** A loop's own files, and the listed files that the agent wrote in turn with it and has left along with it. */
  private keysOf(loop: Loop): string[] {
    const inTurn = this.signals.all().flatMap(({ latest: { file } }) => {
      const steps = this.files.get(file.key)?.steps ?? [];
      const since = steps.filter(({ author, at }) => author === 'agent' && at > loop.endedAt);
      const span = { file, steps, startedAt: loop.startedAt, endedAt: Infinity };
      return since.length <= 1 && areInStep(loop, span) ? file : [];
    });
    return [...filesOf(loop), ...inTurn].map(({ key }) => key);
  }
}
