import * as vscode from 'vscode';
import type { Clock } from './clock';
import { Detector } from './core/detector';
import type { FileRef } from './core/files/fileRef';
import type { Input } from './core/inputs';
import type { Outcome } from './core/outcome';
import type { Reports } from './core/surfaces/reports';
import type { View } from './core/surfaces/views';
import type { Settings } from './settings';

/** A timer stands still while the machine sleeps, so a long wait is made of short ones. */
const MAX_WAIT_MS = 10_000;

/** Gives the core a clock, and tells the UI what came of each input. It owns the UI's only timer. */
export class Monitor implements vscode.Disposable {
  view: View;
  readonly reports: Reports;
  private readonly detector: Detector;
  private readonly applied = new vscode.EventEmitter<{ input: Input; outcome: Outcome; view: View }>();
  readonly onDidApply = this.applied.event;
  private timer?: NodeJS.Timeout;

  constructor(
    settings: Settings,
    private readonly clock: Clock,
  ) {
    this.detector = new Detector(settings);
    this.reports = this.detector.reports;
    this.view = this.detector.view(this.now);
  }

  get now(): number {
    return this.clock.now();
  }

  /** What to add to one of the core's times to get the time of day. It is 0 unless the clock has been set back. */
  get timeOfDayOffsetMs(): number {
    return Math.round((this.clock.wall() - this.now) / 1000) * 1000;
  }

  apply(input: Input): Outcome {
    const { now } = this;
    const outcome = this.detector.apply(input, now);
    const view = (this.view = this.detector.view(now));
    clearTimeout(this.timer);
    if (view.changesAt !== undefined)
      this.timer = setTimeout(() => this.apply({ kind: 'tick' }), Math.min(view.changesAt - now, MAX_WAIT_MS));
    this.applied.fire({ input, outcome, view });
    return outcome;
  }

  hasHistory(key: string): boolean {
    return this.detector.hasHistory(key);
  }

  knownFiles(): FileRef[] {
    return this.detector.knownFiles();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.applied.dispose();
  }
}
