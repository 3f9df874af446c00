import { LRUCache } from 'lru-cache';
import type { FileRef } from '../basics/fileRef';
import { BUDGET_BYTES } from '../basics/version';
import { Activity } from '../work/activity';
import { FileHistory } from './fileHistory';

export const MAX_HISTORIES = 500;

/** The files that were written last are never evicted, however little they are worth: every loop starts as one. */
const ROOM_FOR_NEW_FILES = 100;

/** Far more agents than one machine runs. */
export const MAX_TREES = 100;

/** How much would be lost with a file's history. */
type Worth = (history: FileHistory) => number;

/** The files' histories, least recently used first, within their bounds on number and memory. */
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

  /** Runs `change` on the file's history, and makes room for it at the cost of what is worth least. */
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

  /** Gives a file that has a history another one. */
  replace(key: string, successorOf: (history: FileHistory) => FileHistory): void {
    const history = this.files.get(key);
    if (!history) return;
    const successor = successorOf(history);
    this.bytes += successor.weighing.lines.sizeInBytes - history.weighing.lines.sizeInBytes;
    this.files.set(key, successor);
  }

  /** Puts a history in the place of another file's. */
  rename(history: FileHistory, file: FileRef): void {
    this.remove(file.key);
    this.files.delete(history.file.key);
    this.files.set(file.key, Object.assign(history, { file }));
  }

  remove(key: string): void {
    this.bytes -= this.files.get(key)?.weighing.lines.sizeInBytes ?? 0;
    this.files.delete(key);
  }

  private shedFingerprints(justWritten: FileHistory, worth: Worth): void {
    for (const history of byWorth(this.all(), (each) => (each === justWritten ? Infinity : worth(each)))) {
      if (this.bytes <= BUDGET_BYTES.histories) return;
      this.accounted(history, () => history.weighing.lines.clear());
    }
  }

  /** Every change to a history goes through here, so that `bytes` stays true, even after one that throws. */
  private accounted<T>({ weighing }: FileHistory, change: () => T): T {
    this.bytes -= weighing.lines.sizeInBytes;
    try {
      return change();
    } finally {
      this.bytes += weighing.lines.sizeInBytes;
    }
  }
}

/** The least worth first, and of equals the least recently used. */
function byWorth(histories: readonly FileHistory[], worth: Worth): FileHistory[] {
  return histories
    .map((history) => ({ history, worth: worth(history) }))
    .sort((a, b) => a.worth - b.worth)
    .map(({ history }) => history);
}
