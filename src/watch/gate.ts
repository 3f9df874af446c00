import { BoundedMap } from '../boundedMap';
import type { Detector } from '../core/detector';
import { BUDGET_BYTES, sizeInBytes } from '../core/lines/fingerprints';
import type { Author, FileRef } from '../core/types';
import type { Version } from '../core/version';
import { GitActivity, isGits } from './git/activity';
import type { Repository } from './git/repositories';

/** What a look at a file found. */
export interface Finding {
  readonly file: FileRef;
  /** When its event came. */
  readonly at: number;
  /** When the file system says that it changed: its ctime, which a move or a copy cannot backdate. */
  readonly changedAt: number;
  readonly what:
    { kind: 'read'; version: Version; mtimeMs: number } | { kind: 'sample'; standsFor: number } | { kind: 'deleted' };
  /** Set when it is known already who wrote. */
  readonly author?: Author | 'agent';
  readonly repository?: Repository;
}

export interface GateHost {
  graceMs(): number;
  /** Whether VS Code holds a document for the file, and so might save it. */
  isOpen(key: string): boolean;
  readonly history: Pick<Detector, 'tracks' | 'hasSeen'>;
  release(finding: Finding, author: Author | 'agent'): void;
}

interface Held {
  readonly finding: Finding;
  author?: Author | 'agent';
  /** The repository in which git may yet turn out to be the author. */
  suspect?: Repository;
  /** The file was emptied, which may be the first half of a slow `command > file`. */
  awaitsContent: boolean;
}

/** How long git's lock may hold a write: longer when many wait, which is what a slow checkout looks like. */
const GIT_PATIENCE_MS = { few: 5000, many: 60_000 };
const MANY_FILES = 20;

/** How long an emptied file waits for its content. It is also how late a true return to empty is told. */
const CONTENT_PATIENCE_MS = 3000;

/** The news of a save can come this long after its file event, however short the grace is set. */
const SAVE_NOTICE_MS = 1000;

/** How often the disk is asked while a write waits for git. */
const GIT_POLL_MS = 50;

const MAX_HELD = 2000;
const MAX_SAVES = 2000;

/** Holds each write while a save or git may yet explain it, so the core never has to take one back. */
export class Gate {
  private held: Held[] = [];
  private heldBytes = 0;
  private readonly savedAt = new BoundedMap<string, number>(MAX_SAVES);
  private readonly git = new GitActivity();
  private timer?: NodeJS.Timeout;
  private isDeciding = false;
  private hasNews = false;

  constructor(private readonly host: GateHost) {}

  get files(): FileRef[] {
    return this.held.map(({ finding }) => finding.file);
  }

  /** Says `false` if there is no room. */
  add(found: Finding): boolean {
    if (this.held.length >= MAX_HELD) return false;
    const finding =
      this.heldBytes + bytesOf(found) > BUDGET_BYTES.held && this.held.length > 0 ? withoutLines(found) : found;
    this.heldBytes += bytesOf(finding);
    this.settleEmptied(finding);
    if (finding.author === 'user') {
      for (const held of this.held) if (isSameWrite(held.finding, finding)) held.author = 'user';
    }
    const { file, author, repository } = finding;
    const awaitsContent = isEmpty(finding) && this.host.history.tracks(file.key);
    this.held.push({ finding, author, suspect: author ? undefined : repository, awaitsContent });
    void this.decide();
    return true;
  }

  /** The user saved this file. */
  saved(key: string, at: number): void {
    this.savedAt.set(key, at);
    void this.decide();
  }

  clear(): void {
    clearTimeout(this.timer);
    this.held = [];
    this.heldBytes = 0;
  }

  /** Emptying and then new content are one write. Emptying and then an earlier version are two, and a flip. */
  private settleEmptied(next: Finding): void {
    const { file, what } = next;
    const emptied = this.held.findLast((held) => held.awaitsContent && held.finding.file.key === file.key);
    if (!emptied) return;
    emptied.awaitsContent = false;
    const isNewContent = what.kind === 'read' && !this.host.history.hasSeen(file.key, what.version.sha1);
    if (isNewContent || isEmpty(next)) this.held = this.held.filter((held) => held !== emptied);
  }

