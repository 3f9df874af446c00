import type { FileRef } from '../../core/basics/fileRef';
import { BUDGET_BYTES, sizeInBytes } from '../../core/basics/version';
import type { Time } from '../time';
import type { Reading, Stage, Writer } from '../types';
import type { Git } from './git';
import type { Saves } from './saves';

const MAX_HELD = 2000;

/** This many files waiting at once is what a slow checkout looks like. */
const FILES_OF_SLOW_CHECKOUT = 20;

interface AfterGate {
  release(reading: Reading, writer: Writer): void;
  /** Runs work on one file. If that throws, the error is logged and the file's readings are dropped. */
  guard(file: FileRef, work: () => void): void;
}

/** Holds each reading until it is known who wrote, so the core never has to take a write back. */
export class Gate implements Stage {
  /** By file. A file's readings leave in the order that they came. */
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

  /** Says `false` if there is no room. */
  add(whole: Reading): boolean {
    if (this.count >= MAX_HELD) return false;
    const reading = this.bytes > BUDGET_BYTES.held ? withoutLines(whole) : whole;
    const { file, writer } = reading;
    // A save is read at once, so its event is known by its hash, however early or late that comes.
    const earlier = (this.held.get(file.key) ?? []).map((other) =>
      writer && isSameWrite(other, reading) ? { ...other, writer } : other,
    );
    this.held.set(file.key, [...earlier, reading]);
    this.account(reading, 1);
    this.releaseKnown(file.key);
    return true;
  }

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
    // A change just after an agent's save may yet turn out to be another save's.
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
