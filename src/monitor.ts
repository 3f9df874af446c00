import * as vscode from 'vscode';
import type { Clock } from './clock';
import type { FileRef } from './core/basics/fileRef';
import { Detector } from './core/detector';
import type { Input } from './core/inputs';
import type { Outcome } from './core/outcome';
import type { Reports } from './core/surfaces/reports';
import type { View } from './core/surfaces/views';
import type { Settings } from './settings';

/** A timer stands still while the machine sleeps, so a long wait is made of short ones. */
const MAX_WAIT_MS = 10_000;

interface Applied {
  readonly input: Input;
  readonly outcome: Outcome;
  readonly view: View;
}

/** Gives the core a clock, and tells each surface what came of an input. */
export class Monitor implements vscode.Disposable {
  view: View;
  readonly reports: Reports;
  private readonly detector: Detector;
  private readonly applied = new vscode.EventEmitter<Applied>();
  private readonly tick = this.guarded('the passing of time', () => this.apply({ kind: 'tick' }));
  private timer?: NodeJS.Timeout;

  constructor(
    settings: Settings,
    private readonly clock: Clock,
    readonly onBug: (where: string, error: unknown) => void,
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
    if (view.changesAt !== undefined) this.timer = setTimeout(this.tick, Math.min(view.changesAt - now, MAX_WAIT_MS));
    this.applied.fire({ input, outcome, view });
    return outcome;
  }

  onDidApply(surface: string, listener: (applied: Applied) => unknown): vscode.Disposable {
    return this.applied.event(this.guarded(surface, listener));
  }

  /** Wraps a surface's listener, timer or button. If it throws or rejects, the log says so and the others go on. */
  guarded<Args extends unknown[]>(surface: string, work: (...args: Args) => unknown): (...args: Args) => void {
    const run = async (args: Args): Promise<unknown> => await work(...args);
    return (...args) => void run(args).catch((error) => this.onBug(surface, error));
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
