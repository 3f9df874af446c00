import { churnWindowMs, type Settings } from '../../settings';
import { LEVELS, type FileEvent } from '../events';
import type { FileHistory } from '../files/fileHistory';
import type { Written } from '../files/written';
import type { FileRef } from '../files/fileRef';
import type { Change } from '../lines/change';
import { touches } from '../lines/follow';
import { areInStep, filesOf, hasFile, isLoop, type Alarm, type State } from './alarm';
import { followCounts } from './counts';
import { asBusy, asLikely, asSuspected, type Raised } from './raise';

export const MAX_ALARMS = 200;

/** One new edit is often part of the loop, such as an import. */
const EDITS_TO_MOVE_ON = 2;

/** Format-on-edit hooks still answer the edit that an agent was stopped at. More writes are someone else's loop. */
const FORMATTERS_AFTER_STOP = 3;

type Test = (alarm: Alarm) => boolean | undefined;

/** The alarms of this editor window, and the rules by which they end. `raise.ts` has those by which they begin. */
export class AlarmList {
  /** The most recently active first. */
  all: readonly Alarm[] = [];
  private lastId = 0;

  get(id: number | undefined): Alarm | undefined {
    return this.all.find((alarm) => alarm.id === id);
  }

  /** Returns the alarm that the write is part of, if any. `isStillLikely` judges a file as it is now. */
  takeWrite(
    history: FileHistory,
    written: Written,
    event: FileEvent | undefined,
    now: number,
    settings: Settings,
    isStillLikely: Test,
  ): Alarm | undefined {
    const { key, tree } = history.file;
    const owners = [history.identity, ...(written.copies?.files.slice(0, 1) ?? [])];
    // What the user has called no loop has no bearing on what comes after it.
    const own = (): Alarm[] =>
      this.all.filter((alarm) => alarm.state !== 'dismissed' && alarm.owners.includes(owners.at(-1)!));
    const halted = own().find(({ isHalted, isSeen }) => isHalted && !isSeen);
    if (halted) this.change((alarm) => alarm === halted, { writesSinceStop: (halted.writesSinceStop ?? 0) + 1 });
    if (halted && (halted.writesSinceStop ?? 0) < FORMATTERS_AFTER_STOP) return undefined;

    let raised = asLikely(own(), history, written, settings) ?? asSuspected(own(), history, written, settings);
    if (!raised) {
      const follows = (alarm: Alarm): boolean | undefined =>
        hasFile(alarm, key) ? written.isNewVersion : written.isWork && alarm.file.tree.key === tree.key;
      this.takeNewEdit(
        (alarm) => (alarm.level !== 'busy' || isLoop(alarm, settings)) && follows(alarm),
        isStillLikely,
        now,
      );
      if (written.isPardoned) this.end(({ level, file }) => level === 'suspected' && file.key === key, 'movedOn', now);
      raised = asBusy(own(), history, written, settings);
    }
    return raised && this.put(raised, owners, written, event, now);
  }

  /** Takes any new version of a file. `change` is missing if it could not be compared with the one before. */
  takeVersion({ file, steps }: FileHistory, change: Change | undefined): void {
    const followed = (alarm: Alarm): Partial<Alarm> => {
      const moved = change && followCounts(alarm, change);
      if (alarm.state !== 'going') return moved ?? {};
      const leavesLines = change && alarm.lines && !touches(change, alarm.lines);
      return { ...moved, steps, isOnDisk: alarm.isOnDisk && (steps.at(-1)?.author === 'agent' || !!leavesLines) };
    };
    this.change((alarm) => alarm.file.key === file.key, followed);
  }

  /** A series of copies ends when its latest is deleted, or when no more than one is left. */
  takeDelete({ key }: FileRef, now: number): void {
    const isHit = (alarm: Alarm): boolean => alarm.state === 'going' && hasFile(alarm, key);
    this.change(isHit, ({ gone }) => ({ gone: [...new Set([...gone, key])] }));
    const ended = this.all.filter(
      (alarm) => isHit(alarm) && (key === alarm.file.key || alarm.gone.length >= filesOf(alarm).length - 1),
    );
    const inTurn = ended.flatMap((alarm) => (alarm.level === 'likely' ? this.inStepWith(alarm) : []));
    this.end((alarm) => ended.includes(alarm), 'deleted', now);
    this.end((alarm) => inTurn.includes(alarm) && alarm.level !== 'likely', 'movedOn', now);
  }

  /** A stop ends the loop in all the files that took turns in it. */
  stop(id: number, now: number): void {
    const inTurn = this.all.filter((alarm) => alarm.id === id).flatMap((alarm) => this.inStepWith(alarm));
    this.end((alarm) => alarm.id === id || inTurn.includes(alarm), 'stopped', now);
    this.change((alarm) => alarm.id === id, { isHalted: true, writesSinceStop: 0 });
  }

