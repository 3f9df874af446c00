import { readdirSync, watch, type FSWatcher, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { statIfThere } from '../disk';
import type { Context } from '../types';

export interface FolderHost {
  /** A git-ignored folder is not watched for itself, but a worktree may lie just below it. */
  judge(folder: string): 'watched' | 'gitignored' | 'ignored';
  changed(path: string, cause: 'create' | 'change'): void;
}

/** Each takes one of the user's inotify watches, of which old kernels allow 8,192. */
export const MAX_HANDLES = 256;

/** Bounds the folders that wait, the entries of one walk, and the events of one batch. */
const MAX_ENTRIES = 2000;

/** Deep enough to find `.claude/worktrees/x/` when all of `.claude` is ignored. */
const GITIGNORED_LEVELS = 3;

/**
 * On Linux, VS Code's watcher mostly misses the nested folders of a `mkdir -p`, and for good
 * (a race in @parcel/watcher). This covers each new folder until VS Code shows that it hears it.
 */
export class NewFolders {
  private readonly handles = new LRUCache<string, FSWatcher>({ max: MAX_HANDLES, dispose: (handle) => handle.close() });
  /** The folders to walk, and for each the time after which a file in it counts as just written. */
  private readonly walks = new LRUCache<string, number>({ max: MAX_ENTRIES });
  private readonly events = new LRUCache<string, 'create' | 'change'>({ max: MAX_ENTRIES });
  /** Set while a walk or an event waits. Raw events come once per system call, so they too are batched. */
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly context: Pick<Context, 'time' | 'platform'>,
    private readonly host: FolderHost,
  ) {}

  get isIdle(): boolean {
    return !this.timer;
  }

  get covered(): string[] {
    return [...this.handles.keys()];
  }

  /** With the folder's `stats`, the files that were just written in it are reported too. */
  cover(folder: string, stats?: Stats): void {
    const { time, platform } = this.context;
    if (!platform.losesNewFolders) return;
    // A move changes a folder's ctime alone, and writes none of its files.
    const wasMoved = stats && stats.ctimeMs > stats.mtimeMs;
    this.walks.set(folder, wasMoved ? stats.ctimeMs : stats ? time.wall() - time.staleMs : Infinity);
    this.schedule();
  }

  /** VS Code reported this path, so it watches the folder around it. */
  heardByEditor(path: string): void {
    if (this.handles.size > 0) this.handles.delete(dirname(path));
  }

  /** Closes the handles of folders that are said to be gone. One that is back already is covered anew. */
  recheck(isGone: (folder: string) => boolean): void {
    for (const folder of this.covered.filter(isGone)) {
      this.handles.delete(folder);
      this.cover(folder);
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.handles.clear();
  }

  private schedule(): void {
    const { guarded, pollMs } = this.context.time;
    const handOn = guarded(() => {
      this.timer = undefined;
      this.walk();
      const events = [...this.events].reverse();
      this.events.clear();
      for (const [path, cause] of events) this.host.changed(path, cause);
    });
    this.timer ??= setTimeout(handOn, pollMs);
  }

  private walk(): void {
    const folders = [...this.walks].reverse().map(([path, since]) => ({ path, since, ignoredLevels: 0 }));
    this.walks.clear();
    let entriesLeft = MAX_ENTRIES;
    for (const { path, since, ignoredLevels } of folders) {
      try {
        const verdict = this.host.judge(path);
        const levels = verdict === 'gitignored' ? ignoredLevels + 1 : 0;
        if (verdict === 'ignored' || levels > GITIGNORED_LEVELS) continue;
        // Watch first and list second, so that nothing can fall between the two. A build gets only spare handles.
        if (verdict === 'watched' || this.handles.size < MAX_HANDLES / 2) this.open(path);
        for (const entry of entriesLeft > 0 ? readdirSync(path, { withFileTypes: true }) : []) {
          const child = join(path, entry.name);
          if (--entriesLeft < 0) break;
          if (entry.isDirectory()) folders.push({ path: child, since, ignoredLevels: levels });
          else if (verdict === 'watched' && since < Infinity && (statIfThere(child)?.ctimeMs ?? 0) > since)
            this.events.set(child, 'create');
        }
      } catch {
        // It is gone again, or unreadable, or the system is out of watches: the other folders still count.
        this.handles.delete(path);
      }
    }
  }

  private open(folder: string): void {
    // A folder of the same name may have gone and come back, leaving the old handle deaf.
    this.handles.delete(folder);
    const handle = watch(folder, { persistent: false }, (event, name) => {
      const path = join(folder, name ?? '');
      if (this.events.get(path) !== 'create') this.events.set(path, event === 'rename' ? 'create' : 'change');
      // A folder in use is the last to lose its handle.
      this.handles.get(folder);
      // The folder's own removal comes under its own name.
      if (event === 'rename' && name === basename(folder)) this.recheck((each) => each === folder);
      this.schedule();
    });
    this.handles.set(
      folder,
      handle.on('error', () => this.handles.delete(folder)),
    );
  }
}
