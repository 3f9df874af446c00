import { oscillationWindowMs, type Settings } from '../settings';
import { hasFile, isLoopLevel, isOpen, shownLevel, type Alarm } from './alarms/alarm';
import { worthOf } from './alarms/alarmList';
import { released, seen } from './alarms/states';
import type { FileRef } from './basics/fileRef';
import type { AgentWrite, Author, Snapshot } from './basics/version';
import type { FileEvent } from './files/event';
import type { FileHistory } from './files/fileHistory';
import type { Input } from './inputs';
import { Memory } from './memory/memory';
import type { Outcome } from './outcome';
import { Reports } from './surfaces/reports';
import type { View } from './surfaces/views';
import { Warner } from './surfaces/warner';

const NOTHING: Outcome = { tripped: false, events: [] };

/** An alarm remembers this many messages to agents, which is as many as can be told in a line or two. */
const MAX_TELLINGS = 3;

/**
 * The way into the core: writes go in, and signals and alarms come out. It has no clock, so `now` is always given.
 */
export class Detector {
  readonly reports: Reports;
  private readonly memory: Memory;
  private readonly warner: Warner;

  constructor(settings: Settings) {
    this.memory = new Memory(settings);
    this.reports = new Reports(this.memory);
    this.warner = new Warner(this.memory, this.reports);
  }

  apply(input: Input, now: number): Outcome {
    this.settle(now);
    const outcome = this.take(input, now);
    this.memory.followRenames(now);
    this.settle(now);
    return outcome;
  }

  view(now: number): View {
    return this.reports.view(now);
  }

  hasHistory(key: string): boolean {
    return this.memory.files.get(key) !== undefined;
  }

  /** The files that have a history, and those that only have an alarm left. */
  knownFiles(): FileRef[] {
    const all = [...this.memory.files.all(), ...this.memory.alarms.all];
    return [...new Map(all.map(({ file }) => [file.key, file])).values()];
  }

  /**
   * Ends the alarms whose time is up, and withdraws warnings that are no longer true. This runs before and after each
   * input, so that a changed setting cannot bring back what has ended.
   */
  private settle(now: number): void {
    const { settings, alarms, burst } = this.memory;
    alarms.age(now, settings);
    if (burst.going && !this.view(now).burst) burst.going = undefined;
    this.warner.withdrawStale();
  }

  private take(input: Input, now: number): Outcome {
    const { memory } = this;
    const { files, alarms, mutes } = memory;
    const isMeant = (alarm: Alarm): boolean =>
      'file' in input ? hasFile(alarm, input.file.key) : 'id' in input && alarm.id === input.id;
    switch (input.kind) {
      case 'write':
        return this.write(input, now);
      case 'unread':
        memory.pulse.add(input.count, true, now);
        return this.countTowardBurst(input.count, undefined, now);
      case 'tick':
        return { ...NOTHING, warnings: this.warner.takeDue(now) };
      case 'baseline':
        this.baseline(input, input.author, now);
        break;
      case 'delete':
        files.get(input.file.key)?.weighing.bookmark.activity.touch(input.file, now);
        alarms.takeDelete(input.file, now);
        break;
      case 'takenBack':
        memory.startAfresh(input.file.key, 'takenBack', now);
        break;
      case 'treeRemoved':
        alarms.takeRemovedTree(input.file, now);
        break;
      case 'unwatch':
      case 'forget':
        files.remove(input.file.key);
        memory.burst.forget(input.file.key);
        if (input.kind === 'forget') alarms.forget(isMeant);
        else alarms.end(isMeant, 'unwatched', now);
        break;
      case 'mute':
        mutes.set(input.file.key, input.file);
        memory.burst.forget(input.file.key);
        break;
      case 'unmute':
        mutes.delete(input.file.key);
        break;
      case 'seen':
        alarms.move(({ id }) => input.ids.includes(id), seen);
        break;
      case 'dismiss':
        memory.dismiss(input.id, now);
        break;
      case 'told':
        return this.told(input, now);
      case 'wentOn':
        alarms.change(
          (alarm) => isMeant(alarm) && isOpen(alarm),
          ({ editsSinceTold }) => ({ editsSinceTold: editsSinceTold + 1 }),
        );
        alarms.move(isMeant, released);
        break;
      case 'settings':
        this.configure(input.settings, now);
        break;
      case 'reset':
        memory.forgetAll();
        break;
    }
    return NOTHING;
  }

