import * as vscode from 'vscode';
import type { Clock } from '../clock';
import type { FileRef, SignalEvent } from '../core/types';
import { oneLine } from '../text/escape';
import { logLine } from '../text/log';
import { count } from '../text/words';

/** Even at the Debug level, an `npm install` must not write a line a file. */
const MAX_DEBUG_LINES_PER_SECOND = 100;

/** The `ThrashWatch` Output channel. */
export class Log implements vscode.Disposable {
  private readonly channel = vscode.window.createOutputChannel('ThrashWatch', { log: true });
  private second = { startedAt: 0, lines: 0 };

  constructor(private readonly clock: Clock) {}

  events(events: readonly SignalEvent[]): void {
    for (const event of events) this.channel.info(logLine(event));
  }

  warn(problem: string): void {
    this.channel.warn(oneLine(problem));
  }

  notCounted(file: FileRef, why: string): void {
    const { logLevel } = this.channel;
    if (logLevel !== vscode.LogLevel.Debug && logLevel !== vscode.LogLevel.Trace) return;
    const now = this.clock.now();
    if (now - this.second.startedAt > 1000) this.second = { startedAt: now, lines: 0 };
    const line = ++this.second.lines;
    if (line < MAX_DEBUG_LINES_PER_SECOND) this.channel.debug(oneLine(`not counted: ${file.label}: ${why}`));
    if (line === MAX_DEBUG_LINES_PER_SECOND)
      this.channel.debug('not counted: more changes in this second, left out of the log');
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
}
