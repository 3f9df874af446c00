/** More never-read files than this at once, or than this a second, is no agent's pace. */
const FILES_PER_SECOND = 100;

/** VS Code delivers a flood in batches 200 ms apart; this much slack keeps it one flood. */
const SLACK = 50;

/** Each sample stands for this share of the flood so far, so n files need about log n samples. */
const SAMPLE_SHARE = 1 / 12;

/** Remembers some seconds of a flood in a fixed 64 KB. */
const SEEN_SLOTS = 16_384;

/** A leaky bucket. */
class Pace {
  private level = 0;
  private at = 0;

  isOver(now: number): boolean {
    this.level = Math.max(0, this.level - (Math.max(0, now - this.at) / 1000) * FILES_PER_SECOND);
    this.at = now;
    return this.level >= FILES_PER_SECOND;
  }

  admits(now: number): boolean {
    const admitted = !this.isOver(now);
    this.level = Math.min(this.level + 1, FILES_PER_SECOND + SLACK);
    return admitted;
  }
}

/** Decides which untracked files are read when too many change at once. */
export class FloodGuard {
  private readonly seen = new Int32Array(SEEN_SLOTS);
  // A file that comes up again has its own allowance, so a loop that starts in a flood is still read.
  private readonly firstSights = new Pace();
  private readonly secondSights = new Pace();
  private unread = 0;
  private unsampled = 0;
  private wasSampleCounted = false;

  /** `read`, `skip`, or the number of unread files that this one is to stand for. */
  admit(key: string, now: number): 'read' | 'skip' | number {
    const hash = hashOf(key);
    const slot = (hash >>> 0) % SEEN_SLOTS;
    const isFirstSight = this.seen[slot] !== hash;
    this.seen[slot] = hash;
    if ((isFirstSight ? this.firstSights : this.secondSights).admits(now)) return 'read';
    this.unread++;
    // Only first sights are sampled: a second may be the same write, heard by both watchers.
    if (!isFirstSight || ++this.unsampled < this.unread * SAMPLE_SHARE) return 'skip';
    const standsFor = this.unsampled;
    this.unsampled = 0;
    return standsFor;
  }

  /** The writes that a sample proves. It speaks for others only if the one before agrees: it may be a lone edit amid git's files. */
  settleSample(standsFor: number, isCounted: boolean): number {
    const writes = this.wasSampleCounted ? standsFor : 1;
    this.wasSampleCounted = isCounted;
    return isCounted ? writes : 0;
  }

  isFlooding(now: number): boolean {
    return this.firstSights.isOver(now) || this.secondSights.isOver(now);
  }

  /** Ends a flood, and says how many files it left unread. */
  end(): number {
    const { unread } = this;
    this.unread = this.unsampled = 0;
    this.wasSampleCounted = false;
    return unread;
  }
}

function hashOf(key: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < key.length; i++) hash = Math.imul(hash ^ key.charCodeAt(i), 0x01000193);
  return hash ^ (hash >>> 15);
}
