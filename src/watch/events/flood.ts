import type { FileRef } from '../../core/basics/fileRef';
import type { Time } from '../time';
import type { Cause, ReadRequest, Stage } from '../types';

export interface FloodHost {
  read(request: ReadRequest): void;
  knownPaths(): string[];
  /** Looks at a file without reading it, unless it is ignored. The answer says whether an agent wrote, once known. */
  sample(path: string, cause: Cause): (() => boolean | undefined) | undefined;
  /** At least this many of the unread changes were an agent's writes. */
  counted(writes: number): void;
  ended(unread: number): void;
}

/** More unknown files than this at once, or than this a second, is no agent's pace. */
const FILES_PER_SECOND = 100;

/** A flood's first batch of events is often short. One that is longer than this waits to see the next. */
const SMALL_BATCH = 10;

/** One unread file in this many is sampled at first, and ever fewer as the flood goes on. */
const SAMPLE_EVERY = 50;

const MAX_SEEN = 20_000;
const MAX_SAMPLES = 5000;

/** A leaky bucket. */
class Allowance {
  private level = 0;
  private at = 0;

  spend(now: number): boolean {
    this.level = Math.max(0, this.level - ((now - this.at) / 1000) * FILES_PER_SECOND);
    this.at = now;
    const hasRoom = this.level < FILES_PER_SECOND;
    if (hasRoom) this.level++;
    return hasRoom;
  }
}

/** Decides which files with no history are read. When too many change at once, it only counts them, by samples. */
export class FloodGuard implements Stage {
  private readonly forNewFiles = new Allowance();
  /** A file that comes up again in a flood has an allowance of its own, so a loop that starts there is still read. */
  private readonly forRepeats = new Allowance();
  /** Runs for as long as the flood lasts. */
  private timer?: NodeJS.Timeout;
  /** Files wait here until their batch has shown that it is no flood's start. */
  private readonly batch = new Map<string, ReadRequest>();
  private batchTimer?: NodeJS.Timeout;
  private seenAt = new Map<string, number>();
  private unread = { inAll: 0, sinceCheck: 0, sinceSample: 0 };
  private latest?: { path: string; cause: Cause };
  private samples: { standsFor: number; isByAgent: () => boolean | undefined }[] = [];
  private wasByAgent = false;

  constructor(
    private readonly time: Time,
    private readonly host: FloodHost,
  ) {}

  get isFlooding(): boolean {
    return this.timer !== undefined;
  }

  get files(): FileRef[] {
    return [...this.batch.values()].map(({ file }) => file);
  }

  drop(key: string): void {
    this.batch.delete(key);
  }

  /** Nearly all events of a flood end here, at the cost of one lookup: those for a path that is new to it. */
  absorbs(path: string, cause: Cause): boolean {
    if (!this.timer || this.seenAt.has(path)) return false;
    this.leaveUnread(path, cause);
    return true;
  }

  /** Takes a file that has no history and is not ignored. */
  offer(request: ReadRequest): void {
    const { file, cause, at } = request;
    if (!this.timer) {
      if (this.batch.has(file.key)) return;
      if (this.forNewFiles.spend(at)) {
        if (this.batch.set(file.key, request).size === 1) setImmediate(this.time.guarded(() => this.endBatch()));
        return;
      }
      this.timer = setInterval(
        this.time.guarded(() => this.check()),
        this.time.floodCheckMs,
      );
      this.forgetSeen();
      for (const waiting of this.takeBatch()) this.leaveUnread(waiting.file.path, waiting.cause);
    }
    const seenAt = this.seenAt.get(file.path);
    // One write can give two events.
    if (seenAt !== undefined && at - seenAt < this.time.slackMs) return;
    if (seenAt !== undefined && this.forRepeats.spend(at)) this.host.read(request);
    else this.leaveUnread(file.path, cause);
  }

  clear(): void {
    clearInterval(this.timer);
    this.timer = this.latest = undefined;
    this.takeBatch();
    this.seenAt.clear();
    this.unread = { inAll: 0, sinceCheck: 0, sinceSample: 0 };
    this.samples = [];
    this.wasByAgent = false;
  }

  private takeBatch(): ReadRequest[] {
    clearTimeout(this.batchTimer);
    const requests = [...this.batch.values()];
    this.batch.clear();
    return requests;
  }

  private endBatch(): void {
    const readAll = this.time.guarded(() => this.takeBatch().forEach((request) => this.host.read(request)));
    if (this.batch.size <= SMALL_BATCH) readAll();
    else this.batchTimer = setTimeout(readAll, this.time.slackMs);
  }

  /** A known file counts as seen long ago, so that it is never absorbed. */
  private forgetSeen(): void {
    this.seenAt = new Map(this.host.knownPaths().map((path) => [path, -Infinity]));
  }

  private leaveUnread(path: string, cause: Cause): void {
    if (this.seenAt.size >= MAX_SEEN) this.forgetSeen();
    this.seenAt.set(path, this.time.now());
    this.latest = { path, cause };
    const { inAll } = this.unread;
    if (++this.unread.sinceSample >= Math.max(SAMPLE_EVERY, inAll / 4) || inAll === 0) this.sampleLatest();
  }

  /** Ignored files are no part of a flood, and do not keep it going. */
  private sampleLatest(): void {
    const standsFor = this.unread.sinceSample;
    this.unread.sinceSample = 0;
    const isByAgent = standsFor > 0 && this.latest && this.host.sample(this.latest.path, this.latest.cause);
    if (!isByAgent) return;
    this.unread.sinceCheck += standsFor;
    this.unread.inAll += standsFor;
    if (this.samples.length < MAX_SAMPLES) this.samples.push({ standsFor, isByAgent });
  }

  private check(): void {
    this.sampleLatest();
    let writes = 0;
    for (let isByAgent; (isByAgent = this.samples[0]?.isByAgent()) !== undefined; this.wasByAgent = isByAgent) {
      const { standsFor } = this.samples.shift()!;
      // A sample may be a lone edit amid git's files, so it speaks for others only if the one before it agrees.
      if (isByAgent) writes += this.wasByAgent ? standsFor : 1;
    }
    if (writes > 0) this.host.counted(writes);

    const { inAll, sinceCheck } = this.unread;
    this.unread.sinceCheck = 0;
    if (sinceCheck >= (FILES_PER_SECOND * this.time.floodCheckMs) / 1000 || this.samples.length > 0) return;
    this.clear();
    this.host.ended(inAll);
  }
}
