import { BoundedMap } from '../boundedMap';
import { MAX_TRACKED_FILES } from '../core/files/fileTable';
import type { Time } from './time';
import type { Reading } from './types';

/**
 * `command > file` empties a file first and fills it later, and that is one write. If the same content comes back,
 * it is none: a command has given the same answer again. A file that stays empty is a version like any other.
 * PowerShell leaves a byte order mark in the file that it empties, so empty means having no lines.
 */
export class Truncations {
  readonly waiting = new BoundedMap<string, { reading: Reading; timer: NodeJS.Timeout }>(MAX_TRACKED_FILES, (oldest) =>
    this.giveUp(oldest),
  );
  private readonly lastHashes = new BoundedMap<string, string | undefined>(MAX_TRACKED_FILES);

  constructor(
    private readonly time: Time,
    private readonly passOn: (reading: Reading) => void,
  ) {}

  add(reading: Reading): void {
    const { file, content, writer } = reading;
    const emptied = this.waiting.get(file.key);
    clearTimeout(emptied?.timer);
    this.waiting.delete(file.key);
    if (content?.version.lines?.text.length === 0 && !writer) {
      const held = { reading, timer: setTimeout(() => this.giveUp(held), this.time.patienceMs) };
      this.waiting.set(file.key, held);
    } else if (emptied && content && content.version.sha1 === this.lastHashes.get(file.key)) {
      this.pass({ ...reading, writer: 'open' });
    } else {
      this.pass(reading);
    }
  }

  clear(): void {
    for (const { timer } of this.waiting.values()) clearTimeout(timer);
    this.waiting.clear();
    this.lastHashes.clear();
  }

  private giveUp({ reading, timer }: { reading: Reading; timer: NodeJS.Timeout }): void {
    clearTimeout(timer);
    this.waiting.delete(reading.file.key);
    this.pass(reading);
  }

  private pass(reading: Reading): void {
    this.lastHashes.set(reading.file.key, reading.content?.version.sha1);
    this.passOn(reading);
  }
}