  private told({ id, telling, editing = [] }: Extract<Input, { kind: 'told' }>, now: number): Outcome {
    const { memory } = this;
    memory.alarms.change(
      (alarm) => alarm.id === id,
      ({ tellings }) => ({ tellings: [...tellings, telling].slice(-MAX_TELLINGS), editsSinceTold: 0 }),
    );
    if (telling.rung !== 'stopped') return NOTHING;
    memory.stop(id, editing, now);
    // A stop always warns at once, even if the file has only just given another warning.
    const stopped = this.reports.alarm(id, now);
    const warns = stopped?.state === 'halted' && memory.settings.notifications;
    return { ...NOTHING, warnings: warns ? [{ kind: 'stop', alarms: [stopped] }] : [] };
  }

  private write(snapshot: AgentWrite, now: number): Outcome {
    const { settings, copies, pulse, alarms } = this.memory;
    const { file, at } = snapshot;
    return this.update(file, (history): Outcome => {
      if (history.knows(snapshot)) return { ...NOTHING, duplicate: true };
      const series = history.isNew ? copies.add(snapshot, at - oscillationWindowMs(settings)) : undefined;
      const written = history.write(snapshot, settings, series);
      pulse.add(1, false, now);

      const { signals, writes, excuse, assessment, level } = written;
      const muted = this.memory.isMuted({ file, copies: series });
      const isLooping = level !== undefined && isLoopLevel(level, settings);
      const facts = { signals, writes, assessment, excuse, muted, mayBeLoop: isLooping || level === 'suspected' };
      const events: FileEvent[] = signals.length > 0 ? [{ kind: 'file', at: now, file, ...facts }] : [];
      alarms.takeVersion(history, written.change);
      const alarm = alarms.takeWrite(history, written, events[0], now, settings);
      if (alarm && isLooping && !muted && (level === 'likely' || alarm.level !== 'likely')) this.warner.add(alarm, now);

      // A muted file's writes do not count toward a burst, or muting a noisy file would not silence it.
      const burst = muted || snapshot.isWeighedOnly ? NOTHING : this.countTowardBurst(1, file, now);
      return { tripped: (isLooping && !muted) || burst.tripped, events: [...events, ...burst.events] };
    });
  }

  private baseline(snapshot: Snapshot, author: Author, now: number): void {
    const { alarms, files, settings } = this.memory;
    const mayBeRenamed = ({ file }: Alarm): boolean => files.get(file.key)?.versions.current === snapshot.version.sha1;
    // A branch switch must not fill the table with files that no one works on.
    if (author === 'git' && !this.hasHistory(snapshot.file.key) && !alarms.all.some(mayBeRenamed)) return;
    // Resolving a new conflict is a new job, however often the same lines have had one before.
    if (author === 'git' && files.get(snapshot.file.key)?.gainsConflict(snapshot.version))
      this.memory.startAfresh(snapshot.file.key, 'conflict', now);
    this.update(snapshot.file, (history) => {
      const replaced = history.baseline(snapshot, author, settings);
      if (replaced) alarms.takeVersion(history, replaced.change);
    });
  }

  private countTowardBurst(count: number, file: FileRef | undefined, now: number): Outcome {
    const { memory } = this;
    const { settings, burst, bursts, alarms } = memory;
    const event = burst.add(count, file, now, settings.burstThreshold);
    if (!event) return NOTHING;
    const isNew = event !== bursts?.latest;
    if (isNew) memory.bursts = { count: (bursts?.count ?? 0) + 1, latest: event };
    const keys = burst.takeFiles();
    alarms.change(
      (alarm) => isOpen(alarm) && keys.includes(alarm.file.key) && alarm.bursts?.at !== event.at,
      ({ bursts }) => ({ bursts: { count: (bursts?.count ?? 0) + 1, at: event.at } }),
    );
    if (burst.going?.at === now) this.warner.addBurst(now);
    return { tripped: shownLevel('busy', settings) !== undefined, events: isNew ? [event] : [] };
  }

  private configure(settings: Settings, now: number): void {
    const { memory } = this;
    for (const { versions } of memory.files.all()) versions.trim(settings.historyLength);
    memory.settings = settings;
    if (settings.enabled) return;
    memory.forgetWrites();
    memory.alarms.end(() => true, 'unwatched', now);
  }

  private update<T>(file: FileRef, change: (history: FileHistory) => T): T {
    const { trees, files, alarms } = this.memory;
    trees.set(file.tree.key, file.tree);
    // When there are too many files, those with an alarm are kept longest, and then those that were written twice.
    let byAlarm: Map<string, number> | undefined;
    const worth = ({ file, writeCount }: FileHistory): number => {
      byAlarm ??= new Map(alarms.all.toReversed().map((alarm) => [alarm.file.key, 1 + worthOf(alarm)]));
      return byAlarm.get(file.key) ?? Number(writeCount > 1);
    };
    return files.update(file, worth, change);
  }
}