  /** Takes the news that the stopped agent has edited again. `history` is given if that was in the loop's own file. */
  resume(id: number, history: FileHistory | undefined, now: number): void {
    const goesOn = (alarm: Alarm): boolean =>
      alarm.id === id &&
      alarm.state === 'stopped' &&
      !!history?.steps.at(-1)!.signals.includes('likelyLoop') &&
      !this.all.some(({ file, state }) => file.key === alarm.file.key && state === 'going');
    this.change(goesOn, ({ likelyWrites }) => ({
      ...{ state: 'going', endedAt: undefined, activeAt: now, isSeen: false },
      ...{ steps: history!.steps, likelyWrites: likelyWrites + 1 },
    }));
    this.change((alarm) => alarm.id === id, { isHalted: false });
  }

  /** Makes final what time has done, so that a longer window cannot bring back what has ended. */
  age(now: number, settings: Settings): void {
    this.all = this.all.map((alarm) => aged(alarm, now, settings));
  }

  /** The alarms whose files the agent wrote in turn with this one's. */
  inStepWith(alarm: Alarm): Alarm[] {
    return this.all
      .filter((other) => other.level !== 'busy' && other.state !== 'dismissed' && areInStep(alarm, other))
      .reverse();
  }

  end(test: Test, state: State, endedAt: number): void {
    this.change((alarm) => alarm.state === 'going' && test(alarm), { state, endedAt });
  }

  change(test: Test, news: Partial<Alarm> | ((alarm: Alarm) => Partial<Alarm>)): void {
    const changed = (alarm: Alarm): Alarm => ({ ...alarm, ...(typeof news === 'function' ? news(alarm) : news) });
    this.all = this.all.map((alarm) => (test(alarm) ? changed(alarm) : alarm));
  }

  forget(test: Test): void {
    this.all = this.all.filter((alarm) => !test(alarm));
  }

  private takeNewEdit(follows: Test, isStillLikely: Test, now: number): void {
    const counted = (alarm: Alarm): Partial<Alarm> => ({
      newEdits: alarm.newEdits + 1,
      isFading: !isStillLikely(alarm),
    });
    this.change((alarm) => alarm.state === 'going' && follows(alarm), counted);
    this.end(({ newEdits, isFading }) => isFading && newEdits >= EDITS_TO_MOVE_ON, 'movedOn', now);
  }

  private put(
    { level, counts, before }: Raised,
    owners: object[],
    written: Written,
    event: FileEvent | undefined,
    now: number,
  ): Alarm {
    const goesOn = before?.state === 'going' && before.isRaised;
    const isRaised = goesOn || written.level !== undefined;
    // A loop may open at a tool's write, and its agent is due a note from then on.
    const isAgents = !(written.isUndo && written.undone && before?.level === 'likely');
    const alarm: Alarm = {
      ...counts,
      ...{ id: before?.id ?? ++this.lastId, level, state: 'going', owners, isRaised, isOnDisk: true },
      ...{ raisedAt: goesOn ? before.raisedAt : now, activeAt: now, newEdits: 0, gone: [] },
      event: written.level || !goesOn ? (event ?? before?.event) : before.event,
      likelyWrites: (before?.likelyWrites ?? 0) + Number(isAgents && written.level === 'likely'),
      tellings: before?.tellings ?? [],
      bursts: before?.bursts,
    };
    // It takes over from the weaker news of its file.
    const isWeaker = (other: Alarm): boolean =>
      other.file.key === alarm.file.key &&
      LEVELS.indexOf(other.level) > LEVELS.indexOf(level) &&
      (other.level === 'busy' || other.state === 'going');
    this.forget((other) => other.id === alarm.id || (isRaised && isWeaker(other)));
    if (this.all.length >= MAX_ALARMS) {
      const least = this.all.reduce((a, b) => (worthOf(b) <= worthOf(a) ? b : a));
      this.forget((other) => other === least);
    }
    this.all = [alarm, ...this.all];
    return alarm;
  }
}

/** A loop that is going is worth most, and then a past likely loop, which its user may not have seen. */
export const worthOf = ({ level, state }: Alarm): number =>
  2 * Number(level === 'likely') + (state !== 'going' ? 0 : level === 'busy' ? 1 : 3);

export function aged(alarm: Alarm, now: number, settings: Settings): Alarm {
  if (alarm.state !== 'going' || now < alarm.activeAt + churnWindowMs(settings)) return alarm;
  return { ...alarm, state: alarm.isFading ? 'movedOn' : 'wentQuiet', endedAt: alarm.activeAt };
}
