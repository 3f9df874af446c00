import { watch, type FSWatcher } from 'node:fs';
import { opendir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { BoundedMap } from '../boundedMap';

export interface FolderHost {
  /** A git-ignored folder is not watched for itself, but a worktree may lie just below it. */
  judge(folder: string): Promise<'watched' | 'gitignored' | 'ignored'>;
  /** `found` is a file that was there before its folder was covered. */
  report(path: string, kind: 'create' | 'change' | 'found'): void;
}

/** Each takes one of the user's inotify watches, of which old kernels allow 8,192. */
export const MAX_HANDLES = 256;

/** Git-ignored folders have handles of their own, so that a build cannot push out the folders that matter. */
const MAX_GITIGNORED_HANDLES = 32;

/** Bounds on one walk, on the walks that wait, and on the events of one batch. */
const MAX_ENTRIES = 2000;

/** Deep enough to find `.claude/worktrees/x/` when all of `.claude` is ignored. */
const GITIGNORED_LEVELS = 2;

/** Raw events come once per system call. Like VS Code, wait for the write to be whole. */
const BATCH_MS = 75;

/**
 * On Linux, VS Code's watcher mostly misses the nested folders of a `mkdir -p`, and for good
 * (a race in @parcel/watcher). This covers each new folder until VS Code shows that it hears it.
 */
export class NewFolders {
  private readonly handles = {
    watched: new BoundedMap<string, FSWatcher>(MAX_HANDLES, (handle) => handle.close()),
    gitignored: new BoundedMap<string, FSWatcher>(MAX_GITIGNORED_HANDLES, (handle) => handle.close()),
  };
  /** The folders that wait to be walked, and whether to report their files. */
  private readonly walks = new BoundedMap<string, boolean>(MAX_ENTRIES);
  private readonly batch = new Map<string, 'create' | 'change'>();
  private timer?: NodeJS.Timeout;
  private isWalking = false;
  private isDisposed = false;

  constructor(private readonly host: FolderHost) {}

  get covered(): string[] {
    return [...this.handles.gitignored.keys(), ...this.handles.watched.keys()];
  }

  async cover(folder: string, reportFiles: boolean): Promise<void> {
    this.walks.set(folder, reportFiles || (this.walks.get(folder) ?? false));
    if (this.isWalking) return;
    this.isWalking = true;
    for (const [top, withFiles] of this.walks) {
      this.walks.delete(top);
      await this.walk(top, withFiles);
    }
    this.isWalking = false;
  }

  /** VS Code reported this path, so it watches the folder around it. */
  heardByEditor(path: string): void {
    if (this.handles.watched.size + this.handles.gitignored.size > 0) this.close(dirname(path));
  }

  /** Closes the handles of folders that are said to be gone. One that is back already is covered anew. */
  recheck(isGone: (folder: string) => boolean): void {
    for (const folder of this.covered.filter(isGone)) {
      this.close(folder);
      void this.cover(folder, false);
    }
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
    this.walks.clear();
    for (const folder of this.covered) this.close(folder);
  }

  private async walk(top: string, reportFiles: boolean): Promise<void> {
    const folders = [{ path: top, ignoredLevels: 0 }];
    let entriesLeft = MAX_ENTRIES;
    for (const { path, ignoredLevels } of folders) {
      try {
        const verdict = await this.host.judge(path);
        const levels = verdict === 'gitignored' ? ignoredLevels + 1 : 0;
        if (verdict === 'ignored' || levels > GITIGNORED_LEVELS + 1 || this.isDisposed) continue;
        // Watch first and list second, so that nothing can fall between the two.
        this.open(path, verdict);
        for await (const entry of await opendir(path)) {
          if (entry.isDirectory() && folders.length < MAX_HANDLES)
            folders.push({ path: join(path, entry.name), ignoredLevels: levels });
          else if (entry.isFile() && reportFiles && verdict === 'watched')
            this.host.report(join(path, entry.name), 'found');
          if (--entriesLeft < 0) break;
        }
      } catch {
        // It is gone again, or unreadable, or the system is out of watches: the other folders still count.
        this.close(path);
      }
    }
  }

  private open(folder: string, pool: keyof typeof this.handles): void {
    // A folder of the same name may have gone and come back, leaving the old handle deaf.
    this.close(folder);
    const handle = watch(folder, { persistent: false }, (event, name) => {
      if (name) this.note(join(folder, name), event === 'rename' ? 'create' : 'change');
      // The folder's own removal comes under its own name. The look that follows closes the handle.
      if (event === 'rename' && name === basename(folder)) this.note(folder, 'create');
    });
    this.handles[pool].set(
      folder,
      handle.on('error', () => this.close(folder)),
    );
  }

  private close(folder: string): void {
    for (const pool of Object.values(this.handles)) {
      pool.get(folder)?.close();
      pool.delete(folder);
    }
  }

  private note(path: string, kind: 'create' | 'change'): void {
    if (this.batch.size < MAX_ENTRIES && this.batch.get(path) !== 'create') this.batch.set(path, kind);
    this.timer ??= setTimeout(() => this.flush(), BATCH_MS);
  }

  private flush(): void {
    this.timer = undefined;
    for (const [path, kind] of this.batch) {
      // A folder in use is the last to lose its handle.
      const handle = this.handles.watched.get(dirname(path));
      if (handle) this.handles.watched.set(dirname(path), handle);
      this.host.report(path, kind);
    }
    this.batch.clear();
  }
}
