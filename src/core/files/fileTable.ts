import { LRUCache } from 'lru-cache';
import type { FileRef } from '../basics/fileRef';
import { BUDGET_BYTES } from '../basics/version';
import { Activity } from '../work/activity';
import { FileHistory } from './fileHistory';

export const MAX_HISTORIES = 500;

/**
 * The files that were written last are never dropped to make room, because every loop starts as a file with one write.
 */
const ROOM_FOR_NEW_FILES = 100;

/** There is one working tree for each agent, and this is far more than one machine runs. */
export const MAX_TREES = 100;

/** How much would be lost with a file's history. The histories that are worth least are dropped first. */
type Worth = (history: FileHistory) => number;

/**
 * Holds the files' histories within a bound on their number and on their memory. The least recently used comes first.
 */
export class FileTable {
  private readonly files = new Map<string, FileHistory>();
  private readonly trees = new LRUCache<string, Activity>({ max: MAX_TREES, memoMethod: () => new Activity() });
  private bytes = 0;

  get(key: string): FileHistory | undefined {
    return this.files.get(key);
  }

  all(): FileHistory[] {
    return [...this.files.values()];
  }

  /**
   * Runs `change` on the file's history, which is made if there is none. Other histories may be dropped to make room.
   */
  update<T>(file: FileRef, worth: Worth, change: (history: FileHistory) => T): T {
    const history = this.files.get(file.key) ?? new FileHistory(file, this.trees.memo(file.tree.key));
    this.files.delete(file.key);
    if (this.files.size >= MAX_HISTORIES)
      this.remove(byWorth(this.all().slice(0, -ROOM_FOR_NEW_FILES), worth)[0]!.file.key);
    this.files.set(file.key, history);
    const result = this.accounted(history, () => change(history));
    if (this.bytes > BUDGET_BYTES.histories) this.shedFingerprints(history, worth);
    return result;
  }

  /** Replaces a file's history, if it has one. */
  replace(key: string, successorOf: (history: FileHistory) => FileHistory): void {
    const history = this.files.get(key);
    if (!history) return;
    const successor = successorOf(history);
    this.bytes += successor.weighing.lines.sizeInBytes - history.weighing.lines.sizeInBytes;
    this.files.set(key, successor);
  }

  /** Moves a history to the file's new name. */
  rename(history: FileHistory, file: FileRef): void {
    this.remove(file.key);
    this.files.delete(history.file.key);
    this.files.set(file.key, Object.assign(history, { file }));
  }

  remove(key: string): void {
    this.bytes -= this.files.get(key)?.weighing.lines.sizeInBytes ?? 0;
    this.files.delete(key);
  }

  /** Frees memory by dropping the line hashes of the files that are worth least. Their whole-file hashes stay. */
  private shedFingerprints(justWritten: FileHistory, worth: Worth): void {
    for (const history of byWorth(this.all(), (each) => (each === justWritten ? Infinity : worth(each)))) {
      if (this.bytes <= BUDGET_BYTES.histories) return;
      this.accounted(history, () => history.weighing.lines.clear());
    }
  }

  /** Runs a change to a history and keeps `bytes` true, even if the change throws. */
  private accounted<T>({ weighing }: FileHistory, change: () => T): T {
    this.bytes -= weighing.lines.sizeInBytes;
    try {
      return change();
    } finally {
      this.bytes += weighing.lines.sizeInBytes;
    }
  }
}

/** Sorts by worth, the lowest first. Among equals, the least recently used stays first. */
function byWorth(histories: readonly FileHistory[], worth: Worth): FileHistory[] {
  return histories
    .map((history) => ({ history, worth: worth(history) }))
    .sort((a, b) => a.worth - b.worth)
    .map(({ history }) => history);
}
