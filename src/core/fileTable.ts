import { FileHistory } from './fileHistory';
import { BUDGET_BYTES } from './fingerprints';
import type { FileRef } from './types';

export const MAX_FILES = 500;

/** Files written at most once go first, but keep this much room: every loop starts as one. */
const ROOM_FOR_NEWCOMERS = 100;

/** The tracked files, least recently used first, within their bounds on number and memory. */
export class FileTable {
  private readonly files = new Map<string, FileHistory>();
  private bytes = 0;

  get fingerprintBytes(): number {
    return this.bytes;
  }

  get(key: string): FileHistory | undefined {
    return this.files.get(key);
  }

  all(): FileHistory[] {
    return [...this.files.values()];
  }

  /** Runs `change` on the file's history, then makes room for it. A looping file gives way last. */
  update<T>(file: FileRef, isLooping: (history: FileHistory) => boolean, change: (history: FileHistory) => T): T {
    const history = this.files.get(file.key) ?? new FileHistory(file);
    this.remove(file.key);
    if (this.files.size >= MAX_FILES) this.remove(this.leastMissed(isLooping).file.key);
    history.file = file;
    history.deleted = false;
    const result = change(history);
    this.files.set(file.key, history);
    this.bytes += history.lines.sizeInBytes;
    if (this.bytes > BUDGET_BYTES.tracked) this.shedFingerprints(isLooping);
    return result;
  }

  remove(key: string): void {
    this.bytes -= this.files.get(key)?.lines.sizeInBytes ?? 0;
    this.files.delete(key);
  }

  clear(): void {
    this.files.clear();
    this.bytes = 0;
  }

  private leastMissed(isLooping: (history: FileHistory) => boolean): FileHistory {
    const all = this.all();
    const calm = all.filter((history) => !isLooping(history));
    const newcomers = calm.filter((history) => history.writeCount <= 1);
    return (newcomers.length > ROOM_FOR_NEWCOMERS ? newcomers[0] : calm[0]) ?? all[0]!;
  }

  private shedFingerprints(isLooping: (history: FileHistory) => boolean): void {
    for (const { lines } of this.all().sort((a, b) => Number(isLooping(a)) - Number(isLooping(b)))) {
      if (this.bytes <= BUDGET_BYTES.tracked) return;
      this.bytes -= lines.sizeInBytes;
      lines.clear();
    }
  }
}
