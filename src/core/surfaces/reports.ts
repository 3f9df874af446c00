import { churnWindowMs } from '../../settings';
import { hasFile, isListed, isLoop, isOpen, isRaised, shownLevel, type Alarm, type ListedAlarm } from '../alarms/alarm';
import { aged } from '../alarms/states';
import type { Memory } from '../memory/memory';
import { LEVELS } from '../signals/signal';
import type { Entry, Listing, Subject, Timeline, View } from './views';

/**
 * Works out what to show from the core's memory. A surface is a place where something is shown: the status bar, the
 * list, the timeline, a warning or the Problems panel. Asking changes nothing.
 */
export class Reports {
  constructor(private readonly memory: Memory) {}

  view(now: number): View {
    const { settings, burst, warnings, trees, pulse } = this.memory;
    const all = this.listed(now);
    const going = all
      .filter((alarm) => isRaised(alarm) && shownLevel(alarm.level, settings))
      .sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
    const alarms = [...all.filter(({ state }) => state === 'halted'), ...going];

    const isFree = settings.burstThreshold > 0 && alarms.every(({ level }) => level === 'busy');
    const rush = isFree && burst.going && this.memory.isRecent(burst.going.at, now) ? burst.going : undefined;
    const level = rush && shownLevel('busy', settings);
    const changesAt = Math.min(
      ...[...going.map(({ activeAt }) => activeAt), ...(level ? [rush.at] : [])].map(
        (at) => at + churnWindowMs(settings),
      ),
      warnings.likely.dueAt,
      warnings.weak.dueAt,
      pulse.changesAt(now),
    );
    return {
      settings,
      alarms,
      burst: level && { event: rush.event, level },
      unseen: all.filter(({ level, state }) => level === 'likely' && (state === 'halted' || state === 'unseen')),
      trees: [...trees.values()],
      writesSeen: pulse.asOf(now),
      changesAt: changesAt === Infinity ? undefined : changesAt,
    };
  }

  /** The rows of the list. They begin with what the status bar names. */
  listing(now: number): Listing {
    const { alarms, unseen } = this.view(now);
    const shown = new Set(alarms.map(({ id }) => id));
    const rest = [...unseen, ...this.listed(now)].filter(({ id }) => !shown.has(id) && shown.add(id));
    const isPast = (alarm: Alarm): boolean => alarm.level !== 'busy' && !isOpen(alarm);
    const entries = (some: readonly ListedAlarm[]): Entry[] => some.map((alarm) => ({ file: alarm.file, alarm }));
    return {
      looping: entries(alarms.filter(({ level }) => level !== 'busy')),
      busy: entries(alarms.filter(({ level }) => level === 'busy')),
      earlier: entries(rest.filter(isPast)),
      signals: entries(rest.filter((alarm) => !isPast(alarm))),
      muted: [...this.memory.mutes.values()].map((file) => ({ file, alarm: this.alarmOn({ file }, now) })),
      bursts: this.memory.bursts,
    };
  }

  alarm(id: number, now: number): Alarm | undefined {
    const alarm = this.memory.alarms.get(id);
    return alarm && this.asShown(alarm, now);
  }

  timeline(subject: Subject, now: number): Timeline | undefined {
    const alarm = this.alarmOn(subject, now);
    const history = this.memory.files.get((alarm ?? subject).file.key);
    if (alarm && (alarm.writes || !history))
      return { ...alarm, alarm, assessment: alarm.worst, inStep: this.inStepWith(alarm, now) };
    if (!history) return undefined;
    const { file, steps } = history;
    const { assessment } = history.weighing;
    return { file, alarm, steps, assessment, lines: alarm?.changes ? alarm.lines : assessment.lines, inStep: [] };
  }

  /**
   * For each working tree, the alarms to put in the text that the user pastes to its agent. They are those that are
   * looping now, or else the latest past one.
   */
  briefs(now: number): Alarm[][] {
    const looping = this.view(now).alarms.filter(hasBrief);
    const all = [...looping, ...this.listed(now).filter(hasBrief)];
    return [...new Set(all.map(({ file }) => file.tree.key))].map((key) => {
      const isHere = ({ file }: Alarm): boolean => file.tree.key === key;
      const leading = looping.some(isHere) ? looping.filter(isHere) : [all.find(isHere)!];
      return [
        ...leading,
        ...this.inStepWith(leading[0]!, now).filter(({ id }) => !leading.some((each) => each.id === id)),
      ];
    });
  }

  inStepWith(alarm: Alarm, now: number): Alarm[] {
    const others = this.memory.alarms.inStepWith(alarm).filter((other) => !this.memory.isMuted(other));
    return others.map((other) => this.asShown(other, now)).filter(({ state }) => state !== 'lapsed');
  }

  /**
   * The alarm that a timeline is to show. That is the one that the user picked, unless it is over and the file has
   * begun a new loop since.
   */
  private alarmOn({ file, id, pickedAt = Infinity }: Subject, now: number): ListedAlarm | undefined {
    const all = this.memory.alarms.all.map((alarm) => this.asShown(alarm, now));
    const picked = all.find((alarm) => alarm.id === id);
    const ofFile = all.filter(isListed).filter((alarm) => hasFile(alarm, (picked ?? { file }).file.key));
    const looping = ofFile.filter((alarm) => isOpen(alarm) && hasBrief(alarm));
    if (!picked) return looping[0] ?? ofFile[0];
    return (
      looping.find((alarm) => alarm === picked) ??
      looping.find(({ raisedAt }) => (raisedAt ?? -Infinity) > pickedAt) ??
      ofFile.find((alarm) => alarm === picked)
    );
  }

  private listed(now: number): ListedAlarm[] {
    const { memory } = this;
    return memory.alarms.all
      .filter((alarm) => isListed(alarm) && !memory.isMuted(alarm))
      .map((alarm) => this.asShown(alarm, now))
      .filter(isListed);
  }

  /**
   * The alarm as it is to be shown at the time `now`. With `warnOn` set to `anySignal`, a busy file is shown as a
   * suspected loop.
   */
  private asShown(alarm: Alarm, now: number): Alarm {
    const { settings } = this.memory;
    return aged(
      alarm.level === 'busy' && isLoop(alarm, settings) ? { ...alarm, level: 'suspected' } : alarm,
      now,
      settings,
    );
  }
}

/** Whether the user is offered Copy Loop Brief and Not a loop for this alarm. */
export const hasBrief = ({ level, ending }: Alarm): boolean => level !== 'busy' && ending !== 'dismissed';
