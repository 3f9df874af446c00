import { oscillationWindowMs, type Settings } from '../../settings';
import type { FileRef } from '../basics/fileRef';
import type { AgentWrite, Author, Snapshot, Version } from '../basics/version';
import type { Change } from '../lines/change';
import { ChurnCounter, isChurn } from '../signals/churn';
import { goesBack, signalOfGoingBack, VersionHistory } from '../signals/oscillation';
import type { Signal } from '../signals/signal';
import { Bookmark, type Activity } from '../work/activity';
import type { Copies } from '../work/copies';
import { withToolsMarked } from './fight';
import { followSteps, landings, type Step } from './step';
import { Weighing } from './weighing';
import type { Written } from './written';

/** A file keeps this many steps for its timeline. */
const MAX_STEPS = 40;

/**
 * A write of the same content counts as a new write only if the file's time has moved this far. One write can give
 * several events, and some disks round times to whole seconds.
 */
const REWRITE_GAP_MS = 1000;

/** What one file has been through: its versions, its writes, the evidence of a loop, and its timeline. */
export class FileHistory {
  readonly versions = new VersionHistory();
  readonly weighing: Weighing;
  steps: readonly Step[] = [];
  writeCount = 0;
  /**
   * An alarm holds this to know which history its write numbers belong to. Holding the history itself would keep its
   * memory in use.
   */
  readonly identity = {};
  private churn = new ChurnCounter();
  private mtimeMs = -Infinity;

  /** `activity` is shared by all files of one working tree. */
  constructor(
    public file: FileRef,
    private readonly activity: Activity,
  ) {
    this.weighing = new Weighing(new Bookmark(activity));
  }

  /** Whether the file has had no content yet. Agents often make a file empty first, and fill it with the next write. */
  get isNew(): boolean {
    return this.steps.length < 2 && !this.weighing.lines.current?.text.length;
  }

  /**
   * Whether the snapshot shows a write that is already recorded. Its time may also be earlier, if the clock was set
   * back.
   */
  knows({ version, mtimeMs }: Snapshot): boolean {
    return this.versions.current === version.sha1 && Math.abs(mtimeMs - this.mtimeMs) < REWRITE_GAP_MS;
  }

  /** Whether the other history is that of this file under a new name. A rename keeps a file's content and its time. */
  isRenamedTo({ steps, versions, mtimeMs }: FileHistory): boolean {
    const isNewcomer = steps.length === 1 && steps[0]!.at >= this.steps.at(-1)!.at && steps !== this.steps;
    return (
      isNewcomer && versions.current === this.versions.current && Math.abs(mtimeMs - this.mtimeMs) <= REWRITE_GAP_MS
    );
  }

  /** Takes a write of the agent's. `copies` is given if the file is new and nearly a copy of another. */
  write(snapshot: AgentWrite, settings: Settings, copies?: Copies): Written {
    const { file, version, mtimeMs, at, isWeighedOnly } = snapshot;
    const { weighing } = this;
    const since = at - oscillationWindowMs(settings);
    const arrival = { ...this.versions.write(version.sha1, at, since, !isWeighedOnly), write: ++this.writeCount, at };
    this.versions.trim(settings.historyLength);
    [this.file, this.mtimeMs] = [file, mtimeMs];

    const writes = this.churn.add(at, settings, !isWeighedOnly);
    const isReturn = goesBack(arrival);
    const tripped: Signal[] = [];
    if (!isWeighedOnly && isReturn) tripped.push(signalOfGoingBack(arrival));
    if (!isWeighedOnly && isChurn(writes, settings)) tripped.push('churn');

    const written = weighing.write(snapshot, arrival, since, { signals: tripped, writes, copies });
    const { signals, change, marks } = written;
    weighing.bookmark.set();
    this.record({ at, author: 'agent', version: arrival.version, signals, isReturn, ...marks }, change);
    this.steps = withToolsMarked(this.steps);
    return written;
  }

  /** Takes a version that the agent did not write. It returns nothing if the file held that version already. */
  baseline(snapshot: Snapshot, author: Author, settings: Settings): { change?: Change } | undefined {
    const { file, version, mtimeMs, at } = snapshot;
    if (author === 'user' && !this.knows(snapshot)) this.activity.add('saves', at);
    else if (author === 'git') this.activity.addChange(at, false);
    if (author !== 'open') this.activity.touch(file, at);
    if (author !== 'open') this.weighing.bookmark.set();
    [this.file, this.mtimeMs] = [file, mtimeMs];
    if (this.versions.current === version.sha1) return undefined;
    const index = this.versions.baseline(version.sha1, at, at - oscillationWindowMs(settings));
    this.versions.trim(settings.historyLength);
    const change = this.weighing.baseline(version, at, author === 'git');
    // Several saves in a row become one step. Otherwise typing under auto-save would push the agent's writes off the
    // timeline.
    const last = this.steps.at(-1);
    if (last?.author === author && (last.landed || !change)) this.steps = this.steps.slice(0, -1);
    this.record({ at, author, version: index, signals: [] }, change);
    return { change };
  }

  /** Whether this version has more conflicts marked in it than the current one. */
  gainsConflict({ lines }: Version): boolean {
    return (lines?.conflicts ?? 0) > (this.weighing.lines.current?.conflicts ?? 0);
  }

  /** The history that the file would have if it had been opened just now. */
  asJustOpened(at: number, settings: Settings, keepsChurn: boolean): FileHistory {
    const { file, mtimeMs, weighing } = this;
    const version = { sha1: this.versions.current!, lines: weighing.lines.current, times: weighing.heartbeat.times };
    const fresh = new FileHistory(file, this.activity);
    fresh.baseline({ file, version, mtimeMs, at }, 'open', settings);
    if (keepsChurn) fresh.churn = this.churn;
    return fresh;
  }

  private record(step: Omit<Step, 'write'>, change: Change | undefined): void {
    const lineCount = this.weighing.lines.current?.text.length;
    const latest = { ...step, write: this.writeCount, lineCount, ...(change && landings(change)) };
    this.steps = [...(change ? followSteps(this.steps, change) : this.steps), latest].slice(-MAX_STEPS);
  }
}
