import { BoundedMap } from '../boundedMap';
import { churnWindowMs, type Settings } from '../settings';
import { BURST_WINDOW_MS, BurstCounter } from './burst';
import { EditorAgents } from './editorAgents';
import { EventList } from './eventList';
import { afterWorkElsewhere } from './evidence';
import type { FileHistory } from './fileHistory';
import { FileTable } from './fileTable';
import { takeTurns } from './inStep';
import type {
  Assessment,
  FileEvent,
  FileRef,
  Input,
  LoopEvent,
  Outcome,
  Snapshot,
  Summary,
  Timeline,
  View,
} from './types';
import { subjectOf, Warnings } from './warnings';

/** Each takes a click, so no one reaches this. */
const MAX_MUTES = 1000;

const NOTHING: Outcome = { tripped: false, events: [] };

/** Writes in, loop events out. It has no clock of its own: `now` is always an argument. */
export class Detector {
  private readonly files = new FileTable();
  private readonly mutes = new BoundedMap<string, FileRef>(MAX_MUTES);
  private readonly editorAgents = new EditorAgents();
  private events = new EventList();
  private warnings = new Warnings();
  private burst = new BurstCounter();
  /** When a write last fell in a burst, and when a burst was last listed. */
  private burstAt = { tripped: -Infinity, listed: -Infinity };
  /** Edits on new ground, in all files together. */
  private newEdits = 0;

  constructor(private settings: Settings) {}

  apply(input: Input, now: number): Outcome {
    switch (input.kind) {
      case 'write':
        return this.write(input, now);
      case 'unread':
        return this.countTowardBurst(input.count, now);
      case 'tick':
        return { ...NOTHING, warning: this.warnings.takeDue(now) };
      case 'untypedSave': {
        const counts = this.settings.notifications && !this.mutes.has(input.file.key);
        return counts && this.editorAgents.add(input.file.key, now, this.settings)
          ? { ...NOTHING, editorAgentIn: input.file }
          : NOTHING;
      }
      case 'baseline':
        // A branch switch must not fill the table with files that no one works on.
        if (input.author === 'git' && !this.tracks(input.file.key)) break;
        this.update(input.file, now, (history) => history.baseline(input, input.author, this.settings));
        break;
      case 'delete': {
        const history = this.files.get(input.file.key);
        if (history) history.deleted = true;
        break;
      }
      case 'forget':
        this.files.remove(input.file.key);
        this.events.forget(input.file);
        this.warnings.cancel((event) => subjectOf(event) === input.file.key);
        break;
      case 'mute':
        this.mutes.set(input.file.key, input.file);
        this.warnings.cancel((event) => subjectOf(event) === input.file.key);
        break;
      case 'unmute':
        this.mutes.delete(input.file.key);
        break;
      case 'settings':
        this.settings = input.settings;
        if (!this.settings.enabled) this.forgetWrites();
        for (const { versions } of this.files.all()) versions.trim(this.settings.historyLength);
        this.warnings.cancel((event) => !this.settings.notifications || !this.trips(event));
        break;
      case 'reset':
        this.forgetWrites();
        this.events = new EventList();
        this.mutes.clear();
        break;
    }
    return NOTHING;
  }

  view(now: number): View {
    const { settings } = this;
    const looping = this.files
      .all()
      .flatMap((history) => {
        const alert = history.alerts[settings.warnOn];
        if (!alert || !this.isRecent(alert.at, now) || this.mutes.has(history.file.key)) return [];
        const assessment = this.assessmentOf(history);
        return settings.warnOn === 'anySignal' || assessment.likelyLoop
          ? { ...alert, assessment, isOnDisk: history.isOnDisk }
          : [];
      })
      .reverse()
      .sort((a, b) => b.at - a.at);
    const burst =
      settings.warnOn === 'anySignal' && settings.burstThreshold > 0 && this.isRecent(this.burstAt.tripped, now);
    const calmAt = [...looping.map(({ at }) => at), ...(burst ? [this.burstAt.tripped] : [])].map(
      (at) => at + churnWindowMs(settings),
    );
    const changesAt = Math.min(...calmAt, this.warnings.dueAt ?? Infinity);
    return { settings, looping, burst, changesAt: changesAt === Infinity ? undefined : changesAt };
  }

  /** Files with recent events, the latest first; then muted files that have none. */
  summary(): Summary {
    const files = this.events.tallies().map(({ latest: { file, at, assessment }, ...counts }) => {
      const history = this.files.get(file.key);
      return {
        file,
        ...counts,
        lastAt: at,
        assessment: history ? this.assessmentOf(history) : assessment,
        muted: this.mutes.has(file.key),
      };
    });
    const onlyMuted = [...this.mutes.values()]
      .filter(({ key }) => !files.some(({ file }) => file.key === key))
      .map((file) => ({ file, reverts: 0, churnAlerts: 0, bursts: 0, muted: true }));
    return { files: [...files, ...onlyMuted], bursts: this.events.bursts };
  }

