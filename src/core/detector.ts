import { churnWindowMs, oscillationWindowMs, type Settings } from '../settings';
import { BURST_WINDOW_MS } from './burst';
import type { BurstEvent, FileEvent, Outcome, Warning } from './events';
import type { FileHistory, Written } from './files/fileHistory';
import type { FileRef } from './files/fileRef';
import type { AgentWrite, Author, Input, Snapshot } from './inputs';
import type { Loop } from './loops/loopList';
import { Memory } from './memory';
import { Reports } from './reports';
import { callsForWarning, isOrdinary } from './standing';
import type { View } from './views';

const NOTHING: Outcome = { tripped: false, events: [] };

/** No file's key is empty, so this one can stand for a burst. */
const BURST_KEY = '';

/** Writes in, signals and loops out. It has no clock of its own: `now` is always an argument. */
export class Detector {
  readonly reports: Reports;
  private readonly memory: Memory;

  constructor(settings: Settings) {
    this.memory = new Memory(settings);
    this.reports = new Reports(this.memory);
  }

  apply(input: Input, now: number): Outcome {
    const { memory } = this;
    const { settings, files, loops, mutes } = memory;
    loops.age(now, settings);
    switch (input.kind) {
      case 'write':
        return this.write(input, now);
      case 'unread':
        return this.countTowardBurst(input.count, now);
      case 'tick':
        return { ...NOTHING, warnings: this.takeDueWarnings(now) };
      case 'baseline':
        this.baseline(input, input.author, now);
        break;
      case 'delete':
        memory.signals.endAlerts(({ file }) => file.key === input.file.key);
        loops.end('deleted', ({ file }) => file.key === input.file.key);
        break;
      case 'forget':
        files.remove(input.file.key);
        loops.forget(({ file }) => file.key === input.file.key);
        memory.signals.forget(input.file.key);
        this.cancelWarnings(input.file);
        break;
      case 'mute':
        mutes.set(input.file.key, input.file);
        this.cancelWarnings(input.file);
        break;
      case 'unmute':
        mutes.delete(input.file.key);
        break;
      case 'seen':
        loops.markSeen(input.loopIds);
        break;
      case 'told': {
        loops.takeTelling(input.loopId, input.telling);
        // A stop warns at once, whatever the throttle says.
        const loop = loops.get(input.loopId);
        return loop?.isHalted && settings.notifications ? { ...NOTHING, warnings: [{ kind: 'stop', loop }] } : NOTHING;
      }
      case 'wentOn':
        loops.resume(input.loopId);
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

  view(now: number): View {
    return this.reports.view(now);
  }

  tracks(key: string): boolean {
    return this.memory.files.get(key) !== undefined;
  }

  /** The tracked files, and those that are only listed. */
  knownFiles(): FileRef[] {
    const { files, loops, signals } = this.memory;
    const all = [...files.all(), ...signals.all().map(({ latest }) => latest), ...loops.records];
    return [...new Map(all.map(({ file }) => [file.key, file])).values()];
  }

  private write(snapshot: AgentWrite, now: number): Outcome {
    const { settings, mutes, copies } = this.memory;
    const { file, version, at } = snapshot;
    return this.update(file, now, (history): Outcome => {
      if (history.knows(snapshot)) return { ...NOTHING, duplicate: true };
      const since = at - oscillationWindowMs(settings);
      const series = history.isNew ? copies.add(file, version.lines, at, since) : undefined;
      const written = history.write(snapshot, settings, series);
      this.updateLoops(history, written, now);

      const muted = (series?.files ?? [file]).some(({ key }) => mutes.has(key));
      // Whoever mutes a noisy file does not want to hear of it as "many files".
      const burst = muted || snapshot.isWeighedOnly ? NOTHING : this.countTowardBurst(1, now);
      const { signals, writes, noise, assessment } = written;
      if (signals.length === 0) return burst;
      const facts = { signals, writes, assessment, noise, isOrdinary: isOrdinary(written) };
      const event: FileEvent = { kind: 'file', at: now, file, muted, ...facts };
      return { tripped: this.signal(event, history) || burst.tripped, events: [event, ...burst.events] };
    });
  }

  private baseline(snapshot: Snapshot, author: Author, now: number): void {
    // A branch switch must not fill the table with files that no one works on.
    if (author === 'git' && !this.tracks(snapshot.file.key)) return;
    this.update(snapshot.file, now, (history) => {
      const replaced = history.baseline(snapshot, author, this.memory.settings);
      if (replaced) this.memory.loops.takeVersion(history, replaced.change);
    });
  }

  private updateLoops(history: FileHistory, written: Written, now: number): void {
    const { memory } = this;
    const { key, tree } = history.file;
    memory.loops.takeVersion(history, written.change);
    if (memory.loops.takeWrite(history, written, now, memory.settings)) {
      // The loop takes over from the weaker news of its file.
      history.dropSuspicion();
      memory.signals.forget(key);
      memory.warnings.signals.cancel(key);
    } else {
      memory.loops.takeNewEdit(
        ({ file }) => (file.key === key ? written.isNewVersion : !!written.isWork && file.tree.key === tree.key),
        ({ file }) => memory.files.get(file.key)?.assessment.likelyLoop ?? false,
      );
    }
  }

  /** Lists the event and queues the warning that it calls for. Says whether it trips. */
  private signal(event: FileEvent, history: FileHistory): boolean {
    const { settings, loops, signals, warnings } = this.memory;
    const { at, file } = event;
    const loop = loops.latestOf(history);
    // For a window after a loop, its writes still make churn. That is no news.
    const isPartOfLoop = loop !== undefined && this.memory.isRecent(loop.activeAt, at);
    const isLikely = event.signals.includes('likelyLoop');
    const isWeak = event.signals.includes('oscillation') || event.signals.includes('churn');
    if (!isPartOfLoop) signals.add(event);

    const trips = !event.muted && (isLikely || (isWeak && callsForWarning(event, settings)));
    if (trips && settings.notifications) {
      if (isLikely && !loop!.isHalted)
        warnings.loops.add((loop!.copies?.files[0] ?? file).key, loop!.id, at, churnWindowMs(settings));
      else if (!isPartOfLoop) warnings.signals.add(file.key, event, at, churnWindowMs(settings));
    }
    return trips;
  }

  private countTowardBurst(count: number, now: number): Outcome {
    const { settings, burst, signals, warnings } = this.memory;
    const writes = burst.add(count, now);
    if (settings.burstThreshold === 0 || writes < settings.burstThreshold) return NOTHING;
    const event: BurstEvent = { kind: 'burst', at: now, writes };
    burst.latest = event;
    const tripped = callsForWarning(event, settings);
    if (tripped && settings.notifications) warnings.signals.add(BURST_KEY, event, now, churnWindowMs(settings));
    // A burst that goes on is one event a minute, not one a write.
    if (now - (signals.bursts?.latest.at ?? -Infinity) < BURST_WINDOW_MS) return { tripped, events: [] };
    signals.addBurst(event);
    return { tripped, events: [event] };
  }

  private takeDueWarnings(now: number): Warning[] {
    const { warnings, loops } = this.memory;
    const events = warnings.signals.takeDue(now);
    const due = warnings.loops.takeDue(now).flatMap((id) => loops.get(id) ?? []);
    const inTree = (key: string): Loop[] => due.filter(({ file }) => file.tree.key === key);
    const ofLoops = [...new Set(due.map(({ file }) => file.tree.key))].map((key) => this.warningOf(inTree(key), now));
    return events.length > 0 ? [{ kind: 'signals', events }, ...ofLoops] : ofLoops;
  }

  /** Files that take turns are one loop, so its one warning names those that are a write or two behind. */
  private warningOf(loops: readonly Loop[], now: number): Warning {
    const others = loops.length > 1 ? [] : this.reports.inStepWith(loops[0]!, now);
    const inTurnWith = others.flatMap((other) => ('id' in other ? [] : other.file));
    for (const { key } of inTurnWith) this.memory.warnings.loops.markWarned(key, now);
    return { kind: 'loops', loops, inTurnWith };
  }

  private cancelWarnings({ key }: FileRef): void {
    for (const queue of Object.values(this.memory.warnings)) queue.cancel(key);
  }

  private configure(settings: Settings, now: number): void {
    const { memory } = this;
    for (const { versions } of memory.files.all()) versions.trim(settings.historyLength);
    // A longer window must not bring back an alert that is over.
    memory.signals.endAlerts(({ at }) => !memory.isRecent(at, now));
    if (memory.burst.latest && !memory.isRecent(memory.burst.latest.at, now)) memory.burst.latest = undefined;
    memory.settings = settings;
    memory.warnings.loops.keepOnly(() => settings.notifications);
    memory.warnings.signals.keepOnly((event) => settings.notifications && callsForWarning(event, settings));
    if (settings.enabled) return;
    memory.forgetWrites();
    memory.loops.end('unwatched', () => true);
  }

  private update<T>(file: FileRef, now: number, change: (history: FileHistory) => T): T {
    const { memory } = this;
    if (memory.trees.size < 2) memory.trees.add(file.tree.key);
    const worth = (history: FileHistory): number => {
      if (memory.loops.latestOf(history)) return 3;
      const alert = memory.signals.get(history.file.key)?.alert;
      return alert && memory.isRecent(alert.at, now) ? 2 : Number(history.writeCount > 1);
    };
    return memory.files.update(file, worth, change);
  }
}
