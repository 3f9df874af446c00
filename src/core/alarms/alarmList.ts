import type { Settings } from '../../settings';
import type { FileRef } from '../basics/fileRef';
import type { FileEvent } from '../files/event';
import type { FileHistory } from '../files/fileHistory';
import type { Written } from '../files/written';
import type { Change } from '../lines/change';
import { touches } from '../lines/follow';
import { LEVELS } from '../signals/signal';
import {
  areInStep,
  filesOf,
  hasFile,
  isLoop,
  isOpen,
  isRaised,
  type Alarm,
  type AlarmBase,
  type Ending,
} from './alarm';
import { followCounts, recounted } from './counts';
import { asBusy, asLikely, asSuspected, type AlarmUpdate } from './raise';
import * as states from './states';

// The states of an alarm, and how one becomes another. In the first three the alarm is open, and in the others it has
// ended. A write trips if its signals are serious enough for the status bar.
//
// | state     | what the user sees    | becomes   | when                                                  |
// | --------- | --------------------- | --------- | ----------------------------------------------------- |
// | gathering | nothing               | noted     | a write gives a signal that does not trip             |
// |           |                       | going     | a write trips                                         |
// |           |                       | lapsed    | it ends                                               |
// | noted     | a row in the list     | going     | a write trips                                         |
// |           |                       | unseen    | it ends                                               |
// | going     | the status bar too    | unseen    | it ends                                               |
// |           |                       | halted    | its agent is stopped for it                           |
// | halted    | `agent stopped`       | unseen    | that agent edits again                                |
// |           |                       | seen      | the user looks                                        |
// | unseen    | `1 past loop`, if it  | seen      | the user looks                                        |
// |           | was a likely loop     | open      | a relapse, more churn, or its delete was a rename     |
// | seen      | a row under "earlier" | open      | the same                                              |
// | lapsed    | nothing               | gathering | its delete was a rename                               |
//
// An alarm that the user ends is seen at once. After a fresh start the file has a new history, so its old alarms never
// open again. The level only says how serious an alarm is, and a suspected one can become likely in any open state.

export const MAX_ALARMS = 200;

/**
 * An alarm ends after this many new edits, such as three new source files. One alone is often part of the loop, as a
 * new import is.
 */
const EDITS_TO_MOVE_ON = { likely: 3, suspected: 2, busy: 2 };

/** Removing a worktree that holds its dependencies can take this long. */
const REMOVAL_MS = 30_000;

type AlarmTest = (alarm: Alarm) => boolean | undefined;

/** The alarms of this window, and the rules by which they end. `raise.ts` has the rules by which they begin. */
export class AlarmList {
  /** The most recently active first. */
  all: readonly Alarm[] = [];
  private lastId = 0;

  get(id: number | undefined): Alarm | undefined {
    return this.all.find((alarm) => alarm.id === id);
  }

  /**
   * Takes a write of the agent's, and returns the alarm that it is part of, if any. A new edit may end other alarms.
   */
  takeWrite(
    history: FileHistory,
    written: Written,
    event: FileEvent | undefined,
    now: number,
    settings: Settings,
  ): Alarm | undefined {
    const { key, tree } = history.file;
    const owners = [history.identity, ...(written.copies?.files.slice(0, 1) ?? [])];
    const own = (): Alarm[] =>
      this.all.filter((alarm) => alarm.ending !== 'dismissed' && alarm.owners.includes(owners.at(-1)!));

    let raised = asLikely(own(), history, written, settings) ?? asSuspected(own(), history, written, settings);
    if (!raised) {
      const follows = (alarm: Alarm): boolean | undefined =>
        hasFile(alarm, key) ? written.isNewVersion : written.isWork && alarm.file.tree.key === tree.key;
      const mayEnd: AlarmTest = (alarm) => isOpen(alarm) && (alarm.level !== 'busy' || isLoop(alarm, settings));
      this.change(
        (alarm) => mayEnd(alarm) && follows(alarm),
        ({ newEdits }) => ({ newEdits: newEdits + 1 }),
      );
      this.end(({ newEdits, level }) => newEdits >= EDITS_TO_MOVE_ON[level], 'movedOn', now);
      if (written.marks?.isPardoned)
        this.end(({ level, file }) => level === 'suspected' && file.key === key, 'movedOn', now);
      raised = asBusy(own(), history, written, settings);
    }
    return raised && this.put(raised, owners, written, event, now);
  }

  /**
   * Moves a file's alarms along with any new version of it. `change` is missing if the two versions could not be
   * compared.
   */
  takeVersion(history: FileHistory, change: Change | undefined): void {
    const { file, steps, identity } = history;
    const followed = (alarm: Alarm): Partial<AlarmBase> => {
      const moved = change ? followCounts(alarm, change) : alarm;
      if (!isOpen(alarm)) return moved;
      const leavesLines = change && alarm.lines && !touches(change, alarm.lines);
      const isOnDisk = alarm.isOnDisk && (steps.at(-1)?.author === 'agent' || !!leavesLines);
      // A file whose history was dropped numbers its writes from 1 again, so its new steps do not fit an old alarm.
      return { ...(alarm.owners.includes(identity) ? recounted(moved, history) : moved), isOnDisk };
    };
    this.change((alarm) => alarm.file.key === file.key, followed);
  }

