import { churnWindowMs } from '../../settings';
import { filesOf, isListed, isLoop, isOpen, shownLevel, type Alarm, type ListedAlarm } from '../alarms/alarm';
import type { Memory } from '../memory/memory';
import { BURST_ID, BURST_KEY } from '../signals/burst';
import type { Reports } from './reports';
import type { Warning } from './views';

/** Queues warnings, withdraws those that are no longer true or wanted, and groups those that are due. */
export class Warner {
  constructor(
    private readonly memory: Memory,
    private readonly reports: Reports,
  ) {}

  add(alarm: Alarm, now: number): void {
    const { settings, alarms, warnings } = this.memory;
    const cameBefore = ({ id, level, file, activeAt }: Alarm): boolean =>
      id !== alarm.id && level === 'likely' && file.key === alarm.file.key && this.memory.isRecent(activeAt, now);
    // A second loop at other lines of a file always gets its warning, though it may have to wait for the first one's
    // time to be up.
    const isNews = alarm.likelyAt === now && alarms.all.some(cameBefore);
    const queue = alarm.level === 'likely' ? warnings.likely : warnings.weak;
    queue.add(filesOf(alarm)[0]!.key, alarm.id, now, churnWindowMs(settings), isNews);
  }

  addBurst(now: number): void {
    this.memory.warnings.weak.add(BURST_KEY, BURST_ID, now, churnWindowMs(this.memory.settings));
  }

  withdrawStale(): void {
    const { memory } = this;
    const { settings, alarms, burst, warnings } = memory;
    const stands = (alarm: Alarm | undefined, isLikely: boolean): boolean =>
      alarm !== undefined &&
      isOpen(alarm) &&
      isLoop(alarm, settings) &&
      (alarm.level === 'likely') === isLikely &&
      !memory.isMuted(alarm);
    const burstStands = !!burst.latest && !!shownLevel('busy', settings);
    warnings.likely.keepOnly((id) => settings.notifications && stands(alarms.get(id), true));
    warnings.weak.keepOnly(
      (id) => settings.notifications && (id === BURST_ID ? burstStands : stands(alarms.get(id), false)),
    );
  }

  takeDue(now: number): Warning[] {
    const { settings, warnings, burst } = this.memory;
    const [weak, likely] = [warnings.weak, warnings.likely].map((queue) => queue.takeDue(now, churnWindowMs(settings)));
    const alarmsOf = (ids: number[]): ListedAlarm[] =>
      ids.flatMap((id) => this.reports.alarm(id, now) ?? []).filter(isListed);
    const due = alarmsOf(likely!);
    const inTree = (key: string): ListedAlarm[] => due.filter(({ file }) => file.tree.key === key);
    const ofLoops = [...new Set(due.map(({ file }) => file.tree.key))].map((key) => this.warningOf(inTree(key), now));
    if (weak!.length === 0) return ofLoops;
    return [
      { kind: 'weak', alarms: alarmsOf(weak!), burst: weak!.includes(BURST_ID) ? burst.latest : undefined },
      ...ofLoops,
    ];
  }

  /**
   * If the agent goes back and forth between files, one warning names them all, even those that are not yet likely
   * loops themselves.
   */
  private warningOf(alarms: readonly ListedAlarm[], now: number): Warning {
    const others = alarms.length > 1 ? [] : this.reports.inStepWith(alarms[0]!, now);
    const inTurnWith = others.filter((other) => other.level !== 'likely' && isOpen(other)).map(({ file }) => file);
    for (const { key } of inTurnWith) this.memory.warnings.likely.markWarned(key, now);
    return { kind: 'likely', alarms, inTurnWith };
  }
}
