import { oscillationWindowMs, type Settings } from '../settings';
import type { FileEvent, Outcome } from './events';
import type { FileHistory, Written } from './files/fileHistory';
import type { FileRef } from './files/fileRef';
import type { AgentWrite, Author, Input, Snapshot } from './inputs';
import { hasFile } from './loops/episode';
import type { Loop } from './loops/loopList';
import { Memory } from './memory';
import { Reports } from './reports';
import { callsForWarning, isOrdinary } from './standing';
import type { View } from './views';
import { Warner } from './warner';

const NOTHING: Outcome = { tripped: false, events: [] };

/** Writes in, signals and loops out. It has no clock of its own: `now` is always an argument. */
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
    this.settle(now);
    return outcome;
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

  /** What has ended stays ended, and does not warn: this makes final what the view no longer shows. */
  private settle(now: number): void {
    const { settings, loops, burst } = this.memory;
    loops.age(now, settings);
    if (burst.going && !this.view(now).burst) burst.going = undefined;
    this.warner.withdrawStale();
  }

  private take(input: Input, now: number): Outcome {
    const { memory } = this;
    const { settings, files, loops, mutes } = memory;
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
        memory.signals.endAlerts(({ file }) => file.key === input.file.key);
        loops.takeDelete(input.file);
        break;
      case 'forget':
        files.remove(input.file.key);
        loops.forget((loop) => hasFile(loop, input.file.key));
        memory.signals.forget(input.file.key);
        memory.burst.forget(input.file.key);
        break;
      case 'mute':
        mutes.set(input.file.key, input.file);
        memory.burst.forget(input.file.key);
        break;
      case 'unmute':
        mutes.delete(input.file.key);
        break;
      case 'seen':
        loops.markSeen(input.loopIds);
        break;
      case 'dismiss':
        memory.dismiss(input.loopId, now);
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

  private write(snapshot: AgentWrite, now: number): Outcome {
    const { settings, copies, pulse } = this.memory;
    const { file, at } = snapshot;
    return this.update(file, now, (history): Outcome => {
      if (history.knows(snapshot)) return { ...NOTHING, duplicate: true };
      const since = at - oscillationWindowMs(settings);
      const series = history.isNew ? copies.add(snapshot, since) : undefined;
      const written = history.write(snapshot, settings, series);
      const loop = this.updateLoops(history, written, now);
      pulse.add(1, false, now);

      const muted = this.memory.isMuted({ file, copies: series });
      const { signals, writes, noise, assessment } = written;
      const facts = { signals, writes, assessment, noise, isOrdinary: isOrdinary(written) };
      const events: FileEvent[] = signals.length > 0 ? [{ kind: 'file', at: now, file, muted, ...facts }] : [];
      const tripped = events.some((event) => this.signal(event, history, loop));
      // Whoever mutes a noisy file does not want to hear of it as a burst.
      const burst = muted || snapshot.isWeighedOnly ? NOTHING : this.countTowardBurst(1, file, now);
      return { tripped: tripped || burst.tripped, events: [...events, ...burst.events] };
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

  /** Returns the loop that the write is part of, if any. */
  private updateLoops(history: FileHistory, written: Written, now: number): Loop | undefined {
    const { memory } = this;
    const { key, tree } = history.file;
    memory.loops.takeVersion(history, written.change);
    const loop = memory.loops.takeWrite(history, written, now, memory.settings);
    if (loop) {
      // The loop takes over from the weaker news of its file.
      history.dropSuspicion();
      memory.signals.forget(key);
    } else {
      memory.loops.takeNewEdit(
        (each) => (hasFile(each, key) ? written.isNewVersion : !!written.isWork && each.file.tree.key === tree.key),
        ({ file, copies }) => !copies && !!memory.files.get(file.key)?.assessment.likelyLoop,
      );
    }
    return loop;
  }

  /** Lists the event and queues the warning that it calls for. Says whether it trips. */
  private signal(event: FileEvent, history: FileHistory, loop: Loop | undefined): boolean {
    const { settings, loops, signals } = this.memory;
    const { at } = event;
    const [latest] = loops.of(history);
    // For a window after a loop, its writes still make churn. That is no news.
    const isPartOfLoop = latest !== undefined && this.memory.isRecent(latest.activeAt, at);
    const isLikely = event.signals.includes('likelyLoop');
    const isWeak = event.signals.includes('oscillation') || event.signals.includes('churn');
    if (!isPartOfLoop) signals.add(event);

    const trips = !event.muted && (isLikely || (isWeak && callsForWarning(event, settings)));
    if (trips && isLikely && loop) this.warner.addLoop(loop, at);
    else if (trips && !isPartOfLoop) this.warner.addSignal(event, at);
    return trips;
  }

  private countTowardBurst(count: number, file: FileRef | undefined, now: number): Outcome {
    const { settings, burst, signals } = this.memory;
    const event = burst.add(count, file, now, settings.burstThreshold);
    if (!event) return NOTHING;
    const isNew = event !== signals.bursts?.latest;
    if (isNew) signals.addBurst(event);
    signals.countBurstFor(burst.takeFiles());
    if (burst.going?.at === now) this.warner.addSignal(event, now);
    return { tripped: callsForWarning(event, settings), events: isNew ? [event] : [] };
  }

  private configure(settings: Settings, now: number): void {
    const { memory } = this;
    for (const { versions } of memory.files.all()) versions.trim(settings.historyLength);
    // A longer window must not bring back an alert that is over.
    memory.signals.endAlerts(({ at }) => !memory.isRecent(at, now));
    memory.settings = settings;
    if (settings.enabled) return;
    memory.forgetWrites();
    memory.loops.unwatch();
  }

  private update<T>(file: FileRef, now: number, change: (history: FileHistory) => T): T {
    const { memory } = this;
    memory.trees.set(file.tree.key, file.tree);
    const worth = (history: FileHistory): number => {
      if (memory.loops.of(history).length > 0) return 3;
      const alert = memory.signals.get(history.file.key)?.alert;
      return alert && memory.isRecent(alert.at, now) ? 2 : Number(history.writeCount > 1);
    };
    return memory.files.update(file, worth, change);
  }
}
