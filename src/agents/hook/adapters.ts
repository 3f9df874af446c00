import { resolve } from 'node:path';
import { MAX_PATHS, type AgentName, type Call, type Note } from '../protocol';
import { geminiSubagent } from './geminiSubagent';
import { notification } from './notification';

// One adapter for each agent. No output serves them all, so each is known by the shape of its input.

type Fields = Readonly<Record<string, unknown>>;

/** What a tool did: it wrote these paths, or it ran this command. */
type Effect = { readonly paths: readonly unknown[] } | { readonly command: unknown };

interface Adapter {
  readonly agent: AgentName;
  recognises(input: Fields): boolean;
  /** `undefined` for a tool that wrote nothing. */
  use(input: Fields): Effect | undefined;
  /** Whom `npm run test:agents` has seen a hook stop. A subagent's stop leaves its parent running. */
  readonly stops?: readonly ('agent' | 'subagent')[];
  /** The id of the subagent that made the call, where that is not `agent_id`. */
  subagent?(input: Fields): unknown;
  /** The agent's own form of a note: one line of JSON, or several. */
  reply(note: Note, input: Fields, env: NodeJS.ProcessEnv): object | object[];
}

const fields = (value: unknown): Fields => (typeof value === 'object' && value !== null ? (value as Fields) : {});
const texts = (values: readonly unknown[]): string[] =>
  values.filter((value): value is string => typeof value === 'string' && value !== '');

const patched = (patch: unknown): Effect => ({
  paths: [...(texts([patch])[0] ?? '').matchAll(/^\*\*\* (?:Update File|Add File|Move to): (.+)/gm)].map(([, path]) =>
    path!.trim(),
  ),
});

/** Claude's form, which Codex, Gemini and Copilot in VS Code have taken up. */
const nested = ({ text, line, rung }: Note, { hook_event_name }: Fields): object => ({
  hookSpecificOutput: { hookEventName: hook_event_name, additionalContext: text },
  systemMessage: line,
  ...(rung === 'stopped' && { continue: false, stopReason: text }),
});

