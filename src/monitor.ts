import * as vscode from 'vscode';
import { Detector } from './core/detector';
import type { Reports } from './core/reports';
import type { Input, Outcome, View } from './core/types';
import type { Settings } from './settings';

/** Gives the core a clock, and tells the UI what came of each input. It owns the UI's only timer. */
export class Monitor implements vscode.Disposable {
  view: View;
  private readonly core: Detector;
  private readonly applied = new vscode.EventEmitter<{ input: Input; outcome: Outcome; view: View }>();
  readonly onDidApply = this.applied.event;
  private timer?: NodeJS.Timeout;

  constructor(settings: Settings) {
    this.core = new Detector(settings);
    this.view = this.core.view(this.now);
  }

  /** For questions. Every change goes through `apply`. */
  get detector(): Omit<Detector, 'apply'> {
    return this.core;
  }

  get reports(): Reports {
    return this.core.reports;
  }

  get now(): number {
    return Date.now();
  }

  apply(input: Input): Outcome {
    const { now } = this;
    const outcome = this.core.apply(input, now);
    const view = (this.view = this.core.view(now));
    clearTimeout(this.timer);
    if (view.changesAt !== undefined) this.timer = setTimeout(() => this.apply({ kind: 'tick' }), view.changesAt - now);
    this.applied.fire({ input, outcome, view });
    return outcome;
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.applied.dispose();
  }
}
