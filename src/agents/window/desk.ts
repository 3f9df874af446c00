import { isOpen, type Alarm, type Rung } from '../../core/alarms/alarm';
import type { Input } from '../../core/inputs';
import { areNear } from '../../core/lines/lineHistory';
import type { Reports } from '../../core/surfaces/reports';
import type { View } from '../../core/surfaces/views';
import { churnWindowMs } from '../../settings';
import { lineForUser, note, noteToAnyone } from '../../text/forAgent/note';
import type { OnDemand } from '../../watch/events/onDemand';
import { targetOf } from '../hook/paths';
import {
  saveWaitMs,
  type AgentName,
  type Answer,
  type Call,
  type Dismissal,
  type Note,
  type Receipt,
} from '../protocol';
import { Conversations } from './conversations';
import { Ladder } from './ladder';

/** The part of `Monitor` that is needed to answer a hook. */
export interface Loops {
  readonly now: number;
  readonly timeOfDayOffsetMs: number;
  readonly view: View;
  readonly reports: Reports;
  apply(input: Input): unknown;
}

export interface Reply {
  readonly answer: Answer;
  /** Call this once: when the hook has said which message it passed on, or has gone without saying. */
  readonly close: (receipt?: Receipt) => void;
}

/** The editor's window, as far as a hook needs to know it. */
export interface Window {
  readonly folders: readonly string[];
  /** The time of day at which its user last touched it. */
  readonly touchedAt: number;
  /** Reads files on request. It is missing while ThrashWatch is off. */
  readonly reader?: OnDemand;
}

/** An answer lists no more messages and muted files than this, so that it stays within the size that a hook accepts. */
const [MAX_NOTES, MAX_MUTES] = [10, 100];

/**
 * Answers the call that an agent's hook makes after each edit or command. It has the written files judged at once, and
 * offers the messages that are due. In the code, a message to an agent is called a note.
 */
export class Desk {
  private readonly conversations = new Conversations();
  private readonly ladder = new Ladder();
  /**
   * The conversations to which a note is on its way. An agent may run two hooks for one edit, and must not hear the
   * note twice.
   */
  private readonly offeredTo = new Set<string>();

  constructor(
    private readonly core: Loops,
    private readonly window: () => Window,
    private readonly onCall: (agent: AgentName) => void,
  ) {}

  async answer(call: Call): Promise<Reply> {
    const { core } = this;
    await this.window().reader?.untilSaved(call.paths, saveWaitMs(call));
    const { folders, touchedAt, reader } = this.window();
    const { tellAgents, stopAgents } = core.view.settings;
    const caller = `${call.agent}/${call.conversation}`;
    const edited = reader ? read(call, reader) : [];
    const since = this.conversations.calledAt.get(caller);
    const lifted = this.conversations.takeCall(caller, call, edited, core.now);
    if (lifted) core.apply({ kind: 'wentOn', id: lifted.loopId });
    this.onCall(call.agent);

    const mayTell = reader !== undefined && tellAgents;
    // If a file has two loops, its latest write belongs to the one that was active last.
    const latest = this.looping.filter((loop, i, all) => all.findIndex(({ file }) => file.key === loop.file.key) === i);
    const due = mayTell ? latest.flatMap((loop) => this.noteOn(loop, call, caller, edited, since) ?? []) : [];
    const notes = this.offeredTo.has(caller) ? [] : due.slice(0, MAX_NOTES);
    if (notes.length > 0) this.offeredTo.add(caller);
    const muted = core.reports
      .listing(core.now)
      .muted.slice(0, MAX_MUTES)
      .map(({ file }) => targetOf(file.path));
    return {
      answer: { folders: folders.map(targetOf), touchedAt, mayTell, mayStop: stopAgents, muted, notes },
      close: (receipt) => {
        if (notes.length > 0) this.offeredTo.delete(caller);
        // The loop may have ended since the note was offered, if another agent was stopped for it meanwhile. So it is
        // looked for among the loops of that time too.
        const loop = [...latest, ...this.looping].find(({ file }) => targetOf(file.path) === receipt?.about);
        if (receipt && loop) this.record(loop, receipt.rung, call, caller);
      },
    };
  }

