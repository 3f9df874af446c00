import { LRUCache } from 'lru-cache';
import { churnWindowMs, oscillationWindowMs, type Settings } from '../settings';
import { filesOf, type FileOrSeries } from './alarms/alarm';
import { AlarmList } from './alarms/alarmList';
import { BURST_ID, BURST_KEY, BurstCounter } from './burst';
import type { BurstEvent } from './events';
import { CopyFinder } from './files/copies';
import type { FileRef, WorkingTree } from './files/fileRef';
import { FileTable, MAX_TREES } from './files/fileTable';
import { Pulse } from './surfaces/pulse';
import { WarningQueue } from './warnings/queue';

/** Each takes a click, so no one reaches this. */
const MAX_MUTES = 1000;

/** The two halves of a rename are reported within this time of each other, in either order. */
const RENAME_MS = 5000;

/** All that the core remembers. `Detector` changes it, and `Reports` reads it. */
export class Memory {
  files = new FileTable();
  readonly alarms = new AlarmList();
  readonly mutes = new LRUCache<string, FileRef>({ max: MAX_MUTES });
  readonly trees = new LRUCache<string, WorkingTree>({ max: MAX_TREES });
  pulse = new Pulse();
  burst = new BurstCounter();
  bursts?: { readonly count: number; readonly latest: BurstEvent };
  copies = new CopyFinder();
  /** The two kinds are throttled apart, so that a weak signal cannot use up a likely loop's warning. */
  warnings = { likely: new WarningQueue(), weak: new WarningQueue() };

  constructor(public settings: Settings) {}

  isRecent(at: number, now: number): boolean {
    return now < at + churnWindowMs(this.settings);
  }

  isMuted(subject: FileOrSeries): boolean {
    return filesOf(subject).some(({ key }) => this.mutes.has(key));
  }

  /** Closes an alarm and the weak ones that took turns with it. Their files start afresh, and stay watched. */
  dismiss(id: number, now: number): void {
    if (id === BURST_ID) {
      this.burst = new BurstCounter();
      return this.warnings.weak.forget(BURST_KEY);
    }
    const { alarms } = this;
    const alarm = alarms.get(id);
    if (!alarm || alarm.state === 'dismissed') return;
    const all = [alarm, ...alarms.inStepWith(alarm).filter(({ level }) => level !== 'likely')];
    alarms.change((each) => all.includes(each), { state: 'dismissed', endedAt: now, isSeen: true, isHalted: false });
    // By then, what the files have gathered is news of its own.
    if (now - alarm.activeAt > oscillationWindowMs(this.settings)) return;
    if (alarm.copies) this.copies.forget(alarm.copies);
    for (const { key } of all.flatMap(filesOf)) {
      alarms.forget(({ file, level, state }) => file.key === key && level === 'busy' && state !== 'dismissed');
      const going = alarms.all.filter(({ file, state }) => file.key === key && state === 'going');
      this.files.startAfresh(
        key,
        going.flatMap(({ lines }) => lines ?? []),
      );
      this.burst.forget(key);
      for (const queue of Object.values(this.warnings)) queue.forget(key);
    }
  }

  /** A file that has just gone was renamed if a new one holds the same. Its history and its alarms go along. */
  followRenames(now: number): void {
    const { alarms, files } = this;
    for (const { file, state, endedAt = 0, copies } of alarms.all) {
      const gone = state === 'deleted' && !copies && now - endedAt < RENAME_MS && files.get(file.key);
      if (!gone) continue;
      const heir = files.all().find((other) => gone.isRenamedTo(other))?.file;
      if (!heir) continue;
      files.rename(gone, heir);
      alarms.change(
        (alarm) => alarm.file.key === file.key,
        (alarm) => ({
          file: heir,
          ...(alarm.state === 'deleted' && { state: 'going', endedAt: undefined }),
        }),
      );
    }
  }

  /** Forgets what is needed to judge the next write, and keeps what there is to tell. */
  forgetWrites(): void {
    this.files = new FileTable();
    this.burst = new BurstCounter();
    this.copies = new CopyFinder();
    this.warnings = { likely: new WarningQueue(), weak: new WarningQueue() };
  }

  forgetAll(): void {
    this.forgetWrites();
    this.alarms.forget(() => true);
    this.mutes.clear();
    this.trees.clear();
    [this.pulse, this.bursts] = [new Pulse(), undefined];
  }
}
