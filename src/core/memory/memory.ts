import { LRUCache } from 'lru-cache';
import { churnWindowMs, oscillationWindowMs, type Settings } from '../../settings';
import { filesOf, hasFile, isOpen, isRaised, type Alarm, type FileOrSeries, type FreshStart } from '../alarms/alarm';
import { AlarmList } from '../alarms/alarmList';
import { ended, halted, undeleted } from '../alarms/states';
import type { FileRef, WorkingTree } from '../basics/fileRef';
import { FileTable, MAX_TREES } from '../files/fileTable';
import { BURST_ID, BURST_KEY, BurstCounter, type BurstEvent } from '../signals/burst';
import { CopyFinder } from '../work/copies';
import { Pulse } from './pulse';
import { WarningQueue } from './warningQueue';

/** Each mute takes a click, so no user reaches this bound. */
const MAX_MUTES = 1000;

/** A rename arrives as a delete and a new file. They come within this time of each other, in either order. */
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
  /** Each kind has its own queue, so that a warning of a weak signal cannot hold back the warning of a likely loop. */
  warnings = { likely: new WarningQueue(), weak: new WarningQueue() };

  constructor(public settings: Settings) {}

  isRecent(at: number, now: number): boolean {
    return now < at + churnWindowMs(this.settings);
  }

  isMuted(subject: FileOrSeries): boolean {
    return filesOf(subject).some(({ key }) => this.mutes.has(key));
  }

  /**
   * The user has said "Not a loop". This ends the alarm, and any weaker ones in files that the agent wrote in turn with
   * it. Those files start afresh, and stay watched.
   */
  dismiss(id: number, now: number): void {
    if (id === BURST_ID) {
      this.burst = new BurstCounter();
      return this.warnings.weak.forget(BURST_KEY);
    }
    const { alarms } = this;
    const alarm = alarms.get(id);
    if (!alarm || alarm.ending === 'dismissed') return;
    const all = [alarm, ...alarms.inStepWith(alarm).filter(({ level }) => level !== 'likely')];
    // The user may click "Not a loop" on a loop that has already ended. If it ended long ago, or the file is in a new
    // loop by now, the file keeps its history.
    const isOutdated = (past: Alarm): boolean =>
      !isOpen(past) &&
      (now - past.activeAt > oscillationWindowMs(this.settings) ||
        alarms.all.some((other) => isRaised(other) && other.level !== 'busy' && hasFile(other, past.file.key)));
    const files = all.filter((each) => !isOutdated(each)).flatMap(filesOf);
    alarms.move(
      (each) => all.includes(each),
      (each) => ended(each, 'dismissed', now),
    );
    for (const { key } of files) this.startAfresh(key, 'dismissed', now);
  }

  /** Ends the loop that an agent was stopped for, and any other in the files that it was `editing`. */
  stop(id: number, editing: readonly string[], now: number): void {
    const loop = this.alarms.get(id);
    if (!loop || loop.ending === 'dismissed') return;
    this.alarms.move(
      (alarm) => alarm === loop,
      (alarm) => halted(alarm, now),
    );
    for (const key of new Set([...filesOf(loop).map(({ key }) => key), ...editing]))
      this.startAfresh(key, 'stopped', now);
  }

  /** The one way to start afresh. The file's loops end, and it gets the history of a file that was just opened. */
  startAfresh(key: string, why: FreshStart, now: number): void {
    const { alarms } = this;
    for (const alarm of alarms.all) if (alarm.copies && hasFile(alarm, key)) this.copies.forget(alarm.copies);
    alarms.forget(({ file, level, ending }) => file.key === key && level === 'busy' && ending !== 'dismissed');
    alarms.end((alarm) => hasFile(alarm, key), why, now);
    // The user has not stepped in at a conflict, so the writes that resolve one conflict after another still add up to
    // churn.
    const keepsCounting = why === 'conflict';
    this.files.replace(key, (history) => history.asJustOpened(now, this.settings, keepsCounting));
    if (keepsCounting) return;
    this.burst.forget(key);
    for (const queue of Object.values(this.warnings)) queue.forget(key);
  }

  /**
   * A file that has just been deleted was renamed if a new file has the same content. Its history and its alarms then
   * move to the new name.
   */
  followRenames(now: number): void {
    const { alarms, files } = this;
    for (const { file, ending, endedAt, copies } of alarms.all) {
      const gone = ending === 'deleted' && !copies && now - endedAt < RENAME_MS && files.get(file.key);
      if (!gone) continue;
      const heir = files.all().find((other) => gone.isRenamedTo(other))?.file;
      if (!heir) continue;
      files.rename(gone, heir);
      alarms.move(
        (alarm) => alarm.file.key === file.key,
        (alarm) => undeleted({ ...alarm, file: heir }),
      );
    }
  }

  /** Forgets all that is needed to judge the next write. The alarms stay, so that past loops can still be shown. */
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
