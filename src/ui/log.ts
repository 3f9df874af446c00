import { LRUCache } from 'lru-cache';
import * as vscode from 'vscode';
import type { Clock } from '../clock';
import type { FileRef } from '../core/basics/fileRef';
import type { Input } from '../core/inputs';
import type { Outcome } from '../core/outcome';
import type { NotCounted } from '../notCounted';
import { oneLine } from '../text/escape';
import { bugLine, logLine, toldLine, whyNotCounted } from '../text/forUser/log';
import { count } from '../text/words';

/** Even at the Debug level, an `npm install` must not write a line a file. */
const MAX_DEBUG_LINES_PER_SECOND = 100;

/** One for each file that can have a history, and more. */
const MAX_BUGS = 1000;

/** The `ThrashWatch` Output channel. */
export class Log implements vscode.Disposable {
  private readonly channel = vscode.window.createOutputChannel('ThrashWatch', { log: true });
  private readonly bugs = new LRUCache<string, true>({ max: MAX_BUGS });
  private second = { startedAt: 0, lines: 0 };

  constructor(private readonly clock: Clock) {}

  applied(input: Input, { events, duplicate }: Outcome): void {
    if (input.kind === 'write' && !duplicate && this.isDebugging) this.debug(`counted: ${input.file.label}`);
    if (input.kind === 'told') this.channel.info(toldLine(input.telling));
    for (const event of events) this.channel.info(logLine(event));
  }

  warn(problem: string): void {
    this.channel.warn(oneLine(problem));
  }

  /**
   * A bug may strike at every write, and is told once. Its message may differ each time, so it is known by its line.
   */
  bug(where: string, error: unknown): void {
    const line = error instanceof Error ? /^\s+at .*/m.exec(error.stack ?? '')?.[0] : undefined;
    const key = `${where} ${line ?? String(error)}`;
    if (!this.bugs.has(key)) this.channel.error(bugLine(where, error));
    this.bugs.set(key, true);
  }

  notCounted(file: FileRef, why: NotCounted): void {
    if (this.isDebugging) this.debug(`not counted: ${file.label}: ${whyNotCounted(why)}`);
  }

  floodEnded(unread: number): void {
    if (unread > 0) this.channel.info(`flood: ${count(unread, 'change')} came too fast to be read.`);
  }

  show(): void {
    this.channel.show();
  }

  dispose(): void {
    this.channel.dispose();
  }

  private get isDebugging(): boolean {
    const { logLevel } = this.channel;
    return logLevel === vscode.LogLevel.Debug || logLevel === vscode.LogLevel.Trace;
  }

  private debug(text: string): void {
    const now = this.clock.now();
    if (now - this.second.startedAt > 1000) this.second = { startedAt: now, lines: 0 };
    const line = ++this.second.lines;
    if (line < MAX_DEBUG_LINES_PER_SECOND) this.channel.debug(oneLine(text));
    if (line === MAX_DEBUG_LINES_PER_SECOND) this.channel.debug('More changes in this second are left out of the log.');
  }
}
