import type { FileRef } from '../../core/basics/fileRef';
import { BUDGET_BYTES, sizeInBytes } from '../../core/basics/version';
import type { Time } from '../time';
import type { Reading, Stage, Writer } from '../types';
import type { Git } from './git';
import type { Saves } from './saves';

// A file event does not say who wrote. The news that the user saved the file, or that git replaced it, may come a
// moment later. So each reading of a file waits here until that is known, and the core never has to take a write back.

const MAX_HELD = 2000;

/** If this many files wait at once, git is probably in the middle of a slow checkout. */
const FILES_OF_SLOW_CHECKOUT = 20;

interface AfterGate {
  release(reading: Reading, writer: Writer): void;
  /** Runs work on one file. If that throws, the error is logged and the file's readings are dropped. */
  guard(file: FileRef, work: () => void): void;
}

export class Gate implements Stage {
  /** The waiting readings of each file. They leave in the order that they came. */
  private readonly held = new Map<string, Reading[]>();
  private count = 0;
  private bytes = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly saves: Saves,
    private readonly git: Git,
    private readonly time: Time,
    private readonly next: AfterGate,
  ) {}

  get files(): FileRef[] {
    return [...this.held.values()].flat().map(({ file }) => file);
  }

  /** Takes a reading, and returns `false` if there is no room for it. */
  add(whole: Reading): boolean {
    if (this.count >= MAX_HELD) return false;
    const reading = this.bytes > BUDGET_BYTES.held ? withoutLines(whole) : whole;
    const { file, writer } = reading;
    // A saved file is read at once, and again for its event. The two readings have the same hash and time, which shows
    // whose the other one is.
    const earlier = (this.held.get(file.key) ?? []).map((other) =>
      writer && isSameWrite(other, reading) ? { ...other, writer } : other,
    );
    this.held.set(file.key, [...earlier, reading]);
    this.account(reading, 1);
    this.releaseKnown(file.key);
    return true;
  }

  /** An agent's hook is waiting for this file, so its readings no longer wait for news of a save. */
  hurry(key: string): void {
    const readings = this.held.get(key) ?? [];
    readings.forEach((reading, i) => (readings[i] = { ...reading, isAwaited: true }));
    this.releaseKnown(key);
  }

  drop(key: string): void {
    for (const reading of this.held.get(key) ?? []) this.account(reading, -1);
    this.held.delete(key);
  }

  private whoWrote(reading: Reading): Writer | undefined {
    const saver = this.saves.explain(reading);
    // Even if an agent has just saved the file, this change may turn out to be a save of the user's that is yet to be
    // announced.
    const isOpenQuestion = !reading.writer && saver !== 'user' && !reading.isAwaited;
    if (isOpenQuestion && this.saves.mayYetExplain(reading)) return undefined;
    const byGit = this.git.wrote(reading, reading.isOneOfMany || this.held.size >= FILES_OF_SLOW_CHECKOUT);
    if (reading.writer || saver) return reading.writer ?? saver;
    return byGit === undefined ? undefined : byGit ? 'git' : 'agent';
  }

  private releaseKnown(key: string): void {
    const readings = this.held.get(key) ?? [];
    if (!readings[0]) return;
    this.next.guard(readings[0].file, () => {
      while (readings[0]) {
        const writer = this.whoWrote(readings[0]);
        if (!writer) return this.askAgainSoon();
        const reading = readings.shift()!;
        this.account(reading, -1);
        this.next.release(reading, writer);
      }
      this.held.delete(key);
    });
  }

  private askAgainSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      for (const key of [...this.held.keys()]) this.releaseKnown(key);
    }, this.time.pollMs);
  }

  private account({ content }: Reading, sign: 1 | -1): void {
    this.count += sign;
    this.bytes += sign * sizeInBytes(content?.version.lines);
  }
}

const isSameWrite = ({ content: one }: Reading, { content: other }: Reading): boolean =>
  one?.version.sha1 === other?.version.sha1 && one?.stats.mtimeMs === other?.stats.mtimeMs;

function withoutLines(reading: Reading): Reading {
  const { content } = reading;
  return content ? { ...reading, content: { ...content, version: { ...content.version, lines: undefined } } } : reading;
}
