import type { Socket } from 'node:net';
import type { Rung } from '../core/loops/loopList';

// The hook and a window exchange three lines of JSON: a call, an answer, and a receipt if a note was passed on.
// The two may come from different releases, so a field is only ever added.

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
  readonly folder: string;
  /** What the tool wrote, as absolute paths. A shell command has none. */
  readonly paths: readonly string[];
  /** The hook's output can stop the agent after this tool call. */
  readonly canStop: boolean;
  /** How long ago a shell command began, if the agent says how long it ran. */
  readonly durationMs?: number;
}

export interface Note {
  /** The file that loops. */
  readonly about: string;
  readonly rung: Rung;
  readonly text: string;
  /** The note is for this agent only if its shell command has this file name in it. The command is never sent. */
  readonly onlyIfNamed?: string;
}

export interface Answer {
  /** Those of the call's files that the window watches or, after a command, the roots of its working trees. */
  readonly watched: readonly string[];
  readonly note?: Note;
}

export type Receipt = Pick<Note, 'about' | 'rung'>;

export const MAX_PATHS = 100;

/** All that one side may send. It is room for `MAX_PATHS` long paths. */
export const MAX_CHARACTERS = 64 * 1024;

/** How long the hook waits for an answer. */
export const PATIENCE_MS = 1000;

export function send(socket: Socket, message: Call | Answer | Receipt): void {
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
