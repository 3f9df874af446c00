import { BoundedMap } from '../boundedMap';
import { churnWindowMs, type Settings } from '../settings';
import { BurstCounter } from './burst';
import { CopyFinder } from './files/copies';
import type { FileHistory } from './files/fileHistory';
import { FileTable } from './files/fileTable';
import { GeneratorFinder } from './files/generators';
import { LoopList } from './loops/loopList';
import { SignalList } from './signalList';
import type { Assessment, FileRef, SignalEvent } from './types';
import { afterWorkElsewhere } from './verdict/judge';
import { WarningQueue } from './warnings';

/** Each takes a click, so no one reaches this. */
const MAX_MUTES = 1000;

/** Far more agents than one machine runs. */
const MAX_TREES = 100;

/** All that the core remembers. `Detector` changes it, and `Reports` reads it. */
export class Memory {
  files = new FileTable();
  readonly loops = new LoopList();
  signals = new SignalList();
  readonly mutes = new BoundedMap<string, FileRef>(MAX_MUTES);
  /** For each working tree that has been heard from, its edits on new ground so far. */
  readonly newEdits = new BoundedMap<string, number>(MAX_TREES);
  burst = new BurstCounter();
  copies = new CopyFinder();
  generators = new GeneratorFinder();
  /** The two kinds are throttled apart, so that a weak signal cannot use up a loop's warning. Loops wait by id. */
  warnings = { loops: new WarningQueue<number>(), signals: new WarningQueue<SignalEvent>() };

  constructor(public settings: Settings) {}

  /** The file's assessment, less what the agent has since done in the other files of its working tree. */
  assessmentOf({ assessment, file, newEditsMark }: FileHistory): Assessment {
    return afterWorkElsewhere(assessment, Math.max(0, (this.newEdits.get(file.tree.key) ?? 0) - newEditsMark));
  }

  isRecent(at: number, now: number): boolean {
    return now < at + churnWindowMs(this.settings);
  }

  /** Forgets what is needed to judge the next write, and keeps what there is to tell. */
  forgetWrites(): void {
    this.files = new FileTable();
    this.burst = new BurstCounter();
    this.copies = new CopyFinder();
    this.generators = new GeneratorFinder();
    this.warnings = { loops: new WarningQueue(), signals: new WarningQueue() };
  }

  forgetAll(): void {
    this.forgetWrites();
    this.loops.forget(() => true);
    this.signals = new SignalList();
    this.mutes.clear();
    this.newEdits.clear();
  }
}