  private async decide(): Promise<void> {
    this.hasNews = true;
    if (this.isDeciding) return;
    this.isDeciding = true;
    try {
      while (this.hasNews) {
        this.hasNews = false;
        await this.askGit();
        this.releaseDecided();
      }
    } finally {
      this.isDeciding = false;
    }
  }

  /** One look at a repository serves all writes that were read before it began, and no later one. */
  private async askGit(): Promise<void> {
    const undecided = this.held.filter(({ suspect }) => suspect);
    const findings = undecided.map(({ finding }) => finding);
    const areMany =
      findings.some(({ what }) => what.kind === 'sample') ||
      new Set(findings.map(({ file }) => file.key)).size >= MANY_FILES;
    const patienceMs = areMany ? GIT_PATIENCE_MS.many : GIT_PATIENCE_MS.few;
    const repositories = new Map(undecided.map(({ suspect }) => [suspect!.gitDir, suspect!]));
    for (const [gitDir, repository] of repositories) {
      const now = Date.now();
      const activity = await this.git.of(repository);
      for (const held of undecided.filter(({ suspect }) => suspect?.gitDir === gitDir)) {
        const verdict = isGits(held.finding.changedAt, activity, now, patienceMs);
        if (verdict) held.author = 'git';
        if (verdict !== undefined || now - held.finding.at > patienceMs) held.suspect = undefined;
      }
    }
  }

  private releaseDecided(): void {
    const now = Date.now();
    let nextLookAt = Infinity;
    // A file's findings leave in the order that they came.
    const blocked = new Set<string>();
    const released: Held[] = [];
    this.held = this.held.filter((held) => {
      const { file } = held.finding;
      if (!held.author && this.isNearSave(held.finding)) held.author = 'user';
      const heldUntil = this.heldUntil(held, now);
      if (heldUntil > now) {
        nextLookAt = Math.min(nextLookAt, heldUntil);
        blocked.add(file.key);
      }
      if (!blocked.has(file.key)) released.push(held);
      return blocked.has(file.key);
    });
    clearTimeout(this.timer);
    if (nextLookAt < Infinity) this.timer = setTimeout(() => void this.decide(), nextLookAt - now);
    for (const { finding, author = 'agent' } of released) {
      this.heldBytes -= bytesOf(finding);
      this.host.release(finding, author);
    }
  }

  private heldUntil({ finding: { file, at }, author, suspect, awaitsContent }: Held, now: number): number {
    if (author) return now;
    if (suspect) return now + GIT_POLL_MS;
    const waitMs = Math.max(
      this.host.isOpen(file.key) ? Math.max(this.host.graceMs(), SAVE_NOTICE_MS) : 0,
      awaitsContent ? CONTENT_PATIENCE_MS : 0,
    );
    return Math.min(at, now) + waitMs;
  }

  /** Either time may be off: a flood makes events late, and a network drive has a clock of its own. */
  private isNearSave({ file, at, changedAt }: Finding): boolean {
    const savedAt = this.savedAt.get(file.key);
    return savedAt !== undefined && [at, changedAt].some((time) => Math.abs(time - savedAt) <= this.host.graceMs());
  }
}

function bytesOf({ what }: Finding): number {
  return what.kind === 'read' ? sizeInBytes(what.version.lines) : 0;
}

function isSameWrite({ file, what }: Finding, { file: otherFile, what: other }: Finding): boolean {
  if (what.kind !== 'read' || other.kind !== 'read' || file.key !== otherFile.key) return false;
  return what.version.sha1 === other.version.sha1 && what.mtimeMs === other.mtimeMs;
}

function isEmpty({ what }: Finding): boolean {
  return what.kind === 'read' && what.version.lines?.text.length === 0;
}

function withoutLines(finding: Finding): Finding {
  const { what } = finding;
  return what.kind === 'read' ? { ...finding, what: { ...what, version: { sha1: what.version.sha1 } } } : finding;
}
