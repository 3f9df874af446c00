import { LRUCache } from 'lru-cache';
import type { FileRef } from '../../core/basics/fileRef';
import { MAX_HISTORIES } from '../../core/files/fileTable';
import type { Time } from '../time';
import type { Reading, Stage } from '../types';

/**
 * `command > file` empties a file first and fills it later, and that is one write. If the same content comes back,
 * it is none: a command has given the same answer again. A file that stays empty is a version like any other.
 * PowerShell leaves a byte order mark in the file that it empties, so empty means having no lines.
 */
export class Truncations implements Stage {
  private readonly waiting = new LRUCache<string, { reading: Reading; timer: NodeJS.Timeout }>({
    max: MAX_HISTORIES,
    dispose: ({ reading, timer }, _key, reason) => {
      clearTimeout(timer);
      if (reason === 'evict') this.pass(reading);
    },
  });
  private readonly lastHashes = new LRUCache<string, string>({ max: MAX_HISTORIES });

  constructor(
    private readonly time: Time,
    private readonly passOn: (reading: Reading) => void,
  ) {}

  get files(): FileRef[] {
    return [...this.waiting.values()].map(({ reading }) => reading.file);
  }

  drop(key: string): void {
    this.waiting.delete(key);
  }

  add(reading: Reading): void {
    const { file, content, writer } = reading;
    const emptied = this.waiting.delete(file.key);
    if (content?.version.lines?.text.length === 0 && !writer) {
      const timer = setTimeout(() => this.waiting.delete(file.key) && this.pass(reading), this.time.patienceMs);
      this.waiting.set(file.key, { reading, timer });
    } else if (emptied && content && content.version.sha1 === this.lastHashes.get(file.key)) {
      this.pass({ ...reading, writer: 'open' });
    } else {
      this.pass(reading);
    }
  }

  clear(): void {
    this.waiting.clear();
    this.lastHashes.clear();
  }

  private pass(reading: Reading): void {
    this.lastHashes.set(reading.file.key, reading.content?.version.sha1);
    this.passOn(reading);
  }
}