  /** If this input is the user clicking Not a loop in this window, this returns what to send to the other windows. */
  dismissalIn(input: Input): Dismissal | undefined {
    const { reports, now } = this.core;
    const alarm = input.kind === 'dismiss' && !input.isFromOtherWindow && reports.alarm(input.id, now);
    if (!alarm) return undefined;
    const lines = alarm.level === 'likely' && alarm.changes ? alarm.lines : undefined;
    return { dismissed: targetOf(alarm.file.path), lines, agoMs: now - alarm.activeAt };
  }

  /** Takes a Not a loop that the user clicked in another window. */
  dismiss({ dismissed, lines, agoMs }: Dismissal): void {
    const { core } = this;
    const { looping, earlier, signals } = core.reports.listing(core.now);
    const isIt = (alarm: Alarm): boolean =>
      alarm.firstAt <= core.now - agoMs &&
      (!lines || !alarm.lines || areNear(lines, alarm.lines)) &&
      targetOf(alarm.file.path) === dismissed;
    const found = [...looping, ...earlier, ...signals].find(({ alarm }) => isIt(alarm!))?.alarm;
    if (found) core.apply({ kind: 'dismiss', id: found.id, isFromOtherWindow: true });
  }

  private get looping(): Alarm[] {
    return this.core.reports.view(this.core.now).alarms.filter((alarm) => alarm.level === 'likely' && isOpen(alarm));
  }

  /**
   * The note that is due for a loop, if the loop's latest write may be this conversation's. That is so if its edit tool
   * named the file. After a shell command it is enough that the file has changed since the conversation's last call,
   * and the hook then checks that the command names the file.
   */
  private noteOn(
    loop: Alarm,
    call: Call,
    caller: string,
    edited: readonly string[],
    since = Infinity,
  ): Note | undefined {
    const latest = loop.steps.findLast(({ author }) => author === 'agent');
    const isEdit = edited.includes(loop.file.key);
    if (!latest?.signals.includes('likelyLoop') || !(isEdit || (call.paths.length === 0 && latest.at > since)))
      return undefined;
    if (isEdit && this.ladder.takeEdit(loop, caller)) this.core.apply({ kind: 'wentOn', id: loop.id });
    const rung = isEdit ? this.ladder.afterEdit(loop, caller) : this.ladder.afterCommand(loop, caller);
    if (!rung || (rung === 'stopped' && !call.canStop)) return undefined;
    const text = isEdit ? note(loop, rung) : noteToAnyone(loop);
    return { about: targetOf(loop.file.path), rung, text, line: lineForUser(loop, rung, whoIs(call)) };
  }

  /** Records that a note was passed on. Every window that has the loop does so, whichever of them offered the note. */
  private record(loop: Alarm, rung: Rung, call: Call, caller: string): void {
    const { core, conversations } = this;
    const { now } = core;
    const telling = { agent: whoIs(call), rung, timeOfDay: now + core.timeOfDayOffsetMs };
    this.ladder.heard(loop, caller, rung);
    if (rung !== 'stopped') return void core.apply({ kind: 'told', id: loop.id, telling });
    conversations.stops.set(caller, { loopId: loop.id, promptId: call.promptId });
    const editing = conversations.editing(caller, now - churnWindowMs(core.view.settings));
    core.apply({ kind: 'told', id: loop.id, telling, editing });
  }
}

const whoIs = ({ agent, isSubagent }: Call): string => (isSubagent ? `a subagent of ${agent}` : agent);

/**
 * Reads what the agent's tool may have written, without waiting for file events. It returns the keys of the watched
 * files that an edit tool named.
 */
function read({ paths }: Call, reader: OnDemand): string[] {
  if (paths.length === 0) reader.readChanged();
  // A link in the workspace may lead out of it, so the link's target is what is checked and read.
  return paths
    .filter((path) => reader.isInWorkspace(path))
    .flatMap((path) => reader.readWritten(targetOf(path))?.key ?? []);
}
