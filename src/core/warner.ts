import { churnWindowMs } from '../settings';
import type { SignalEvent, Warning } from './events';
import { filesOf } from './loops/episode';
import type { Loop, LoopRecord } from './loops/loopList';
import type { Memory } from './memory';
import type { Reports } from './reports';
import { callsForWarning } from './standing';

/** No file's key is empty, so this one can stand for a burst. */
const BURST_KEY = '';

/** Queues warnings, withdraws those that are no longer true or wanted, and groups those that are due. */
export class Warner {
  constructor(
    private readonly memory: Memory,
    private readonly reports: Reports,
  ) {}

  addLoop(loop: Loop, now: number): void {
    const { settings, loops, warnings } = this.memory;
    const cameBefore = (other: LoopRecord): boolean =>
      other !== loop && other.file.key === loop.file.key && this.memory.isRecent(other.activeAt, now);
    // A second loop in a file is news, though the first has used up the throttle.
    const isNews = loop.likelyWrites === 1 && loops.records.some(cameBefore);
    warnings.loops.add(filesOf(loop)[0]!.key, loop.id, now, churnWindowMs(settings), isNews);
  }

  addSignal(event: SignalEvent, now: number): void {
    const { settings, warnings } = this.memory;
    warnings.signals.add(event.kind === 'burst' ? BURST_KEY : event.file.key, event, now, churnWindowMs(settings));
  }

  withdrawStale(): void {
    const { memory } = this;
    const { settings, loops, burst, warnings } = memory;
    const isGoing = (loop?: Loop): boolean => loop?.state === 'looping' && !memory.isMuted(loop);
    const stands = (event: SignalEvent): boolean => (event.kind === 'burst' ? !!burst.latest : !memory.isMuted(event));
    warnings.loops.keepOnly((id) => settings.notifications && isGoing(loops.get(id)));
    warnings.signals.keepOnly((event) => settings.notifications && callsForWarning(event, settings) && stands(event));
  }

  takeDue(now: number): Warning[] {
    const { settings, warnings, loops } = this.memory;
    const events = warnings.signals.takeDue(now, churnWindowMs(settings));
    const due = warnings.loops.takeDue(now, churnWindowMs(settings)).flatMap((id) => loops.get(id) ?? []);
    const inTree = (key: string): Loop[] => due.filter(({ file }) => file.tree.key === key);
    const ofLoops = [...new Set(due.map(({ file }) => file.tree.key))].map((key) => this.warningOf(inTree(key), now));
    return events.length > 0 ? [{ kind: 'signals', events }, ...ofLoops] : ofLoops;
  }

  /** Files that take turns are one loop, so its one warning names those that are a write or two behind. */
  private warningOf(loops: readonly Loop[], now: number): Warning {
    const others = loops.length > 1 ? [] : this.reports.inStepWith(loops[0]!, now);
    const inTurnWith = others.flatMap((other) => ('id' in other ? [] : other.file));
    for (const { key } of inTurnWith) this.memory.warnings.loops.markWarned(key, now);
    return { kind: 'loops', loops, inTurnWith };
  }
}