  /**
   * Ends the alarms of a deleted file. A series of copies ends when its latest file is deleted, or when only one is
   * left. Weaker alarms that took turns with a deleted loop end too.
   */
  takeDelete({ key }: FileRef, now: number): void {
    const isHit = (alarm: Alarm): boolean => isOpen(alarm) && hasFile(alarm, key);
    this.change(isHit, ({ gone }) => ({ gone: [...new Set([...gone, key])] }));
    const ended = this.all.filter(
      (alarm) => isHit(alarm) && (key === alarm.file.key || alarm.gone.length >= filesOf(alarm).length - 1),
    );
    const inTurn = ended.flatMap((alarm) => (alarm.level === 'likely' ? this.inStepWith(alarm) : []));
    this.end((alarm) => ended.includes(alarm), 'deleted', now);
    this.end((alarm) => inTurn.includes(alarm) && alarm.level !== 'likely', 'movedOn', now);
  }

  /**
   * Takes the removal of a file's whole working tree. Files are deleted before their folder is, so an alarm that has
   * just ended as `deleted` gets this ending instead.
   */
  takeRemovedTree({ key }: FileRef, now: number): void {
    const wentWithIt = ({ ending, endedAt }: Alarm): boolean =>
      !ending || (ending === 'deleted' && now - endedAt < REMOVAL_MS);
    this.move(
      (alarm) => alarm.file.key === key && wentWithIt(alarm),
      (alarm) => states.ended(alarm, 'treeRemoved', now),
    );
  }

  /** Ends the alarms that have had no write for a whole churn window. */
  age(now: number, settings: Settings): void {
    this.move(isOpen, (alarm) => states.aged(alarm, now, settings));
  }

  /** The alarms of the files that the agent wrote in turn with this one's file. */
  inStepWith(alarm: Alarm): Alarm[] {
    return this.all
      .filter((other) => other.level !== 'busy' && other.ending !== 'dismissed' && areInStep(alarm, other))
      .reverse();
  }

  end(test: AlarmTest, ending: Ending, endedAt: number): void {
    this.move(
      (alarm) => isOpen(alarm) && test(alarm),
      (alarm) => states.ended(alarm, ending, endedAt),
    );
  }

  /** Takes alarms from one state to another. */
  move(test: AlarmTest, step: (alarm: Alarm) => Alarm): void {
    this.all = this.all.map((alarm) => (test(alarm) ? step(alarm) : alarm));
  }

  /** Changes what alarms hold, without changing their state. */
  change(test: AlarmTest, news: (alarm: Alarm) => Partial<AlarmBase>): void {
    this.move(test, (alarm) => ({ ...alarm, ...news(alarm) }));
  }

  forget(test: AlarmTest): void {
    this.all = this.all.filter((alarm) => !test(alarm));
  }

  private put(
    { level, counts, before }: AlarmUpdate,
    owners: object[],
    written: Written,
    event: FileEvent | undefined,
    now: number,
  ): Alarm {
    const base: AlarmBase = {
      ...counts,
      id: before?.id ?? ++this.lastId,
      level,
      owners,
      activeAt: now,
      likelyAt: before?.likelyAt ?? (level === 'likely' ? now : undefined),
      newEdits: 0,
      gone: [],
      isOnDisk: true,
      tellings: before?.tellings ?? [],
      editsSinceTold: before?.editsSinceTold ?? 0,
      bursts: before?.bursts,
    };
    const alarm = states.written(base, before, { event, trips: written.level !== undefined });
    // A more serious alarm replaces the weaker ones of its file.
    const isWeaker = (other: Alarm): boolean =>
      other.file.key === alarm.file.key &&
      LEVELS.indexOf(other.level) > LEVELS.indexOf(level) &&
      (other.level === 'busy' || isOpen(other));
    this.forget((other) => other.id === alarm.id || (isRaised(alarm) && isWeaker(other)));
    if (this.all.length >= MAX_ALARMS) {
      const least = this.all.reduce((a, b) => (worthOf(b) <= worthOf(a) ? b : a));
      this.forget((other) => other === least);
    }
    this.all = [alarm, ...this.all];
    return alarm;
  }
}

/**
 * When there are too many alarms, the one that is worth least is dropped. A loop that goes on is worth most. Next comes
 * a past likely loop, which the user may not have seen yet.
 */
export const worthOf = (alarm: Alarm): number =>
  2 * Number(alarm.level === 'likely') + (!isOpen(alarm) ? 0 : alarm.level === 'busy' ? 1 : 3);