  timeline(key: string, now: number): Timeline | undefined {
    const history = this.files.get(key);
    if (!history) return undefined;
    const inStep = this.files
      .all()
      .filter((other) => other !== history && this.isLooping(other, now) && !this.mutes.has(other.file.key))
      .filter((other) => this.assessmentOf(other).verdict !== 'productive' && takeTurns(history.steps, other.steps))
      .map(({ file }) => file);
    return { file: history.file, steps: history.steps, assessment: this.assessmentOf(history), inStep };
  }

  tracks(key: string): boolean {
    return this.files.get(key) !== undefined;
  }

  hasSeen(key: string, sha1: string): boolean {
    return this.files.get(key)?.versions.has(sha1) ?? false;
  }

  trackedFiles(): FileRef[] {
    return this.files.all().map(({ file }) => file);
  }

  /** What is held in memory, in the terms of the bounds that the README promises. */
  usage(): { files: number; mostHashes: number; events: number; fingerprintBytes: number } {
    const hashes = this.files.all().map(({ versions }) => versions.size);
    return {
      files: hashes.length,
      mostHashes: Math.max(0, ...hashes),
      events: this.events.size,
      fingerprintBytes: this.files.fingerprintBytes,
    };
  }

  private write(snapshot: Snapshot, now: number): Outcome {
    const { file } = snapshot;
    return this.update(file, now, (history): Outcome => {
      if (history.knows(snapshot)) return { ...NOTHING, duplicate: true };
      const { signals, writes, isNewEdit } = history.write(snapshot, this.settings);
      if (isNewEdit) this.newEdits++;
      history.newEditsMark = this.newEdits;

      const muted = this.mutes.has(file.key);
      // Whoever mutes a noisy file does not want to hear of it as "many files".
      const burst = muted ? NOTHING : this.countTowardBurst(1, now);
      if (signals.length === 0) return burst;
      const event: FileEvent = { kind: 'file', at: now, file, signals, writes, assessment: history.assessment, muted };
      if (isAlert(event)) history.alerts.anySignal = event;
      if (signals.includes('likelyLoop')) history.alerts.likelyLoop = event;
      this.events.add(event);
      const tripped = !muted && this.warnOf(event, now);
      return { tripped: tripped || burst.tripped, events: [event, ...burst.events] };
    });
  }

  private countTowardBurst(count: number, now: number): Outcome {
    const writes = this.burst.add(count, now);
    if (this.settings.burstThreshold === 0 || writes < this.settings.burstThreshold) return NOTHING;
    const event: LoopEvent = { kind: 'burst', at: now, writes };
    this.burstAt.tripped = now;
    const tripped = this.warnOf(event, now);
    // A burst that goes on is one event a minute, not one a write.
    if (now - this.burstAt.listed < BURST_WINDOW_MS) return { tripped, events: [] };
    this.burstAt.listed = now;
    this.events.add(event);
    return { tripped, events: [event] };
  }

  /** Queues a warning if the event calls for one, and says whether it trips. */
  private warnOf(event: LoopEvent, now: number): boolean {
    const tripped = this.trips(event);
    if (tripped && this.settings.notifications) this.warnings.add(event, now, churnWindowMs(this.settings));
    return tripped;
  }

  private trips(event: LoopEvent): boolean {
    if (this.settings.warnOn === 'likelyLoop') return event.kind === 'file' && event.signals.includes('likelyLoop');
    return event.kind === 'burst' || isAlert(event);
  }

  private update<T>(file: FileRef, now: number, change: (history: FileHistory) => T): T {
    return this.files.update(file, (history) => this.isLooping(history, now), change);
  }

  private assessmentOf(history: FileHistory): Assessment {
    return afterWorkElsewhere(history.assessment, this.newEdits - history.newEditsMark);
  }

  private isLooping({ alerts }: FileHistory, now: number): boolean {
    return alerts.anySignal !== undefined && this.isRecent(alerts.anySignal.at, now);
  }

  private isRecent(at: number, now: number): boolean {
    return now < at + churnWindowMs(this.settings);
  }

  private forgetWrites(): void {
    this.files.clear();
    this.warnings = new Warnings();
    this.burst = new BurstCounter();
    this.burstAt = { tripped: -Infinity, listed: -Infinity };
  }
}

const isAlert = ({ signals }: FileEvent): boolean => signals.some((signal) => signal !== 'firstRevert');