/** Some versions of Copilot CLI send a tool's arguments as JSON in a string. A patch is a string too. */
function parsed(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

const cursor: Adapter = {
  agent: 'Cursor',
  recognises: (input) => 'cursor_version' in input,
  use({ tool_name, tool_input }) {
    const { command, file_path, path } = fields(tool_input);
    if (tool_name === 'Shell') return { command };
    // Cursor does not document the input of this tool, so the patch is looked for wherever it may be.
    if (tool_name === 'ApplyPatch')
      return patched(texts([tool_input, ...Object.values(fields(tool_input))]).join('\n'));
    return ['Write', 'Edit', 'StrReplace'].includes(String(tool_name)) ? { paths: [file_path ?? path] } : undefined;
  },
  reply: ({ text }) => ({ additional_context: text }),
};

const codex: Adapter = {
  agent: 'Codex CLI',
  recognises: (input) => 'turn_id' in input,
  use({ tool_name, tool_input }) {
    const { command } = fields(tool_input);
    if (tool_name === 'Bash') return { command };
    return tool_name === 'apply_patch' ? patched(command) : undefined;
  },
  reply: nested,
};

const gemini: Adapter = {
  agent: 'Gemini CLI',
  recognises: (input) => input.hook_event_name === 'AfterTool',
  use({ tool_name, tool_input, tool_response }) {
    const { command, file_path } = fields(tool_input);
    if (tool_name === 'run_shell_command') return { command };
    const writes = tool_name === 'replace' || tool_name === 'write_file';
    return writes && !fields(tool_response).error ? { paths: [file_path] } : undefined;
  },
  stops: ['agent'],
  subagent: ({ transcript_path, session_id }) => geminiSubagent(String(transcript_path), String(session_id)),
  reply: nested,
};

/** When it runs a hook from Claude's settings, it uses Claude's names for some of the fields. */
const copilotCli: Adapter = {
  agent: 'Copilot CLI',
  recognises: (input) => ('toolName' in input || 'tool_result' in input) && !('hookName' in input),
  use(input) {
    const tool = String(input.toolName ?? input.tool_name).toLowerCase();
    const args = parsed(input.toolArgs ?? input.tool_input);
    const { command, path, input: patch = args } = fields(args);
    if (tool === 'bash' || tool === 'powershell') return { command };
    if (tool === 'apply_patch') return patched(patch);
    const writes = ['edit', 'create', 'write'].includes(tool) || (tool === 'str_replace_editor' && command !== 'view');
    return writes ? { paths: [path] } : undefined;
  },
  reply: ({ text, line }) => [{ type: 'progress', message: line }, { additionalContext: text }],
};

/** The input comes from ThrashWatch's own plugin, in `opencodePlugin.ts`. */
const opencode: Adapter = {
  agent: 'opencode',
  recognises: (input) => 'sessionID' in input,
  use({ tool, args }) {
    const { command, path, filePath = path, patchText } = fields(args);
    if (tool === 'bash' || tool === 'shell') return { command };
    if (tool === 'apply_patch' || tool === 'patch') return patched(patchText);
    return tool === 'edit' || tool === 'write' ? { paths: [filePath] } : undefined;
  },
  stops: ['agent', 'subagent'],
  subagent: ({ parentID, sessionID }) => parentID && sessionID,
  reply: ({ text, rung }) => ({ text, stops: rung === 'stopped' }),
};

/** It ignores matchers, so it calls after every tool. Its tools' names are in lower case, unlike Claude's. */
const copilotInEditor: Adapter = {
  agent: 'Copilot in VS Code',
  recognises: ({ hook_event_name, tool_name }) => hook_event_name === 'PostToolUse' && /^[a-z]/.test(String(tool_name)),
  use({ tool_name, tool_input }) {
    const { command, filePath, replacements, input } = fields(tool_input);
    if (tool_name === 'run_in_terminal') return { command };
    if (tool_name === 'apply_patch') return patched(input);
    if (tool_name === 'multi_replace_string_in_file')
      return { paths: [replacements].flat().map((each) => fields(each).filePath) };
    const writers = ['replace_string_in_file', 'create_file', 'insert_edit_into_file', 'edit_notebook_file'];
    return writers.includes(String(tool_name)) ? { paths: [filePath] } : undefined;
  },
  reply: nested,
};

const claude: Adapter = {
  agent: 'Claude Code',
  recognises: ({ hook_event_name: event }) => event === 'PostToolUse' || event === 'PostToolUseFailure',
  use({ hook_event_name, tool_name, tool_input }) {
    const { command, file_path, notebook_path } = fields(tool_input);
    if (tool_name === 'Bash' || tool_name === 'PowerShell') return { command };
    const writes = ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'].includes(String(tool_name));
    return writes && hook_event_name === 'PostToolUse' ? { paths: [file_path ?? notebook_path] } : undefined;
  },
  stops: ['agent', 'subagent'],
  reply: (note, input, env) => ({
    ...nested(note, input),
    ...(note.rung !== 'told' && { terminalSequence: notification(note.line, env) }),
  }),
};

/** Most agents imitate Claude's input and add to it, so Claude comes last. */
const ADAPTERS = [cursor, codex, gemini, copilotCli, opencode, copilotInEditor, claude];

export interface Heard {
  readonly call: Call;
  /** It stays in the hook. */
  readonly command?: string;
  readonly reply: (note: Note) => object[];
}

/** Makes sense of an agent's input, or gives `undefined` if there is nothing to ask. */
export function adapt(json: unknown, ownCwd: string, env: NodeJS.ProcessEnv = {}): Heard | undefined {
  const input = fields(json);
  const adapter = ADAPTERS.find((each) => each.recognises(input));
  const use = adapter?.use(input);
  if (!adapter || !use) return undefined;
  // Cursor spells a root on Windows as `/c:/Users/…`.
  const [root = ''] = texts([input.cwd, [input.workspace_roots].flat()[0]]);
  const folder = resolve(ownCwd, root.replace(/^\/(?=[a-z]:[/\\])/i, ''));
  const paths = 'paths' in use ? [...new Set(texts(use.paths).map((path) => resolve(folder, path)))] : [];
  if ('paths' in use && paths.length === 0) return undefined;
  // A subagent shares its parent's session, and does not see what the parent is told.
  const [subagent] = texts([input.agent_id, adapter.subagent?.(input)]);
  const ids = [input.session_id, input.sessionId, input.sessionID, input.conversation_id, subagent];
  const [promptId] = texts([input.prompt_id]);
  return {
    call: {
      agent: adapter.agent,
      conversation: texts(ids).join('/'),
      folder,
      paths: paths.slice(0, MAX_PATHS),
      canStop: adapter.stops?.includes(subagent ? 'subagent' : 'agent') ?? false,
      ...(promptId && { promptId }),
      ...(subagent && { isSubagent: true }),
    },
    command: 'command' in use ? (texts([use.command])[0] ?? '') : undefined,
    reply: (note) => [adapter.reply(note, input, env)].flat(),
  };
}
