import type { Time } from './time';
import type { ReadRequest } from './types';

export interface FloodHost {
  /** Takes back the requests for untracked files that are still waiting. They turn out to be the flood's start. */
  withdraw(): ReadRequest[];
  /** Looks at a file without reading it. What it returns says whether an agent wrote, once that is known. */
  sample(request: ReadRequest): () => boolean | undefined;
  /** At least this many of the unread changes were an agent's writes. */
  counted(writes: number): void;
  ended(unread: number): void;
}

/** More untracked files than this at once, or than this a second, is no agent's pace. */
const FILES_PER_SECOND = 100;

/** One unread file in this many is sampled. */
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

/** Decides which untracked files are read. When too many change at once, it only counts them, by samples. */
export class FloodGuard {
  private readonly forNewFiles = new Allowance();
  /** A file that comes up again in a flood has an allowance of its own, so a loop that starts there is still read. */
  private readonly forRepeats = new Allowance();
  /** Runs for as long as the flood lasts. */
  private timer?: NodeJS.Timeout;
  private readonly seenAt = new Map<string, number>();
  private unread = { inAll: 0, sinceCheck: 0, sinceSample: 0 };
  private latest?: ReadRequest;
  private samples: { standsFor: number; isAgents: () => boolean | undefined }[] = [];
  private wasAgents = false;

  constructor(
    private readonly host: FloodHost,
    private readonly time: Time,
  ) {}

  get isFlooding(): boolean {
    return this.timer !== undefined;
  }

  admits(request: ReadRequest): boolean {
    if (!this.timer) {
      if (this.forNewFiles.spend(request.at)) return true;
      this.timer = setInterval(() => this.check(), this.time.floodCheckMs);
      for (const waiting of this.host.withdraw()) this.leaveUnread(waiting);
    }
    const seenAt = this.seenAt.get(request.file.key);
    // One write can give two events.
    if (seenAt !== undefined && request.at - seenAt < this.time.slackMs) return false;
    if (seenAt !== undefined && this.forRepeats.spend(request.at)) return true;
    this.leaveUnread(request);
    return false;
  }

  clear(): void {
    clearInterval(this.timer);
    this.timer = this.latest = undefined;
    this.seenAt.clear();
    this.unread = { inAll: 0, sinceCheck: 0, sinceSample: 0 };
    this.samples = [];
    this.wasAgents = false;
  }

  private leaveUnread(request: ReadRequest): void {
    if (this.seenAt.size >= MAX_SEEN) this.seenAt.clear();
    this.seenAt.set(request.file.key, request.at);
    this.latest = request;
    this.unread.sinceCheck++;
    if (++this.unread.sinceSample === SAMPLE_EVERY || this.unread.inAll === 0) this.sampleLatest();
    this.unread.inAll++;
  }

  private sampleLatest(): void {
    const standsFor = this.unread.sinceSample;
    this.unread.sinceSample = 0;
    if (this.latest && standsFor > 0 && this.samples.length < MAX_SAMPLES)
      this.samples.push({ standsFor, isAgents: this.host.sample(this.latest) });
  }

  private check(): void {
    this.sampleLatest();
    let writes = 0;
    for (let isAgents; (isAgents = this.samples[0]?.isAgents()) !== undefined; this.wasAgents = isAgents) {
      const { standsFor } = this.samples.shift()!;
      // A sample may be a lone edit amid git's files, so it speaks for others only if the one before it agrees.
      if (isAgents) writes += this.wasAgents ? standsFor : 1;
    }
    if (writes > 0) this.host.counted(writes);

    const { inAll, sinceCheck } = this.unread;
    this.unread.sinceCheck = 0;
    if (sinceCheck >= (FILES_PER_SECOND * this.time.floodCheckMs) / 1000 || this.samples.length > 0) return;
    this.clear();
    this.host.ended(inAll);
  }
}
