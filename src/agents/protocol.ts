import type { Socket } from 'node:net';
import type { Rung } from '../core/alarms/alarm';
import type { LineRange } from '../core/basics/lineRange';

// The hook and a window exchange three lines of JSON: a call, an answer, and a receipt if a note was passed on.
// A window also sends the others one line, when its user says Not a loop.
// The two may come from different releases. A field never changes its meaning, so what one side does not know, it
// passes over, and the agent then hears nothing.

export const AGENT_NAMES = [
  'Claude Code',
  'Codex CLI',
  'Gemini CLI',
  'Copilot CLI',
  'opencode',
  'Copilot in VS Code',
  'Cursor',
] as const;

export type AgentName = (typeof AGENT_NAMES)[number];

/** An agent has just used a tool. */
export interface Call {
  readonly agent: AgentName;
  readonly conversation: string;
  /** The id of the user's prompt that the agent is working on, if the agent gives one. Never the prompt's text. */
  readonly promptId?: string;
  readonly folder: string;
  /** What the tool wrote, as absolute paths. A shell command has none. */
  readonly paths: readonly string[];
  /** The hook's output can stop the agent after this tool call. */
  readonly canStop: boolean;
  readonly isSubagent?: boolean;
}

export interface Note extends Receipt {
  /** For the model. */
  readonly text: string;
  /** For the user's eyes, in the agent's own terminal. */
  readonly line: string;
}

/** What a window says. Its paths lead through no link. */
export interface Answer {
  /** Its workspace folders. */
  readonly folders: readonly string[];
  /** The time of day at which its user last touched it. */
  readonly touchedAt: number;
  /** What its settings allow. */
  readonly mayTell: boolean;
  readonly mayStop: boolean;
  readonly muted: readonly string[];
  /** After a command, each is for the agent only if the command names its file. The command is never sent. */
  readonly notes: readonly Note[];
}

export interface Receipt {
  /** The file that loops. */
  readonly about: string;
  readonly rung: Rung;
}

export interface Dismissal {
  /** The file that is no loop. */
  readonly dismissed: string;
  readonly lines?: LineRange;
  /** How long ago that loop last had a write. One that began since then is another. */
  readonly agoMs: number;
}

export const MAX_PATHS = 100;

/** All that one side may send. It is room for `MAX_PATHS` long paths. */
export const MAX_CHARACTERS = 64 * 1024;

/** How long the hook waits for an answer. */
export const PATIENCE_MS = 1000;

/** Copilot in VS Code runs its hook before the editor has saved its edit, and a window waits this long for that. */
export const saveWaitMs = ({ agent }: Pick<Call, 'agent'>): number => (agent === 'Copilot in VS Code' ? 3000 : 0);

export function send(socket: Socket, message: Call | Answer | Receipt | Dismissal): void {
  socket.write(`${JSON.stringify(message)}\n`);
}

/** Hands on each message. One that is too long, is no JSON or makes `take` throw ends the connection with an error. */
export function receive(socket: Socket, take: (message: unknown) => void): void {
  let pending = '';
  let received = 0;
  socket.setEncoding('utf8').on('data', (text: string) => {
    try {
      received += text.length;
      if (received > MAX_CHARACTERS) throw new Error(`It is longer than ${MAX_CHARACTERS / 1024} KB.`);
      const lines = (pending + text).split('\n');
      pending = lines.pop()!;
      for (const line of lines) take(JSON.parse(line));
    } catch (error) {
      // The parser's own message would quote what was sent.
      socket.destroy(error instanceof SyntaxError ? new Error('It is not JSON.') : (error as Error));
    }
  });
}
