import type { Loop } from '../../core/loops/loopList';

/** A hook's call as it is remembered. It has the files that an edit wrote, or the working trees of a command. */
export interface Logged {
  /** The agent and its conversation. */
  readonly caller: string;
  readonly at: number;
  readonly files: readonly string[];
  readonly trees: readonly string[];
  readonly durationMs?: number;
}

/** Several busy agents make this many calls while one of them writes a file four times. */
const MAX_CALLS = 200;

/** A loop belongs to whoever made most of its last few writes. */
const RECENT_WRITES = 4;

/** A command of unknown length is taken to have made the write that came this shortly before its hook. */
const JUST_BEFORE_MS = 2000;

/** The time from the end of a command to the start of its hook. */
const HOOK_DELAY_MS = 150;

/** A new file is known only from its event, which may come this long after the hook. */
const EVENT_DELAY_MS = 500;

/** Works out whose loop it is, from when each agent's hook called. A shell command names no file, so time must tell. */
export class CallLog {
  private calls: readonly Logged[] = [];

  add(call: Logged): void {
    this.calls = [...this.calls.slice(1 - MAX_CALLS), call];
  }

  /** `perhaps` means that no one else made the writes, and that they may have come early in a long command. */
  isCallersLoop({ file, steps }: Loop, call: Logged): 'yes' | 'perhaps' | 'no' {
    const times = steps.flatMap(({ author, at }) => (author === 'agent' ? at : [])).slice(-RECENT_WRITES);
    const edits = this.calls.filter(({ files }) => files.includes(file.key));
    const commands = this.calls.filter(({ trees }) => trees.includes(file.tree.key));
    const writers = times.map((at, i) => whoWrote(at, times[i + 1] ?? Infinity, edits, commands));
    if (!commands.includes(call)) return edits.includes(call) && writers.at(-1) === call.caller ? 'yes' : 'no';

    const own = writers.filter((writer) => writer === call.caller).length;
    const others = writers.filter((writer) => writer !== undefined).length - own;
    if (own > others && 2 * own >= writers.length && (writers.at(-1) ?? call.caller) === call.caller) return 'yes';
    const previous = this.calls.findLast((other) => other.caller === call.caller && other !== call);
    const isNamedByOther = edits.some(({ caller, at }) => caller !== call.caller && at >= times[0]!);
    const began = Math.max(previous?.at ?? -Infinity, call.at - (call.durationMs ?? Infinity) - JUST_BEFORE_MS);
    return times.at(-1)! > began && !isNamedByOther && 2 * others < writers.length ? 'perhaps' : 'no';
  }
}

/** The agent that named the file after this write, or else the one whose command was the first to end after it. */
function whoWrote(at: number, nextAt: number, edits: Logged[], commands: Logged[]): string | undefined {
  const follows = (call: Logged): boolean => at <= call.at && call.at < nextAt;
  const reachMs = (call: Logged): number =>
    call.durationMs === undefined ? Number(follows(call)) * JUST_BEFORE_MS : call.durationMs + HOOK_DELAY_MS;
  const spans = (call: Logged): boolean => at <= call.at && call.at - at <= reachMs(call);
  const comesJustBefore = (call: Logged): boolean => call.at < at && at - call.at <= EVENT_DELAY_MS;
  return (edits.find(follows) ?? commands.find(spans) ?? commands.findLast(comesJustBefore))?.caller;
}
